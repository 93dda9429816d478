#include "authoring/strength/mutant_judge.hpp"

#include <numeric>

#include "judging/selection.hpp"

namespace judge {
namespace {

constexpr double start_ms = 2;  // What any run costs.
// Enough for a first look at a new mutant, in which most are caught.
constexpr double first_look_ms = 60;

// Many mutants loop for ever, and waiting out the time limit for each would take all the time.
constexpr double least_patience_ms = 100;
constexpr double slowdown_of_a_loop = 25;
constexpr std::uintmax_t most_bytes_for_a_loop = 4096;

}  // namespace

MutantJudge::MutantJudge(OpenProblem& open, const MutantBuilder& builder, const RunResult& run)
    : open_(open),
      builder_(builder),
      cases_(run.cases),
      states_(builder.size()),
      catches_(cases_.size()) {
  for (std::size_t mutant = 0; mutant < states_.size(); ++mutant) {
    states_[mutant].unmet.resize(cases_.size());
    std::iota(states_[mutant].unmet.begin(), states_[mutant].unmet.end(), 0);
    if (!builder.has_switch(mutant)) waiting_.push_back(mutant);
  }
}

// Otherwise every mutant would seem caught.
bool MutantJudge::passes_first_cases(Worker& worker, const Program& unchanged) const {
  std::vector<CaseRef> cases = simplest_first(mapped(cases_, &CaseResult::test));
  cases.resize(std::min<std::size_t>(cases.size(), 2));
  return std::ranges::none_of(cases, [&](const CaseRef& test) {
    return is_failure(open_.case_judge().judge(worker, unchanged, test, no_evidence).verdict);
  });
}

void MutantJudge::require_copy_to_pass(Worker& worker) const {
  const Build copy = builder_.build_unchanged();
  if (copy.program && passes_first_cases(worker, *copy.program)) return;
  throw Error(
      "a copy of the solution fails in the sandbox or in another folder, so its mutants would show "
      "nothing{}",
      preceded(":\n", shortened(copy.errors, 1000)));
}

void MutantJudge::build_first() {
  WorkerPool& workers = open_.context().workers;
  std::optional<MutantBuilder::Switched> switched;
  std::atomic<bool> is_building = true;
  workers.for_each(workers.size(), [&](Worker& worker, std::size_t index) {
    if (index > 0) return build_while([&] { return is_building.load(); }, worker);
    switched = builder_.build_switched();
    is_building = false;
  });
  if (switched && !passes_first_cases(workers.first(), switched->making({}))) switched.reset();
  if (!switched) require_copy_to_pass(workers.first());
  std::vector<std::size_t> fresh;
  for (std::size_t mutant = 0; mutant < states_.size(); ++mutant) {
    if (!builder_.has_switch(mutant)) continue;
    State& state = states_[mutant];
    state.is_switched = switched && switched->mistakes[mutant].switched;
    if (state.is_switched) {
      state.program = switched.value().making(mutant);
      fresh.push_back(mutant);
    } else {
      waiting_.push_back(mutant);
    }
  }
  workers.for_each(fresh.size(), [&](Worker& worker, std::size_t index) {
    open_.context().observer.status(
        fmt::format("running mutant {} of {}", index + 1, fresh.size()));
    run_cases(worker, fresh[index], first_look_ms);
  });
}

void MutantJudge::build_while(const std::function<bool()>& has_time, Worker& worker) {
  for (std::unique_lock lock(mutex_); !waiting_.empty() && has_time(); lock.lock()) {
    const std::size_t mutant = waiting_.front();
    waiting_.pop_front();
    open_.context().observer.status(fmt::format("building mutants, {} to go", waiting_.size() + 1));
    lock.unlock();
    states_[mutant].program = builder_.build_alone(mutant);
    if (states_[mutant].program) {
      run_cases(worker, mutant, first_look_ms);
    } else {
      ++uncompilable_;
    }
  }
}

bool MutantJudge::build_more(const Deadline& deadline) {
  WorkerPool& workers = open_.context().workers;
  workers.for_each(workers.size(), [&](Worker& worker, std::size_t) {
    build_while([&] { return !deadline.passed(); }, worker);
  });
  return !waiting_.empty();
}

// The case that has caught most for its cost goes first.
void MutantJudge::run_cases(Worker& worker, std::size_t mutant, double most_ms) {
  State& state = states_[mutant];
  const auto cost_of = [&](std::size_t test) { return start_ms + cases_[test].usage.cpu_ms; };
  std::unique_lock lock(mutex_);
  std::ranges::stable_sort(state.unmet, {}, [&](std::size_t test) {
    return static_cast<double>(1 + catches_[test]) / cost_of(test);
  });
  lock.unlock();
  while (!state.unmet.empty() && !state.failure && most_ms > 0) {
    const std::size_t test = state.unmet.back();
    CaseResult result = judge(worker, mutant, cases_[test].test, cases_[test].usage.cpu_ms);
    state.unmet.pop_back();
    most_ms -= cost_of(test);
    if (!is_failure(result.verdict)) continue;
    state.failure = std::move(result);
    lock.lock();
    ++catches_[test];
  }
}

Program MutantJudge::hurried(std::size_t mutant, double solution_ms) const {
  Program program = states_[mutant].program.value();
  program.most_seconds = (least_patience_ms + slowdown_of_a_loop * solution_ms) / 1000;
  return program;
}

// On a large input a mutant may only be slow. Then the real limit decides, and the real mutant,
// since the switches cost time too.
CaseResult MutantJudge::judge(Worker& worker, std::size_t mutant, const CaseRef& test,
                              double solution_ms) {
  const CaseJudge& case_judge = open_.case_judge();
  CaseResult result = case_judge.judge(worker, hurried(mutant, solution_ms), test, no_evidence);
  if (result.verdict != Verdict::TLE || fs::file_size(test->input) <= most_bytes_for_a_loop) {
    return result;
  }
  State& state = states_[mutant];
  if (std::exchange(state.is_switched, false)) {
    state.program = builder_.build_alone(mutant).value_or(state.program.value());
  }
  return case_judge.judge(worker, state.program.value(), test, no_evidence);
}

std::vector<std::size_t> MutantJudge::survivors() const {
  std::vector<std::size_t> living;
  for (std::size_t mutant = 0; mutant < states_.size(); ++mutant) {
    if (states_[mutant].program && !states_[mutant].failure) living.push_back(mutant);
  }
  return living;
}

std::size_t MutantJudge::built() const {
  return std::ranges::count_if(states_,
                               [](const State& state) { return state.program.has_value(); });
}

std::optional<Mutant> MutantJudge::result(std::size_t mutant) const {
  const State& state = states_[mutant];
  if (!state.program) return std::nullopt;
  Mutant described = builder_.describe(mutant);
  if (state.unmet.empty()) described.fate = Mutant::Fate::unexposed;
  if (state.failure) {
    described.fate = Mutant::Fate::caught;
    described.failed_on = state.failure->test->name;
    described.verdict = state.failure->verdict;
  }
  return described;
}

}  // namespace judge
