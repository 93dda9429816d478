#include "cli/shrinking.hpp"

#include <fmt/core.h>
#include <random>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/shown_run.hpp"
#include "report/terminal.hpp"
#include "search/shrink/shrinker.hpp"

namespace judge {
namespace {

std::string shrink_summary(const Counterexample& original, const Shrunk& shrunk) {
  constexpr std::array endings{"", ", until the time ran out (--shrink-seconds)",
                               ", until it was interrupted"};
  return fmt::format("shrunk from {} to {} in {:.1f} s and {} {}{}\n", original.input.size(),
                     counted(shrunk.smallest.input.size(), "byte"), shrunk.seconds, shrunk.tries,
                     shrunk.tries == 1 ? "try" : "tries",
                     endings.at(static_cast<std::size_t>(shrunk.end)));
}

// Why the smallest failing input may be no real counterexample; empty if it surely is one.
std::string counterexample_caveats(const Problem& problem, const InputTester& tester,
                                   const Shrunk& shrunk, bool shape_is_stated) {
  std::string text;
  if (shrunk.reference_fault) {
    text = fmt::format(
        "This is only a possible counterexample, because the reference itself goes wrong on it:\n"
        "    {}\nAssert its limits in the reference, and larger inputs are not compared.\n",
        *shrunk.reference_fault);
  } else if (shrunk.find.is_guess) {
    text = possible_counterexample_text;
    if (shape_is_stated && tester.has_reference()) {
      text +=
          "If it breaks a rule of the statement, assert that rule in the reference, and such "
          "inputs are passed over.\n";
    }
  }
  if (shrunk.find.is_guess && shrunk.smallest.result.verdict == Verdict::WA &&
      !problem.has_checker() && tester.needs_answers() && !shape_is_stated) {
    text += "If several answers may be right, only a --checker can tell.\n";
  }
  return text;
}

}  // namespace

// The random seed stays within a generator's int.
SearchOptions::SearchOptions(CLI::App& parser) : seed_(std::random_device()() % 1'000'000'000) {
  add_option(parser, "--runs", runs_, "N", "Stop after this many runs")
      ->check(number_between(1, 1e15));
  add_option(parser, "--seconds", seconds_, "S",
             "Stop after this long (default: 10, unless --runs is given)")
      ->check(number_between(0, 1e9));
  add_option(parser, "--seed", seed_, "N", "The first run's seed (default: a random one)")
      ->check(number_between(0, 1e18));
}

StressPlan SearchOptions::plan() const {
  return {seed_, runs_.value_or(std::numeric_limits<std::size_t>::max()),
          seconds_.value_or(runs_ ? std::numeric_limits<double>::infinity() : 10)};
}

void show_shape(Console& console, const ProblemShape& shape) {
  const std::string heading = "the shape of the inputs, " + heading_of(shape) +
                              (shape.has_real_bounds() ? "" : "; the statement may say otherwise");
  std::string text = "  " + console.screen().paint(Colour::faint, printable(heading)) + '\n';
  const std::string lines = shape_text(shape.shape);
  for (const std::string_view line : split_lines(lines)) text += "    " + printable(line) + '\n';
  for (const std::string& doubt : doubts_about(shape)) {
    text += "  " + printable(shortened(doubt, 300)) + '\n';
  }
  console.print(text);
}

std::string bounds_advice(const ProblemShape& shape, const FollowUp& follow_up) {
  const std::string file =
      shape.source != Source::written ? "the file of: " + follow_up.shape + " --save" : "that file";
  if (shape.is_stated()) {
    return printable("  to confirm the shape, name a --validator, or edit " + file) + '\n';
  }
  return printable(
             "  for the statement's sizes, name it with --statement, or raise the bounds, and "
             "check the lower ones, in " +
             file) +
         '\n';
}

std::string kept_apart_text(const Problem& problem, const Find& find, const FollowUp& follow_up) {
  if (!find.is_kept_apart || problem.save.cases.path.empty()) return {};
  const fs::path& input = find.saved.value().input;
  std::string command = follow_up.add + ' ' + shell_quote(shown_path(input));
  if (const fs::path answer = fs::path(input).replace_extension(".ans"); fs::exists(answer)) {
    command += ' ' + shell_quote(shown_path(answer));
  }
  const Words subtasks = problem.subtasks();
  if (!subtasks.empty()) command += " --name GROUP/" + input.stem().string();
  return fmt::format("It is not among the cases. {}{}:\n    {}\n",
                     find.is_guess ? "If the statement allows it, add it" : "To add it",
                     subtasks.empty() ? "" : ", with one of " + join(subtasks, ", ") + " for GROUP",
                     command);
}

Shrinking::Shrinking(CLI::App& parser, Overrides& overrides) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return add_option(parser, name, value, type, help)->group("Shrinking");
  };
  add("--reference", overrides.reference, "SOURCE",
      "The solution that gives the answers (default: the problem's)");
  add("--validator", overrides.validator, "SOURCE",
      "Exits with 0 or 42 for a valid input (default: the problem's)");
  add("--save", save_, "DIR", "Where the case goes (default: among the problem's cases)");
  add("--shrink-seconds", seconds_, "S", "The time to spend on shrinking (default: 10)")
      ->check(number_between(0, 1e6));
}

void Shrinking::finish(Console& console, OpenProblem& open, const InputTester& tester,
                       const Counterexample& original, const FollowUp& follow_up,
                       const std::optional<ProblemShape>& shown) const {
  const Problem& problem = open.problem();
  const std::optional<ProblemShape> shape =
      shown ? shown : shape_for_shrinking(open, original.input);
  if (shape && !shown && !tester.has_validator()) show_shape(console, *shape);
  const Shrunk shrunk = shrink_and_save(open, tester, original, shape, seconds_, save_);
  const CaseResult& result = shrunk.smallest.result;
  console.print(shrink_summary(original, shrunk) + case_line(result, console.screen()) +
                evidence_text(result, console.screen()));
  std::string text = counterexample_caveats(problem, tester, shrunk, shape && shape->is_stated());
  if (shrunk.find.saved) text += saved_text(*shrunk.find.saved) + '\n';
  if (shrunk.saved_original) {
    text += fmt::format("{}the original is kept as {}\n",
                        shrunk.find.is_guess
                            ? ""
                            : "With no validator, it may break the problem's constraints, so ",
                        shown_path(shrunk.saved_original->input));
  }
  if (shrunk.find.is_among_cases) {
    const bool needs_debug =
        tester.solution().instrumented && !contains(follow_up.test, " --debug");
    text += again_text(follow_up.test, result, needs_debug ? " --debug" : "");
  }
  console.print(printable_lines(text + kept_apart_text(problem, shrunk.find, follow_up)));
  if (shrunk.end == Shrunk::End::interrupted) throw Interrupted();
}

}  // namespace judge
