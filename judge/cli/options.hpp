#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "engine/overrides.hpp"

namespace judge {

// Accepts a number in the range, and otherwise says what it wants.
CLI::Validator number_between(double low, double high);

void add_limit_options(CLI::App& parser, Overrides& limits);

class JobsOption {
 public:
  explicit JobsOption(CLI::App& parser);
  std::size_t count() const { return count_; }

 private:
  std::size_t count_;
};

// The options that decide a verdict, shared by every command that judges.
class JudgingOptions {
 public:
  explicit JudgingOptions(CLI::App& parser);

  const std::string& cases() const { return cases_; }
  Overrides overrides() const;
  BuildOptions build() const;

  // Those that the user gave, for a command that gives the same verdict again.
  std::string as_typed() const;

 private:
  CLI::App& parser_;
  std::string cases_;
  Overrides limits_;
  std::string compare_;
  std::string tolerance_;
  std::string checker_;
  std::string interactor_;
  std::string style_ = "testlib";
  std::string flags_;
  bool debug_ = false;
};

Exit exit_for(Verdict verdict);

}  // namespace judge
