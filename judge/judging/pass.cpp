#include "judging/pass.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/file_text.hpp"
#include "base/text.hpp"
#include "execution/faults.hpp"
#include "judging/crash_site.hpp"
#include "judging/output/excerpt.hpp"
#include "toolchain/java_names.hpp"

namespace judge {

namespace {

// A Java file is compiled under the name of its public class.
std::string with_users_names(std::string report, const Program& solution) {
  for (const fs::path source : solution.sources) {
    if (source.extension() != ".java") continue;
    const std::string name = find_java_names(read_text(source)).public_class;
    report = replace_all(report, fmt::format("({}.java:", name),
                         fmt::format("({}:", source.filename().string()));
  }
  return report;
}

}  // namespace

std::string lead_with_crash_site(Pass& pass, const Program& solution) {
  // Python and Go keep their stacks among their other memory.
  const auto may_hide_stack = [](const std::string& file) {
    return file.ends_with(".go") ||
           (file.ends_with(".py") &&
            contains(read_start(file, max_text_bytes), "setrecursionlimit"));
  };
  if (pass.execution.stop == Stop::memory &&
      std::ranges::any_of(solution.sources, may_hide_stack)) {
    pass.ruling.message += "; if it recurses, the stack may have overflowed";
  }

  const bool has_report =
      pass.ruling.verdict == Verdict::RTE ||
      (pass.ruling.verdict == Verdict::WA && has_crashed_thread(pass.execution)) ||
      (pass.ruling.verdict == Verdict::MLE && solution.instrumented);
  if (!has_report) return {};
  const std::optional<CrashSite> site =
      find_crash_site(with_users_names(pass.execution.errors, solution), solution.sources);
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

  if (verdict == Verdict::WA && !test.answer.empty()) {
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
