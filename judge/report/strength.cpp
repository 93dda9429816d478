#include <fmt/core.h>

#include "base/printable.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

std::string input_lines(std::string_view input) {
  constexpr std::size_t most_lines = 8;
  constexpr std::size_t longest_line = 100;
  std::vector<std::string_view> lines = split_lines(input.substr(0, 4096));
  const bool is_cut = lines.size() > most_lines || input.size() > 4096;
  lines.resize(std::min(lines.size(), most_lines));
  std::string text;
  for (const std::string_view line : lines) {
    text += "          " + printable(shortened(line, longest_line)) + '\n';
  }
  return text + (is_cut ? "          [" + counted(input.size(), "byte") + " in all]\n" : "");
}

std::string new_case_text(const Strength& strength, const MissingCase& added,
                          const Screen& screen) {
  std::string text;
  std::size_t misses = 0;
  for (const Mutant& mutant : strength.mutants) {
    if (mutant.fate != Mutant::Fate::missed || mutant.failed_on != added.name) continue;
    ++misses;
    const auto code = [&](const std::string& line) {
      return printable(shortened(line, screen.width));
    };
    text += fmt::format(
        "  {}  line {}, {}: {}\n        {}\n        + {}\n", screen.paint(Colour::red, "MISS"),
        mutant.line, mutant.mistake, name_of(mutant.verdict),
        screen.paint(Colour::faint, "- " + code(mutant.original)), code(mutant.changed));
  }
  const std::string fate =
      printable(preceded(", saved as ", added.saved_as) + preceded("; but ", added.objection));
  if (text.empty() && added.bound.empty()) {
    return "  new   the same before it was shrunk" + fate + '\n';
  }
  if (text.empty()) {
    return fmt::format("  new   an input with {}{}\n", printable(added.bound), fate);
  }
  return text + fmt::format("        {} on this input{}\n{}",
                            misses == 1 ? "it fails" : fmt::format("these {} fail", misses), fate,
                            input_lines(added.input));
}

}  // namespace

std::string strength_share(const Strength& strength) {
  const std::size_t caught = strength.count(Mutant::Fate::caught);
  const std::size_t all = strength.mutants.size();
  return fmt::format("the cases{} catch {}{} of {} ({}%)", preceded(" of ", strength.subtask),
                     strength.count(Mutant::Fate::unfinished) > 0 ? "at least " : "", caught,
                     counted(all, "mutant"), all == 0 ? 0 : 100 * caught / all);
}

Words strength_sentences(const Strength& strength) {
  using enum Mutant::Fate;
  Words sentences;
  const auto add = [&](std::size_t count, const std::string& what) {
    if (count > 0) sentences.push_back(fmt::format("{} {}", count, what));
  };
  add(strength.count(missed), "missed, though wrong on a valid input");
  add(strength.count(unexposed),
      "perhaps harmless" +
          (strength.inputs == 0 ? "" : ", and right on " + counted(strength.inputs, "new input")));
  const std::string cause =
      strength.was_interrupted ? " before the interrupt" : "; give it more --seconds";
  add(strength.count(unsearched), "not caught, and hardly searched" + cause);
  add(strength.count(unfinished), "not run on every case" + cause);
  add(strength.untried, "more not made" + cause);
  if (!strength.has_tried_bounds) sentences.push_back("the bounds were not all tried" + cause);
  return sentences;
}

std::string strength_text(const Strength& strength, const Screen& screen) {
  std::string text = fmt::format("\n  Small mistakes in {}\n", printable(strength.solution));
  for (const MissingCase& added : strength.new_cases) {
    text += new_case_text(strength, added, screen);
  }
  text += fmt::format("  In {:.0f} s: {}\n", strength.seconds, printable(strength_share(strength)));
  for (const std::string& sentence : strength_sentences(strength)) text += "    " + sentence + '\n';
  return text;
}

}  // namespace judge
