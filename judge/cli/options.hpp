#pragma once

#include <CLI/CLI.hpp>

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

void add_limit_options(CLI::App& parser, Overrides& limits);

// The default is what `sandboxing` holds.
void add_sandbox_options(CLI::App& parser, Sandboxing& sandboxing);

// If the statement is named by its address, that goes to `url`.
void add_statement_option(CLI::App& parser, std::string& file, std::string* url = nullptr);

void add_remember_option(CLI::App& parser, Overrides& given);

// Those and --jobs.
void add_context_options(CLI::App& parser, Context::Settings& settings);

void add_only_option(CLI::App& parser, Words& patterns);

// Of `--shard K/N`; nothing if that was not given.
std::optional<Shard> shard_in(const std::optional<std::string>& text);

// --flags and -I.
void add_call_options(CLI::App& parser, Overrides& given);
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

Exit exit_for(Verdict verdict);

}  // namespace judge
