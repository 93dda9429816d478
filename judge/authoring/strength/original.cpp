#include "authoring/strength/original.hpp"

#include <map>
#include <set>

namespace judge {
namespace {

bool takes_mistakes(Toolchain& toolchain, const ProgramSpec& program) {
  const Language* language = toolchain.sources_of(program).language;
  return language != nullptr && fs::is_regular_file(program.source) &&
         !language->mistakes(program.source, toolchain.tools_for(program.strangers)).empty();
}

}  // namespace

Original choose_original(OpenProblem& open, const Verification& verification) {
  const std::vector<Submission>& all = open.problem().submissions;
  std::multimap<double, Original> by_time;
  for (const SubmissionCheck& check : verification.submissions) {
    const Submission& submission = *std::ranges::find(all, check.name, &Submission::name);
    if (!check.is_accepted || !check.run || check.run->count(Verdict::AC) < check.run->selected ||
        !takes_mistakes(open.context().toolchain, submission.program)) {
      continue;
    }
    double ms = 0;
    for (const CaseResult& result : check.run->cases) ms += 2 + result.usage.cpu_ms;
    by_time.emplace(ms, Original{submission, *check.run});
  }
  if (by_time.empty()) {
    throw Error(
        "--strength needs an accepted submission that passes, and is one file of C, C++ or Python");
  }
  return std::ranges::min_element(
             by_time.begin(), by_time.upper_bound(2 * by_time.begin()->first), {},
             [](const auto& each) { return fs::file_size(each.second.submission.source); })
      ->second;
}

std::vector<CaseResult> results_that_count(const Problem& problem, const CaseGroup& group,
                                           const RunResult& run) {
  if (!problem.is_scored) return run.cases;
  std::set<CaseRef> counting(group.cases.begin(), group.cases.end());
  counting.insert(group.required.begin(), group.required.end());
  std::vector<CaseResult> results = filtered(run.cases, [&](const CaseResult& result) {
    return counting.contains(result.test) && !result.test->is_sample;
  });
  if (results.empty()) {
    throw Error("--strength needs a case that is worth points{}, and none was run",
                preceded(" in ", group.name));
  }
  return results;
}

}  // namespace judge
