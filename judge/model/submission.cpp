#include "model/submission.hpp"

#include <fmt/core.h>

#include <fnmatch.h>
#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

// The format knows no MLE or OLE. Running out of memory is a run-time error there, and judges
// differ on whether too much output is that or a wrong answer.
bool counts_as_one_of(Verdict verdict, const std::vector<Verdict>& verdicts) {
  using enum Verdict;
  return std::ranges::any_of(verdicts, [&](Verdict listed) {
    return listed == verdict || (listed == RTE && (verdict == MLE || verdict == OLE)) ||
           (listed == WA && verdict == OLE);
  });
}

std::string either_of(const std::vector<Verdict>& verdicts) {
  Words names;
  for (const Verdict verdict : verdicts) names.emplace_back(name_of(verdict));
  return join(names, " or ");
}

std::optional<std::string> case_breach(const Expectation& expected, const RunResult& run) {
  bool has_required = expected.required.empty();
  bool has_message = expected.message.empty();
  for (const CaseResult& result : run.cases) {
    if (!expected.covers(result.test->name) || result.verdict == Verdict::RAN) continue;
    if (result.interactor_failed || !expected.permits(result.verdict)) {
      return fmt::format("{} on {}{}", name_of(result.verdict), result.test->name,
                         preceded(": ", result.message));
    }
    has_required = has_required || counts_as_one_of(result.verdict, expected.required);
    has_message = has_message || contains(result.judge_message, expected.message);
  }
  const std::string cases =
      expected.scope.empty() ? "no case" : "no case of " + join(expected.scope, ", ");
  if (!has_required) return cases + " gives " + either_of(expected.required);
  if (!has_message) return cases + " has the message '" + expected.message + "'";
  return std::nullopt;
}

bool earns_all(const CaseResult& result) {
  const CaseScoring* scoring = result.test->scoring.get();
  using enum CaseScoring::Given;
  return result.verdict == Verdict::AC && scoring != nullptr &&
         (scoring->given == never || scoring->given == ignored ||
          (scoring->is_bounded && result.score >= scoring->accepted));
}

// A submission that is meant to fail shows nothing by failing where that costs it nothing.
std::optional<std::string> harmless_failure(const Expectation& expected, const RunResult& run) {
  const auto only_fails = [](const std::vector<Verdict>& verdicts) {
    return !verdicts.empty() && std::ranges::all_of(verdicts, is_failure);
  };
  if (!expected.scope.empty() || !(only_fails(expected.required) || only_fails(expected.overall))) {
    return std::nullopt;
  }
  const auto costs_points = [](const CaseResult& result) {
    const CaseScoring* scoring = result.test->scoring.get();
    return is_failure(result.verdict) &&
           (scoring == nullptr || scoring->given != CaseScoring::Given::ignored);
  };
  const CaseResult* failure = run.first_failure();
  if (failure == nullptr) return std::nullopt;
  if ((run.total.has_full_score() && !run.minimises) ||
      std::ranges::none_of(run.cases, costs_points)) {
    return "it fails only on cases that are worth nothing, such as " + failure->test->name;
  }
  if (expected.whole_verdict_suffices && run.total.verdict == Verdict::AC) {
    return "it fails on " + failure->test->name + ", but the groups' rules accept it as a whole";
  }
  return std::nullopt;
}

std::optional<std::string> verdict_breach(const Expectation& expected, const RunResult& run) {
  const bool is_of_group = !expected.scope.empty();
  const GroupResult* group = is_of_group ? run.total.find(expected.scope[0]) : &run.total;
  if (expected.overall.empty() || group == nullptr) return std::nullopt;
  const Verdict verdict = is_of_group ? group->verdict : run.verdict();
  if (counts_as_one_of(verdict, expected.overall)) return std::nullopt;
  return fmt::format("it gets {}{}, and should get {}", name_of(verdict),
                     is_of_group ? " on " + group->name : "", either_of(expected.overall));
}

