#include "report/junit.hpp"

#include <fmt/core.h>

#include "report/markup.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

std::string junit_outcome(const CaseResult& result) {
  if (result.verdict == Verdict::AC) return {};
  const std::string message = escape_markup(result.message);
  if (result.verdict == Verdict::RAN) return fmt::format(R"(<skipped message="{}"/>)", message);
  return fmt::format(R"(<{0} type="{1}" message="{1}: {2}">{3}</{0}>)",
                     result.verdict == Verdict::JE ? "error" : "failure", name_of(result.verdict),
                     message,
                     result.evidence ? escape_markup(evidence_text(*result.evidence, {})) : "");
}

std::string junit_suite(const RunResult& run) {
  const std::vector<CaseResult> compiling{{{Verdict::CE, run.compile_error.value_or("")},
                                           std::make_shared<TestCase>(TestCase{"compile"})}};
  const std::vector<CaseResult>& cases = run.compile_error ? compiling : run.cases;
  const std::string name = escape_markup(run.problem + " " + run.solution);
  std::string body;
  double seconds = 0;
  for (const CaseResult& result : cases) {
    seconds += result.usage.cpu_ms / 1000;
    body += fmt::format(
        "    <testcase classname=\"{}\" name=\"{}\" time=\"{:.4f}\">{}</testcase>\n", name,
        escape_markup(result.test->name), result.usage.cpu_ms / 1000, junit_outcome(result));
  }
  const std::size_t errors = run.count(Verdict::JE);
  const std::size_t skipped = run.count(Verdict::RAN);
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
      "time=\"{:.4f}\">\n{}  </testsuite>\n",
      name, cases.size(), cases.size() - run.count(Verdict::AC) - errors - skipped, errors, skipped,
      seconds, body);
}

}  // namespace

std::string runs_as_junit(const std::vector<RunResult>& runs) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const RunResult& run : runs) xml += junit_suite(run);
  return xml + "</testsuites>\n";
}

}  // namespace judge
