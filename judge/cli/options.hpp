#pragma once

#include <CLI/CLI.hpp>

#include <optional>
#include <string>

#include "cli/console.hpp"
#include "judging/context.hpp"
#include "model/report.hpp"
#include "toolchain/toolchain.hpp"
#include "workspace/open_problem.hpp"
#include "workspace/overrides.hpp"

namespace judge {

// The commands with which the user can go on from a find, each without its last words.
struct FollowUp {
  std::string test;   // Judges the solution on the problem.
  std::string add;    // Adds a case to the problem.
  std::string shape;  // Prints the shape of its inputs.
};

// Accepts a number in the range, and otherwise says what it wants.
CLI::Validator number_between(double low, double high);

// The options of this group in the help are those that a command to judge again must repeat.
constexpr const char* judging_group = "Judging";

// It takes one value each time that it is given.
CLI::Option* add_repeated_option(CLI::App& parser, const char* name, Words& values,
                                 const char* type, const char* help);

// `choices` is such as "time|score".
CLI::Option* add_choice_option(CLI::App& parser, const char* name, std::string& value,
                               const char* choices, const char* help);

// The one solution that a command runs.
void add_target_argument(CLI::App& parser, std::string& target);

void add_limit_options(CLI::App& parser, Overrides& limits);

// The default is what `sandboxing` holds.
void add_sandbox_options(CLI::App& parser, Sandboxing& sandboxing);

// The sandbox's options and --jobs.
void add_context_options(CLI::App& parser, Context::Settings& settings);

// If the statement is named by its address, that goes to `url`.
void add_statement_option(CLI::App& parser, std::string& file, std::string* url = nullptr);

void add_remember_option(CLI::App& parser, Overrides& given);
void add_only_option(CLI::App& parser, Words& patterns);
void add_shard_option(CLI::App& parser, std::optional<Shard>& shard, const char* help);

// --function and --grader.
void add_call_options(CLI::App& parser, Overrides& given);

// --flags and -I.
void add_flags_options(CLI::App& parser, Overrides& given);

// The options that decide a verdict, shared by every command that judges.
class JudgingOptions {
 public:
  explicit JudgingOptions(CLI::App& parser);

  void add_seeds_option();

  const std::string& cases() const { return cases_; }
  BuildOptions build(const OpenProblem& open) const { return open.solution_options(debug_); }

  // The `judge test` that gives the same verdict again; empty if no name stands for the solution.
  // `cases` is for a solution that would not find them by itself.
  std::string test_command(const Console& console, const std::string& target,
                           const fs::path& cases = {}) const;
  FollowUp follow_up(const Console& console, const std::string& target) const;

  Overrides given;  // Other options may add to it.

 private:
  CLI::App& parser_;
  std::string cases_;
  bool debug_ = false;
};

}  // namespace judge
