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

MutantJudge::MutantJudge(OpenProblem& open, const MutantBuilder& builder,
                         std::vector<CaseResult> cases)
    : open_(open),
      builder_(builder),
      cases_(std::move(cases)),
      states_(builder.size()),
      catches_(cases_.size()) {
  for (std::size_t mutant = 0; mutant < states_.size(); ++mutant) {
    states_[mutant].unmet.resize(cases_.size());
    std::iota(states_[mutant].unmet.begin(), states_[mutant].unmet.end(), 0);
    if (!builder.has_switch(mutant)) waiting_.push_back(mutant);
  }
}

CaseResult MutantJudge::judge(Worker& worker, const Program& program, const CaseRef& test) const {
  return open_.case_judge().judge(worker, program, test, no_evidence);
}

bool MutantJudge::passes(Worker& worker, Control& control, const CaseRef& test) {
  std::unique_lock lock(mutex_);
  if (!control.has_passed.contains(test->name)) {
    lock.unlock();
    const std::optional<Program>& program = control.build.program;
    const bool has_passed = program && !is_failure(judge(worker, *program, test).verdict);
    lock.lock();
    control.has_passed[test->name] = has_passed;
  }
  return control.has_passed.at(test->name);
}

MutantJudge::Control& MutantJudge::plain_copy() {
  std::call_once(is_copy_built_, [&] { plain_copy_.build = builder_.build_unchanged(); });
  return plain_copy_;
}

void MutantJudge::build_first() {
  WorkerPool& workers = open_.context().workers;
  std::optional<MutantBuilder::Switched> switched;
  std::atomic<bool> is_building = true;
  workers.for_each(workers.size(), [&](Worker&, std::size_t index) {
    if (index == 0) {
      switched = builder_.build_switched();
      is_building = false;
    }
    while (is_building && build_next()) {
    }
  });
  const CaseRef simplest = simplest_first(mapped(cases_, &CaseResult::test)).at(0);
  if (switched) switched_off_.build.program = switched->making({});
  if (!passes(workers.first(), switched_off_, simplest)) switched.reset();
  if (!switched && !passes(workers.first(), plain_copy(), simplest)) {
    throw Error(
        "a copy of the solution fails in the sandbox or in another folder, so its mutants "
        "would show nothing{}",
        preceded(":\n", shortened(plain_copy_.build.errors, 1000)));
  }
  for (std::size_t mutant = 0; mutant < states_.size(); ++mutant) {
    if (!builder_.has_switch(mutant)) continue;
    State& state = states_[mutant];
    state.is_switched = switched && switched->mistakes[mutant].switched;
    if (state.is_switched) {
      state.program = switched.value().making(mutant);
    } else {
      waiting_.push_back(mutant);
    }
  }
  const std::vector<std::size_t> fresh = survivors();
  workers.for_each(fresh.size(), [&](Worker& worker, std::size_t index) {
    open_.context().observer.status(
        fmt::format("running mutant {} of {}", index + 1, fresh.size()));
    run_cases(worker, fresh[index], first_look_ms);
  });
}

std::optional<std::size_t> MutantJudge::build_next() {
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return std::nullopt;
  const std::size_t mutant = waiting_.front();
  open_.context().observer.status(fmt::format("building mutants, {} to go", waiting_.size()));
  waiting_.pop_front();
  lock.unlock();
  states_[mutant].program = builder_.build_alone(mutant);
  if (!states_[mutant].program) ++uncompilable_;
  return mutant;
}

bool MutantJudge::build_more(const Deadline& deadline) {
  WorkerPool& workers = open_.context().workers;
  workers.for_each(workers.size(), [&](Worker& worker, std::size_t) {
    for (std::optional<std::size_t> mutant; !deadline.passed() && (mutant = build_next());) {
      if (states_[*mutant].program) run_cases(worker, *mutant, first_look_ms);
    }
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
    state.failure = failure_on(worker, mutant, cases_[test].test, cases_[test].usage.cpu_ms);
    state.unmet.pop_back();
    most_ms -= cost_of(test);
    if (!state.failure) continue;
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
std::optional<CaseResult> MutantJudge::failure_on(Worker& worker, std::size_t mutant,
                                                  const CaseRef& test, double solution_ms) {
  State& state = states_[mutant];
  const auto attempt = [&] { return judge(worker, hurried(mutant, solution_ms), test); };
  const auto fails = [](const CaseResult& result) {
    return is_failure(result.verdict) && result.stop == Stop::none;
  };
  // Most fail on their first case, and would be run twice there.
  CaseResult result =
      state.unmet.size() == cases_.size() ? attempt() : worker.screened(attempt, fails);
  if (!is_failure(result.verdict)) return std::nullopt;
  const bool may_be_slow =
      result.verdict == Verdict::TLE && fs::file_size(test->input) > most_bytes_for_a_loop;
  const bool is_own_failure = !may_be_slow && passes(worker, switched_off_, test);
  if (may_be_slow || (state.is_switched && !is_own_failure)) {
    if (std::exchange(state.is_switched, false)) {
      state.program = builder_.build_alone(mutant).value_or(state.program.value());
    }
    result = judge(worker, state.program.value(), test);
    if (!is_failure(result.verdict)) return std::nullopt;
  }
  Observer& observer = open_.context().observer;
  if (result.verdict == Verdict::JE) {
    std::call_once(is_judge_error_noted_, [&] {
      observer.note("a mutant does not count as caught by a JE{}",
                    preceded(", such as: ", shortened(result.message, 200)));
    });
    return std::nullopt;
  }
  if (is_own_failure || passes(worker, plain_copy(), test)) return result;
  std::call_once(is_copy_failure_noted_, [&] {
    observer.note(
        "a copy of the solution fails on {} in the sandbox or in another folder, and "
        "no such case counts as catching a mutant",
        test->name);
  });
  return std::nullopt;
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
