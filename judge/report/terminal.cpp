#include "report/terminal.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "report/groups.hpp"
#include "report/panels.hpp"

namespace judge {
namespace {

// The first `head` and last `tail` lines, indented.
std::string quoted_lines(std::string_view text, std::size_t head, std::size_t tail) {
  constexpr std::size_t longest_line = 300;
  const std::vector<std::string_view> lines = split_lines(text);
  const std::string indent(detail_indent, ' ');
  std::string block;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i < head || i + tail >= lines.size()) {
      block += (lines[i].empty() ? "" : indent) +
               printable_lines(lines[i].substr(0, longest_line)) +
               (lines[i].size() > longest_line ? " ...\n" : "\n");
    } else if (i == head) {
      block += indent + "[more]\n";
    }
  }
  return block;
}

std::string titled_block(std::string_view title, const std::string& block, const Screen& screen) {
  if (block.empty()) return {};
  return std::string(detail_indent, ' ') + screen.paint(Colour::faint, title) + '\n' + block;
}

// The five cases that fall furthest below their best known score. Ties, as in a first run, go to
// the worse score.
std::string worst_scores_text(const RunResult& run) {
  std::vector<std::pair<const CaseResult*, RelativeScore>> worst;
  for (std::size_t i = 0; i < run.relative.size(); ++i) {
    if (run.cases[i].verdict == Verdict::AC) worst.emplace_back(&run.cases[i], run.relative[i]);
  }
  std::ranges::stable_sort(worst, {}, [&](const auto& each) {
    return std::pair(each.second.share, each.first->score.value() * (run.minimises ? -1 : 1));
  });
  const auto is_at_best = [](const auto& each) { return each.second.share == 1; };
  if (!std::ranges::all_of(worst, is_at_best)) std::erase_if(worst, is_at_best);
  worst.resize(std::min<std::size_t>(worst.size(), 5));
  std::string text = worst.empty() ? "" : "  worst cases\n";
  for (const auto& [result, relative] : worst) {
    text += fmt::format("    {}  {:>12}  {:6.2f}% of the best, {}\n", printable(result->test->name),
                        score_text(result->score.value()), relative.share * 100,
                        score_text(relative.best.value()));
  }
  return text;
}

std::string usage_summary(const RunResult& run) {
  return fmt::format("slowest {}, peak {}", time_against_limit(run.slowest_ms(), run.limits),
                     memory_text(run.peak_memory_kib()));
}

std::string verification_totals(const Verification& verification) {
  using enum SubmissionCheck::Outcome;
  const std::size_t warnings = verification.inputs.warnings.size();
  return fmt::format("submissions: {} as expected, {} missed, {} skipped{}",
                     verification.count(as_expected), verification.count(missed),
                     verification.count(skipped),
                     warnings == 0 ? "" : "; " + counted(warnings, "warning"));
}

}  // namespace

std::string limits_text(const Limits& limits) {
  return fmt::format("{} s, {} MiB", number_text(limits.cpu_seconds), limits.memory_mib);
}

std::string time_against_limit(double ms, const Limits& limits) {
  const double percent = ms / limits.cpu_seconds / 10;
  return fmt::format("{} ({} of the limit)", duration_text(ms),
                     percent < 1 ? "under 1%" : fmt::format("{:.0f}%", percent));
}

std::string run_heading(const std::string& problem, const std::string& solution,
                        const Limits& limits, const Screen& screen) {
  return fmt::format("{}  {}  {}\n", screen.paint(Colour::bold, printable(problem)),
                     printable(solution), limits_text(limits));
}

std::string case_line(const CaseResult& result, const Screen& screen) {
  const std::string message = replace_all(printable_lines(result.message), "\n", "\n      ");
  return fmt::format("  {}  {}  {}  {}{}\n", screen.badge(result.verdict),
                     printable(result.test->name), duration_text(result.usage.cpu_ms),
                     memory_text(result.usage.memory_kib), preceded("  ", message));
}

std::string evidence_text(const Evidence& evidence, const Screen& screen) {
  return quoted_lines(evidence.source_line, 1, 0) + side_by_side(panels_of(evidence), screen) +
         titled_block("transcript (< interactor, > solution)",
                      quoted_lines(evidence.transcript, 0, 12), screen) +
         titled_block("stderr", quoted_lines(evidence.errors, 10, 5), screen);
}

std::string evidence_text(const CaseResult& result, const Screen& screen) {
  return result.evidence ? evidence_text(*result.evidence, screen) : "";
}