std::optional<std::string> score_breach(const Expectation& expected, const RunResult& run) {
  if (!expected.score) return std::nullopt;
  const auto [low, high] = *expected.score;
  std::vector<std::pair<std::string, std::optional<double>>> scores;
  // Of all that a glob fits, only the outermost groups or cases are meant.
  const auto is_meant = [&](const std::string& name) {
    return !expected.scope.empty() && expected.covers(name) &&
           !(contains(name, "/") && expected.covers(name.substr(0, name.rfind('/'))));
  };
  if (expected.scope.empty()) scores.emplace_back("the run", run.total.score);
  for (const GroupResult* group : run.total.descendants()) {
    if (is_meant(group->name)) scores.emplace_back(group->name, group->score);
  }
  for (const CaseResult& result : run.cases) {
    if (is_meant(result.test->name)) scores.emplace_back(result.test->name, result.score);
  }
  for (const auto& [name, score] : scores) {
    if (score && *score >= low - 1e-6 && *score <= high + 1e-6) continue;
    return fmt::format("{} scores {}, and should score {}{}", name,
                       score ? score_text(*score) : "nothing", score_text(low),
                       low == high ? "" : " to " + score_text(high));
  }
  return std::nullopt;
}

}  // namespace

bool Expectation::permits(Verdict verdict) const {
  return verdict != Verdict::JE && (permitted.empty() || counts_as_one_of(verdict, permitted));
}

// A * stays within one part of a name, and a glob that fits a folder fits all that is in it.
bool Expectation::covers(const std::string& name) const {
  return scope.empty() || std::ranges::any_of(scope, [&](const std::string& pattern) {
           return fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
         });
}

Expectation Expectation::with_usual_bounds() const {
  Expectation bounded = *this;
  bounded.is_lower_bound = !permits(Verdict::TLE);
  bounded.is_upper_bound = required == std::vector{Verdict::TLE};
  return bounded;
}

std::optional<std::string> Expectation::breach(const RunResult& run,
                                               std::optional<double> best_score) const {
  if (run.compile_error) {
    return counts_as_one_of(Verdict::CE, overall) ? std::nullopt
                                                  : std::optional<std::string>("does not compile");
  }
  const bool is_met_by_whole = whole_verdict_suffices &&
                               counts_as_one_of(run.total.verdict, required) &&
                               std::ranges::none_of(run.cases, &CaseResult::interactor_failed);
  if (std::optional<std::string> found = case_breach(*this, run); found && !is_met_by_whole) {
    return found;
  }
  for (const GroupResult* group : run.total.descendants()) {
    if (group->verdict == Verdict::JE && !group->message.empty()) {
      return group->name + ": " + group->message;
    }
  }
  if (run.total.verdict == Verdict::JE) return run.total.message;
  if (std::optional<std::string> found = verdict_breach(*this, run)) return found;
  if (std::optional<std::string> found = harmless_failure(*this, run)) return found;
  if (needs_acceptance && run.total.verdict != Verdict::AC) {
    return fmt::format("it gets {} as a whole, and so no partial score",
                       name_of(run.total.verdict));
  }
  if (is_partial && run.total.score == best_score && best_score) return "it gets the full score";
  if (is_partial && std::ranges::all_of(run.cases, earns_all)) {
    return "it passes every case in full";
  }
  if (best_score && !run.minimises && run.total.score && !run.total.has_full_score() &&
      std::ranges::all_of(run.cases, earns_all)) {
    return fmt::format("it passes every case in full, but the cases are worth only {} of {}",
                       score_text(*run.total.score), score_text(*best_score));
  }
  return score_breach(*this, run);
}

bool Submission::is_accepted() const {
  return std::ranges::any_of(expectations, [](const Expectation& expected) {
    return expected.scope.empty() && expected.permitted == std::vector{Verdict::AC};
  });
}

bool Submission::bounds_limit_on(const std::string& case_name) const {
  return std::ranges::any_of(expectations, [&](const Expectation& expected) {
    return expected.is_lower_bound && expected.covers(case_name);
  });
}

}  // namespace judge
