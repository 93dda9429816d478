#include <fmt/format.h>

#include "judging/scheduler.hpp"

namespace judge {
namespace {

// The format knows only AC, WA, TLE and RTE.
std::string_view legacy_name(Verdict verdict) {
  if (verdict == Verdict::MLE) return "RTE";
  return verdict == Verdict::OLE || verdict == Verdict::RAN ? "WA" : name_of(verdict);
}

Ruling parse_group_ruling(std::string_view line) {
  using enum Verdict;
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const std::optional<long double> score = parse_float(std::string(trim(line.substr(word.size()))));
  for (const Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE}) {
    if (word == name_of(verdict) && score) return {verdict, "", static_cast<double>(*score)};
  }
  return {JE, "the grader must print a verdict and a score, and printed '" + shortened(line, 100) +
                  "'"};
}

}  // namespace

GroupScorer build_group_scorer(Context& context, const Problem& problem) {
  if (!problem.group_scorer) return {};
  return [program = context.toolchain.build_helper(*problem.group_scorer, "grader")](
             const Words& arguments, const std::vector<Ruling>& parts) {
    const Capture lines;
    for (const Ruling& part : parts) {
      lines.append(fmt::format("{} {}\n", legacy_name(part.verdict), part.score.value_or(0)));
    }
    const Descriptor input = open_for_reading(lines.path());
    const auto [output, failure] = run_for_output(program.job(arguments, helper_limits, {&input}));
    return failure ? Ruling{Verdict::JE, "the grader failed: " + *failure}
                   : parse_group_ruling(trim(output));
  };
}

}  // namespace judge
