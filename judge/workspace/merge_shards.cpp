#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "judging/scheduler.hpp"
#include "workspace/shards.hpp"

namespace judge {
namespace {

[[noreturn]] void throw_mismatch(const Report& one, const Report& other, std::string_view how) {
  throw Error("{} and {} are not shards of one run: {}", one.file, other.file, how);
}

void require_same_work(const Report& first, const Report& other) {
  if (first.is_grades != other.is_grades) {
    throw_mismatch(first, other, "only one is from `judge grade`");
  }
  if (first.shard.has_value() != other.shard.has_value()) {
    throw_mismatch(first, other, "only one says which shard it is");
  }
  if (!first.shard) return;
  if (first.shard->count != other.shard->count) {
    throw_mismatch(
        first, other,
        fmt::format("one is of {} shards, and one of {}", first.shard->count, other.shard->count));
  }
  if (first.shard->solutions_hash != other.shard->solutions_hash) {
    throw_mismatch(first, other, "the solutions differ, or the way they are built");
  }
  if (first.shard->cases_hash != other.shard->cases_hash) {
    throw_mismatch(first, other, "the cases differ, or the way they are judged");
  }
}

// It also sorts the reports by their shard.
void require_each_shard_once(std::vector<Report>& reports) {
  std::ranges::stable_sort(reports, {}, [](const Report& report) { return report.shard->index; });
  const std::size_t count = reports[0].shard->count;
  for (std::size_t i = 1; i < reports.size(); ++i) {
    if (reports[i].shard->index != reports[i - 1].shard->index) continue;
    throw Error("shard {}/{} is repeated, in {} and {}", reports[i].shard->index, count,
                reports[i - 1].file, reports[i].file);
  }
  if (reports.size() == count) return;
  std::size_t first = 1;
  while (first <= reports.size() && reports[first - 1].shard->index == first) ++first;
  const std::size_t others = count - reports.size() - 1;
  throw Error("shard {}/{} is missing{}", first, count,
              others > 0 ? fmt::format(", and {} more", others) : "");
}

std::vector<RunResult> interleaved_runs(std::vector<Report>& reports) {
  std::size_t total = 0;
  for (const Report& report : reports) total += report.runs.size();
  std::vector<RunResult> runs;
  for (std::size_t i = 0; i < total; ++i) {
    Report& report = reports[i % reports.size()];
    if (i / reports.size() >= report.runs.size()) {
      throw Error("{} lacks some of its submissions", report.file);
    }
    runs.push_back(std::move(report.runs[i / reports.size()]));
  }
  return runs;
}

// A report that names no shard may be one of release 1's, or of a run with --only.
void note_unknown_whole(RunResult& run) {
  if (run.compile_error || run.judge_error) return;
  run.gaps.emplace_back(
      "these reports do not say how many shards there are; --cases checks that no case is missing");
}

// One solution's results from all the shards.
class RunMerger {
 public:
  RunMerger(const std::vector<Report>& reports, std::size_t index) : run_(reports[0].runs[index]) {
    for (const Report& report : reports) {
      const RunResult& part = report.runs[index];
      if (!report.shard && (part.problem != run_.problem || part.solution != run_.solution)) {
        throw_mismatch(reports[0], report, "the solutions or the problems differ");
      }
      if (!run_.cases.empty() && !part.cases.empty() &&
          (run_.limits.cpu_seconds != part.limits.cpu_seconds ||
           run_.limits.memory_mib != part.limits.memory_mib)) {
        throw_mismatch(reports[0], report,
                       "their limits differ; give every shard the same -t and -m");
      }
      take(report, part);
    }
  }

  RunResult merged(const OpenProblem* known) {
    const bool has_every_shard = run_.whole != nullptr;
    const std::shared_ptr<const WholeRun> whole =
        has_every_shard ? std::exchange(run_.whole, nullptr) : guess_whole(known);
    run_.selected = whole->selected.size();
    run_.cases.clear();
    run_.relative.clear();
    if (!run_.compile_error) place_cases(*whole, has_every_shard);
    const GroupScorer scorer =
        known != nullptr ? build_group_scorer(known->context(), known->problem()) : GroupScorer();
    if (whole->root.uses_group_scorer() && !scorer) {
      throw Error("{} has a grader of its own, which only --cases can name", run_.problem);
    }
    aggregate_run(run_, whole->root, scorer);
    return std::move(run_);
  }

