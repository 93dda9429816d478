#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "report/exports.hpp"
#include "report/groups.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

struct JunitTest {
  std::string name;
  std::string element;  // failure, error or skipped; empty if it passed.
  std::string type;
  std::string message;
  std::string detail{};
  double seconds = 0;
};

std::string element_for(Verdict verdict) {
  if (verdict == Verdict::RAN) return "skipped";
  if (verdict == Verdict::JE) return "error";
  return verdict == Verdict::AC ? "" : "failure";
}

JunitTest submission_test(const SubmissionCheck& check) {
  if (!check.run) return {check.name, "skipped", "", check.reason};
  const Verdict verdict = check.run->verdict();
  const char* failure = verdict == Verdict::JE ? "error" : "failure";
  return {check.name,
          check.outcome == SubmissionCheck::Outcome::missed ? failure : "",
          std::string(name_of(verdict)),
          check.reason,
          check.run->message(),
          check.run->slowest_ms() / 1000};
}

// The reason is in the text too, because GitLab shows no attribute.
std::string junit_outcome(const JunitTest& test) {
  const std::string message = printable_markup(test.message);
  if (test.element.empty()) return {};
  if (test.element == "skipped") return fmt::format(R"(<skipped message="{}"/>)", message);
  return fmt::format("<{0} type=\"{1}\" message=\"{1}: {2}\">{1}: {2}\n{3}</{0}>", test.element,
                     test.type, message, printable_markup(test.detail));
}

std::string junit_suite(const std::string& title, const std::vector<JunitTest>& tests) {
  const std::string name = printable_markup(title);
  std::string body;
  double seconds = 0;
  for (const JunitTest& test : tests) {
    seconds += test.seconds;
    body +=
        fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.4f}\">{}</testcase>\n",
                    name, printable_markup(test.name), test.seconds, junit_outcome(test));
  }
  const auto count = [&](const char* element) {
    return std::ranges::count(tests, element, &JunitTest::element);
  };
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
      "time=\"{:.4f}\">\n{}  </testsuite>\n",
      name, tests.size(), count("failure"), count("error"), count("skipped"), seconds, body);
}

std::string junit_document(const std::string& suites) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n" + suites + "</testsuites>\n";
}

}  // namespace

std::string runs_as_junit(const std::vector<RunResult>& runs) {
  std::string suites;
  for (const RunResult& run : runs) {
    std::vector<JunitTest> tests;
    for (const CaseResult& result : run.cases) {
      tests.push_back({result.test->name, element_for(result.verdict),
                       std::string(name_of(result.verdict)), result.message,
                       evidence_text(result, {}), result.usage.cpu_ms / 1000});
    }
    if (run.total.verdict == Verdict::JE && run.count(Verdict::JE) == 0) {
      tests.push_back({"grading", "error", "JE", group_lines(run, {}) + run.total.message});
    }
    if (run.compile_error) tests.push_back({"compile", "failure", "CE", *run.compile_error});
    if (run.judge_error) tests.push_back({"judge", "error", "JE", *run.judge_error});
    for (const std::string& gap : run.gaps) tests.push_back({"not judged", "skipped", "", gap});
    suites += junit_suite(run.problem + " " + run.solution, tests);
  }
  return junit_document(suites);
}

std::string verifications_as_junit(const std::vector<Verification>& verifications) {
  std::string suites;
  for (const Verification& verification : verifications) {
    const std::string faults = verification.all_faults();
    std::vector<JunitTest> tests{{"package", faults.empty() ? "" : "error", "JE", faults}};
    append(tests, mapped(verification.submissions, submission_test));
    for (const std::string& gap : verification.gaps) {
      tests.push_back({"not checked", "skipped", "", gap});
    }
    suites += junit_suite(verification.problem, tests);
  }
  return junit_document(suites);
}

}  // namespace judge
