#include "cli/options.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

constexpr const char* judging_group = "Judging";

long double parse_tolerance_option(const std::string& text) {
  const std::optional<long double> value = parse_float(text);
  if (!value) throw Error("--tolerance needs a number such as 1e-6, not '" + text + "'");
  if (*value >= 0 && *value < 1) return *value;
  // 1e6 has lost its minus, -1e6 has it in the wrong place, and 6 is a count of digits.
  const long double size = std::abs(*value);
  const long double digits =
      size > 1 && size < 20 && !contains(lowercase(text), "e") ? size : std::abs(std::log10(size));
  throw Error(fmt::format("--tolerance {} is not between 0 and 1; did you mean 1e-{:.0f}?", text,
                          digits < 1 ? 6 : digits));
}

}  // namespace

CLI::Validator number_between(double low, double high) {
  return {[=](const std::string& text) {
            const std::optional<double> value = parse_number<double>(text);
            if (value && *value >= low && *value <= high) return std::string();
            return fmt::format("expected a number from {} to {}, not '{}'", low, high, text);
          },
          ""};
}

void add_limit_options(CLI::App& parser, Overrides& limits) {
  const auto add = [&](const char* name, auto& value, const char* unit, double least,
                       const char* help) {
    add_option(parser, name, value, unit, help)
        ->group(judging_group)
        ->check(number_between(least, 1e6));
  };
  add("-t,--time-limit", limits.cpu_seconds, "SECONDS", 0.001,
      "CPU time (default: the problem's, else 2)");
  add("-m,--memory-limit", limits.memory_mib, "MIB", 1,
      "Memory (default: the problem's, else 256)");
  add("--output-limit", limits.output_mib, "MIB", 0.001,
      "Output (default: the problem's, else 64)");
}

void add_jobs_option(CLI::App& parser, std::size_t& jobs) {
  jobs = available_cores();
  add_option(parser, "-j,--jobs", jobs, "N", "How many programs run at once (default: one a core)")
      ->check(number_between(1, 256));
}

void add_only_option(CLI::App& parser, Words& patterns) {
  add_option(parser, "--only", patterns, "GLOB",
             "Only the cases whose name matches; may be repeated")
      ->allow_extra_args(false);
}

FlagsOption::FlagsOption(CLI::App& parser) {
  add_option(parser, "--flags", flags_, "\"...\"", "More compiler flags for the solution")
      ->group(judging_group);
  add_option(parser, "-I", folders_, "DIR", "A folder of its headers; may be repeated")
      ->allow_extra_args(false)
      ->group(judging_group);
}

Words FlagsOption::words() const {
  Words words = split_words(flags_);
  for (const std::string& folder : folders_) words.push_back("-I" + folder);
  return words;
}

JudgingOptions::JudgingOptions(CLI::App& parser) : parser_(parser), flags_(parser) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return add_option(parser, name, value, type, help)->group(judging_group);
  };
  add("--cases", cases_, "NAME|DIR",
      "A problem of the kit, a package, or a plain folder or zip of cases");
  add_limit_options(parser, given);
  add("--compare", compare_, "tokens|lines|exact",
      "What must match (default: tokens, or as a package says)")
      ->check(CLI::IsMember({"tokens", "lines", "exact"}).description(""));
  add("--tolerance", tolerance_, "E", "Accept numbers within this absolute or relative error");
  add("--checker", checker_, "SOURCE", "A program that rules on the output");
  add("--interactor", interactor_, "SOURCE", "A program that talks with the solution");
  add("--style", style_, "testlib|icpc", "How to call those two (default: testlib)")
      ->check(CLI::IsMember({"testlib", "icpc"}).description(""));

  parser.add_flag("--debug", debug_, "Build with sanitizers and checked containers")
      ->group(judging_group);
}

Overrides JudgingOptions::overrides() const {
  using enum Comparison::Spacing;
  Overrides overrides = given;
  if (!compare_.empty()) {
    overrides.spacing = std::map<std::string, Comparison::Spacing>{
        {"tokens", any},
        {"lines", lines},
        {"exact", same}}.at(compare_);
  }
  if (!tolerance_.empty()) overrides.tolerance = parse_tolerance_option(tolerance_);
  if (overrides.tolerance && overrides.spacing == same) {
    throw Error("--compare exact allows no --tolerance");
  }
  if (!checker_.empty() && (overrides.spacing || overrides.tolerance)) {
    throw Error("--checker rules alone, so it allows no --compare or --tolerance");
  }
  const Protocol protocol = style_ == "icpc" ? Protocol::icpc : Protocol::testlib;
  if (!checker_.empty()) overrides.checker = {full_path(checker_), protocol, true};
  if (!interactor_.empty()) overrides.interactor = {full_path(interactor_), protocol, true};
  return overrides;
}

BuildOptions JudgingOptions::build() const {
  return {flags_.words(), debug_};
}

std::string JudgingOptions::test_command(const Console& console, const std::string& target,
                                         const fs::path& cases) const {
  if (target.empty()) return {};
  std::string typed = console.program_name() + " test " + shell_quote(target);
  if (cases_.empty() && !cases.empty()) typed += " --cases " + shell_quote(shown_path(cases));
  for (const CLI::Option* option : parser_.get_options()) {
    if (option->get_group() != judging_group) continue;
    for (const std::string& value : option->results()) {
      typed += option->get_snames().empty() ? " --" + option->get_lnames()[0]
                                            : " -" + option->get_snames()[0];
      if (option->get_expected() > 0) typed += ' ' + shell_quote(value);
    }
  }
  return typed;
}

Exit exit_for(Verdict verdict) {
  if (verdict == Verdict::JE) return Exit::judge_failed;
  return is_failure(verdict) ? Exit::solution_failed : Exit::ok;
}

}  // namespace judge