std::string run_totals(const RunResult& run) {
  std::string counts = fmt::format("{} of {} passed", run.count(Verdict::AC), run.selected);
  if (const auto records = std::ranges::count_if(run.relative, &RelativeScore::is_record);
      !run.relative.empty()) {
    counts.insert(0, fmt::format("{:.2f}% of the best known{}, ", run.mean_share() * 100,
                                 records == 0 ? "" : " (" + counted(records, "record") + ')'));
  }
  if (run.total.score) counts.insert(0, "score " + score_of(run.total) + ", ");
  if (run.is_scored && !run.total.score) counts.insert(0, "no total score, ");
  if (!run.total.message.empty()) counts.insert(0, printable(run.total.message) + "; ");
  if (const std::size_t ran = run.count(Verdict::RAN)) {
    const bool has_answers = std::ranges::none_of(
        run.cases, [](const CaseResult& result) { return result.test->answer.empty(); });
    counts +=
        fmt::format(", {} {}", ran, has_answers ? "left to a checker" : "ran without an answer");
  }
  if (const std::size_t left = run.selected - run.cases.size()) {
    counts += fmt::format(", {} not run", left);
  }
  if (run.unselected > 0) counts += fmt::format(", {} not selected", run.unselected);
  return counts + ", " + usage_summary(run) +
         (run.gaps.empty() ? "" : "; the notes name what was not judged");
}

std::string run_summary(const RunResult& run, const Screen& screen, bool verbose) {
  if (run.compile_error) {
    return errors_text(*run.compile_error, screen, verbose) + screen.badge(Verdict::CE) +
           "  it does not compile\n";
  }
  return fmt::format("{}{}{}{}  {}\n", group_lines(run, screen), worst_scores_text(run),
                     quoted_lines(run.message(), 30, 3), screen.badge(run.verdict()),
                     run_totals(run));
}

std::string input_check_text(const InputCheck& check, const Screen& screen) {
  std::string text;
  for (const std::string& fault : check.faults) {
    text += fmt::format("  {}  {}\n", screen.paint(Colour::red, "FAIL"), printable(fault));
  }
  const std::string ok = "  " + screen.paint(Colour::green, "ok") + "    ";
  if (check.faults.empty() && check.validated > 0) {
    text += ok + counted(check.validated, "input") + " valid\n";
  }
  if (check.faults.empty() && check.self_tests > 0) {
    text += ok + counted(check.self_tests, "test") + " of the validators and the checker\n";
  }
  for (const std::string& warning : check.warnings) {
    text += fmt::format("  {}  {}\n", screen.paint(Colour::yellow, "warn"), printable(warning));
  }
  return text;
}

std::string submission_check_text(const SubmissionCheck& check, const Screen& screen) {
  const std::string name = printable(check.name);
  if (!check.run) {
    return fmt::format("  {}  {}  skipped: {}\n", screen.paint(Colour::yellow, "skip"), name,
                       printable(check.reason));
  }
  const RunResult& run = *check.run;
  if (check.outcome == SubmissionCheck::Outcome::missed) {
    return fmt::format("  {}  {}  {}\n{}", screen.paint(Colour::red, "FAIL"), name,
                       printable(check.reason),
                       quoted_lines(run.compile_error.value_or(""), 10, 0));
  }
  const CaseResult* failure = run.first_failure();
  const std::string detail =
      failure == nullptr ? std::string(name_of(run.verdict())) + ", " + usage_summary(run)
                         : fmt::format("{} on {} of {}, first {}", name_of(failure->verdict),
                                       run.count(failure->verdict), run.cases.size(),
                                       printable(failure->test->name));
  return fmt::format("  {}    {}  {}\n", screen.paint(Colour::green, "ok"), name,
                     run.total.score ? "score " + score_of(run.total) + ", " + detail : detail);
}

std::string verification_summary(const Verification& verification, const Screen& screen) {
  const auto [status, colour] = status_cell(verification);
  std::string text = group_table_text(group_table(verification), screen);
  const Words bounds = time_limit_sentences(verification);
  if (!bounds.empty()) {
    text += fmt::format("\n  The time limit of {} s should be\n",
                        number_text(verification.limits.cpu_seconds));
  }
  for (const std::string& bound : bounds) text += "    " + printable(bound) + '\n';
  return text + input_check_text({0, verification.faults}, screen) +
         fmt::format("{}  {}{}\n", screen.paint(colour, status), verification_totals(verification),
                     verification.gaps.empty() ? "" : "; the notes name what was not checked");
}

std::string contest_summary(const std::vector<Verification>& verifications, const Screen& screen) {
  std::size_t width = 0;
  for (const Verification& each : verifications) width = std::max(width, columns_of(each.problem));
  std::string text = "\n";
  for (const Verification& each : verifications) {
    const auto [status, colour] = status_cell(each);
    const std::string faults = each.all_faults();
    const std::string detail =
        faults.empty() ? verification_totals(each) : shortened(split_lines(faults)[0], 100);
    text += fmt::format("{}  {:<{}}  {}{}\n", screen.paint(colour, fmt::format("{:<7}", status)),
                        printable(each.problem), width, printable(detail),
                        each.strength ? "; " + strength_share(*each.strength) : "");
  }
  return text;
}

}  // namespace judge
