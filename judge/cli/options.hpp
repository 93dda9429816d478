#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "cli/console.hpp"
#include "judging/targets/overrides.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// Accepts a number in the range, and otherwise says what it wants.
CLI::Validator number_between(double low, double high);

void add_limit_options(CLI::App& parser, Overrides& limits);

// The value is set to its default too.
void add_jobs_option(CLI::App& parser, std::size_t& jobs);

void add_only_option(CLI::App& parser, Words& patterns);

// --flags and -I.
class FlagsOption {
 public:
  explicit FlagsOption(CLI::App& parser);
  Words words() const;

 private:
  std::string flags_;
  Words folders_;
};

// The options that decide a verdict, shared by every command that judges.
class JudgingOptions {
 public:
  explicit JudgingOptions(CLI::App& parser);

  const std::string& cases() const { return cases_; }
  Overrides overrides() const;
  BuildOptions build() const;

  // The `judge test` that gives the same verdict again; empty if no name stands for the solution.
  // `cases` is for a solution that would not find them by itself.
  std::string test_command(const Console& console, const std::string& target,
                           const fs::path& cases = {}) const;

  Overrides given;  // Other options may add to it.

 private:
  CLI::App& parser_;
  std::string cases_;

  std::string compare_;
  std::string tolerance_;
  std::string checker_;
  std::string interactor_;
  std::string style_ = "testlib";
  FlagsOption flags_;
  bool debug_ = false;
};

Exit exit_for(Verdict verdict);

}  // namespace judge
