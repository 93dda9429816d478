#include "cli/shrinking.hpp"

#include <fmt/core.h>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shown_shape.hpp"
#include "report/terminal.hpp"
#include "search/shrink/shrinker.hpp"

namespace judge {
namespace {

std::string shrink_summary(const Counterexample& original, const Shrunk& shrunk) {
  constexpr std::array endings{"", ", until the time ran out (--shrink-seconds)",
                               ", until it was interrupted"};
  return fmt::format("shrunk from {} to {} in {:.1f} s and {} tries{}\n", original.input.size(),
                     counted(shrunk.smallest.input.size(), "byte"), shrunk.seconds, shrunk.tries,
                     endings.at(static_cast<std::size_t>(shrunk.end)));
}

}  // namespace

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
  if (is_too_large_to_shrink(original.input)) {
    console.note(
        "an input of over 32 MiB is not shrunk; look for a smaller one with `judge stress`");
  } else if (!shape) {
    console.note(tester.has_validator()
                     ? "the inputs fit no shape, so only lines and characters are taken out"
                     : "the inputs fit no shape, so it is not shrunk; --shape or --validator would "
                       "allow that");
  }
  const bool is_guess = shape && rests_on_guess(problem, tester, *shape);
  const auto [folder, joins_cases] = folder_for_finds(problem, save_, !is_guess);
  const Shrunk shrunk = shrink_and_save(open.context(), tester, original,
                                        shape ? &shape->shape : nullptr, seconds_, folder);
  const CaseResult& result = shrunk.smallest.result;
  const std::optional<SavedCase>& saved = shrunk.saved;
  console.print(shrink_summary(original, shrunk) + case_line(result, console.screen()) +
                (result.evidence ? evidence_text(*result.evidence, console.screen()) : ""));
  std::string text = is_guess ? possible_counterexample_text : "";
  if (is_guess && result.verdict == Verdict::WA && !problem.has_checker() &&
      tester.needs_answers()) {
    text += "If several answers may be right, only a --checker can tell.\n";
  }
  if (saved) text += saved_text(*saved) + '\n';
  if (shrunk.saved_original) {
    text += fmt::format(
        "{}the original is kept as {}\n",
        is_guess ? "" : "With no validator, it may break the problem's constraints, so ",
        shown_path(shrunk.saved_original->input));
  }
  if (saved && joins_cases && lies_in(saved->input, folder.path)) {
    text +=
        fmt::format("    again: {} --only {}\n", follow_up.test, shell_quote(result.test->name));
  } else if (saved && save_.empty()) {
    text += kept_apart_text(problem, *saved, is_guess, follow_up);
  }
  console.print(printable_lines(text));
  if (shrunk.end == Shrunk::End::interrupted) throw Interrupted();
}

}  // namespace judge
