#include "judging/pass.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_text.hpp"
#include "base/text.hpp"
#include "judging/output/comparer.hpp"

namespace judge {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string on_one_line(std::string_view text) {
  const std::string joined =
      fmt::to_string(fmt::join(mapped(split_lines(text.substr(0, 300)), trim), " "));
  return joined.substr(0, joined.find_last_not_of('.') + 1);
}

// Where the line number is, for each mention of the file: `a:7`, `a", line 7` or `a on line 7`.
std::vector<std::size_t> mentions_of(std::string_view report, const std::string& file) {
  const std::string name = last_part(file);
  std::vector<std::size_t> mentions;
  for (const std::string& form : {name + ':', name + "\", line ", name + " on line "}) {
    for (std::size_t at = 0; (at = report.find(form, at)) != nowhere; at += form.size()) {
      const bool is_whole_name = at == 0 || !is_word_character(report[at - 1]);
      const std::size_t digits = at + form.size();
      if (is_whole_name && digits < report.size() && is_digit(report[digits])) {
        mentions.push_back(digits);
      }
    }
  }
  return mentions;
}

std::optional<CrashSite> crash_site_of(std::string errors, const Program& solution) {
  for (const auto& [copy, source] : solution.renamed) {
    for (const char* form : {"({}:", "/{}:", "/{}\""}) {
      errors = replace_all(errors, fmt::format(fmt::runtime(form), copy.filename().string()),
                           fmt::format(fmt::runtime(form), source.filename().string()));
    }
  }
  const std::optional<CrashReport> report = solution.language->crash_report(errors);
  return report ? find_crash_site(*report, solution.sources) : std::nullopt;
}

// A driver that cannot make the call says why on its last line, and exits with 2.
bool take_drivers_refusal(Pass& pass, const Call& call) {
  constexpr std::string_view mark = "\njudge: cannot call it: ";
  std::string& errors = pass.execution.errors;
  const std::size_t at = errors.rfind(mark);
  if (pass.execution.exit_status != 2 || at == nowhere) return false;
  pass.ruling = {Verdict::JE, fmt::format("cannot call {}: {}", call.label(),
                                          trim(errors.substr(at + mark.size())))};
  errors.erase(at);
  return true;
}

}  // namespace

std::optional<CrashSite> find_crash_site(const CrashReport& report, const Words& files) {
  std::optional<CrashSite> site;
  std::size_t best = 0;
  const std::string_view trace = report.trace;
  for (const std::string& file : files) {
    for (const std::size_t at : mentions_of(trace, file)) {
      if (site && (at < best) == report.innermost_comes_last) continue;
      best = at;
      site = {file, 0, on_one_line(report.cause)};
      std::from_chars(trace.data() + at, trace.data() + trace.size(), site->line);
    }
  }
  return site;
}

std::string lead_with_crash_site(Pass& pass, const Program& solution) {
  if (solution.language == nullptr) return {};
  if (solution.call && take_drivers_refusal(pass, *solution.call)) return {};
  const auto may_hide_stack = [&](const std::string& file) {
    return solution.language->hides_stack(file);
  };
  if (pass.execution.stop == Stop::memory &&
      std::ranges::any_of(solution.sources, may_hide_stack)) {
    pass.ruling.message += "; if it recurses, the stack may have overflowed";
  }

  const bool has_report =
      pass.ruling.verdict == Verdict::RTE ||
      (pass.ruling.verdict == Verdict::WA && pass.execution.says(&CrashWords::in_thread)) ||
      (pass.ruling.verdict == Verdict::MLE && solution.instrumented);
  if (!has_report) return {};
  const std::optional<CrashSite> site = crash_site_of(pass.execution.errors, solution);
  if (!site) return {};
  // A sanitizer's own exit status says nothing about the solution.
  const bool is_sanitizers = solution.instrumented && pass.ruling.verdict == Verdict::RTE;
  const std::string ending = is_sanitizers ? "" : "; " + pass.ruling.message;
  pass.ruling.message =
      fmt::format("{}:{}: {}{}", shown_path(site->file), site->line, site->cause, ending);
  const std::string source = read_start(site->file, max_text_bytes);
  const std::vector<std::string_view> lines = split_lines(source);
  if (site->line - 1 >= lines.size()) return {};
  return fmt::format("{} | {}", site->line, trim(lines[site->line - 1]));
}

std::shared_ptr<const Evidence> gather_evidence(const Pass& pass, const TestCase& test,
                                                const std::string& source_line) {
  const Verdict verdict = pass.ruling.verdict;
  if (verdict == Verdict::AC && pass.execution.errors.empty()) return nullptr;
  auto evidence = std::make_shared<Evidence>();
  evidence->errors = pass.execution.errors;
  if (verdict == Verdict::AC) return evidence;

  const Mismatch place = pass.mismatch.value_or(Mismatch{});
  evidence->input = excerpt_around(pass.input.path(), {}, place.input_lines);
  evidence->transcript = pass.transcript.value_or("");
  evidence->source_line = source_line;
  if (pass.transcript) return evidence;

  if ((verdict == Verdict::WA || verdict == Verdict::RAN) && !test.answer.empty()) {
    evidence->expected = excerpt_around(test.answer, place.in_answer, place.answer_lines);
  }
  if (verdict == Verdict::WA || verdict == Verdict::RAN || pass.output.size() > 0) {
    evidence->output = excerpt_around(pass.output.path(), place.in_output, place.answer_lines);
  }
  evidence->mismatch = pass.mismatch;
  const Comparison& comparison = test.settings->comparison;
  evidence->every_difference_counts = comparison.case_sensitive && !comparison.has_tolerance();
  return evidence;
}

}  // namespace judge