 private:
  struct Found {
    const Report* report;
    const CaseResult* result;
    const RelativeScore* relative;
  };

  void take(const Report& report, const RunResult& part) {
    if (!run_.compile_error) run_.compile_error = part.compile_error;
    if (!run_.judge_error) run_.judge_error = part.judge_error;
    if (!run_.whole) run_.whole = part.whole;
    for (const std::string& gap : part.gaps) {
      if (!contains(run_.gaps, gap)) run_.gaps.push_back(gap);
    }
    for (std::size_t i = 0; i < part.cases.size(); ++i) {
      const std::string& name = part.cases[i].test->name;
      const auto [entry, is_new] = found_.emplace(
          name,
          Found{&report, &part.cases[i], part.relative.empty() ? nullptr : &part.relative[i]});
      if (!is_new) {
        throw Error("the case {} is repeated, in {} and {}", name, entry->second.report->file,
                    report.file);
      }
    }
  }

  // Release 1 wrote neither which shard a report is, nor which cases there are.
  std::shared_ptr<const WholeRun> guess_whole(const OpenProblem* known) {
    if (known != nullptr) {
      return std::make_shared<WholeRun>(WholeRun{known->problem().root, known->problem().cases});
    }
    if (run_.is_scored) {
      throw Error(
          "these reports are from no --shard run, so only --cases can say how to score them");
    }
    note_unknown_whole(run_);
    const auto whole = std::make_shared<WholeRun>();
    for (const auto& entry : found_) whole->selected.push_back(entry.second.result->test);
    std::ranges::sort(whole->selected, natural_less, &TestCase::name);
    whole->root.cases = whole->selected;
    return whole;
  }

  void place_cases(const WholeRun& whole, bool has_every_shard) {
    Words missing;
    bool lacks_early_case = false;
    for (const CaseRef& test : whole.selected) {
      const auto entry = found_.extract(test->name);
      if (entry.empty()) {
        if (missing.empty()) lacks_early_case = run_.first_failure() == nullptr;
        missing.push_back(test->name);
        continue;
      }
      run_.cases.emplace_back(*entry.mapped().result).test = test;
      if (entry.mapped().relative != nullptr) run_.relative.push_back(*entry.mapped().relative);
    }
    if (run_.relative.size() != run_.cases.size()) run_.relative.clear();
    if (!found_.empty()) {
      throw Error("{} has the case {}, which the problem has not",
                  found_.begin()->second.report->file, found_.begin()->first);
    }
    if (missing.empty() || run_.judge_error) return;
    const std::string lack = "no report has " + listed(missing);
    // After a failure, --fail-fast leaves cases out.
    if (run_.first_failure() == nullptr || (lacks_early_case && !has_every_shard)) {
      throw Error("a shard is missing: {}", lack);
    }
    if (!has_every_shard) {
      run_.gaps.push_back(lack + "; a shard is missing, unless it was --fail-fast");
    }
  }

  RunResult run_;
  std::map<std::string, Found> found_;
};

}  // namespace

Report merge_reports(std::vector<Report> reports, const OpenProblem* known) {
  for (const Report& report : reports) require_same_work(reports[0], report);
  if (reports[0].shard) require_each_shard_once(reports);
  if (reports[0].is_grades) {
    if (!reports[0].shard && reports.size() > 1) {
      throw_mismatch(reports[0], reports[1], "neither was made with --shard");
    }
    return {interleaved_runs(reports), true};
  }
  if (!reports[0].shard && reports.size() == 1 && known == nullptr) {
    std::ranges::for_each(reports[0].runs, note_unknown_whole);
    return std::move(reports[0]);
  }

  for (const Report& report : reports) {
    if (report.runs.size() != reports[0].runs.size()) {
      throw_mismatch(reports[0], report, "one has more solutions than the other");
    }
  }
  Report merged;
  for (std::size_t index = 0; index < reports[0].runs.size(); ++index) {
    merged.runs.push_back(RunMerger(reports, index).merged(known));
  }
  return merged;
}

}  // namespace judge
