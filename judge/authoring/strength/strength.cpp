#include "authoring/strength/strength.hpp"

#include <fmt/core.h>

#include <set>

#include "authoring/strength/admission.hpp"
#include "authoring/strength/mutant_judge.hpp"
#include "authoring/strength/new_inputs.hpp"
#include "authoring/strength/original.hpp"
#include "platform/interrupt.hpp"
#include "search/shrink/shrinker.hpp"
#include "workspace/new_cases/case_store.hpp"

namespace judge {
namespace {

constexpr double mistakes_a_second = 4;
constexpr std::size_t least_mistakes = 100;
constexpr std::size_t small_inputs_at_once = 16;
constexpr std::size_t mutants_at_once_on_large = 4;  // For each worker.
constexpr std::size_t most_unshrunk_cases = 10;
constexpr std::size_t longest_short_input = 256;

// Shares of the time. The kinds of work take turns, since any of them could use it all.
constexpr double share_of_a_turn = 1.0 / 16;
constexpr double share_for_building = 0.5;        // After this, building waits for all other work.
constexpr double share_for_shrinking = 1.0 / 80;  // Of each input.
constexpr double share_for_shrinking_large = 3 * share_for_shrinking;  // Of each over 1 MiB.
constexpr double least_seconds_for_shrinking = 0.5;

// The problem as the search sees it: the solution gives the answers, for the target group.
Problem answered_by(OpenProblem& open, const Submission& solution, const TargetGroup& target) {
  Problem problem = open.problem();
  problem.reference = solution.program;
  problem.settings = target.settings;
  problem.trusts_answers = true;
  problem.limits.cpu_seconds = open.limits().cpu_seconds;
  return problem;
}

class StrengthRun {
 public:
  StrengthRun(OpenProblem& open, const Verification& verification, const StrengthPlan& plan,
              const Original& original)
      : context_(open.context()),
        plan_(plan),
        deadline_(plan.seconds),
        target_(target_group_of(open.problem(), plan.save_folder, plan.cases)),
        open_(context_, answered_by(open, original.submission, target_)),
        tester_(open_, open.build({original.submission.source}).program.value()),
        builder_(
            open, original.submission.program,
            std::max(least_mistakes, static_cast<std::size_t>(mistakes_a_second * plan.seconds))),
        judge_(open_, builder_, results_that_count(open.problem(), target_.group, original.run)),
        inputs_(open_, tester_, target_.group, plan.survey),
        admission_(open, verification, target_),
        attacks_(builder_.size()),
        strength_{original.submission.name, builder_.source(),
                  open.problem().is_scored ? target_.group.name : ""} {}

  Strength run() {
    if (!inputs_.can_invent()) {
      context_.observer.note(
          "no new input is tried, since nothing says which are valid: add a validator, a "
          "generator, or bounds in the statement");
    }
    try {
      work();
    } catch (const OutOfTime&) {
      // The result says what is unfinished.
    } catch (const Interrupted&) {
      take_time_to_save();
      strength_.was_interrupted = true;
    }
    return result();
  }

 private:
  struct Attack {
    std::array<std::size_t, 2> passed{};  // How many of the small inputs, and of the large.
    const NewInput* failed_on = nullptr;  // Until that has been shrunk.
    std::optional<std::size_t> new_case;
    Verdict verdict = Verdict::AC;
  };

  // Shrinking sets a cut-off of its own, so each step needs a new one.
  CutOff until_the_end() { return {context_.workers, deadline_.remaining_seconds()}; }

  void work() {
    begin();
    const auto build = [&](const Deadline& turn) { return judge_.build_more(turn); };
    const auto run_cases = [&](const Deadline& turn) { return finish_cases(open_mutants(), turn); };
    const auto attack_small = [&](const Deadline& turn) { return attack(NewInputs::small, turn); };
    const auto attack_large = [&](const Deadline& turn) { return attack(NewInputs::large, turn); };
    for (bool is_busy = false, may_build = true; (is_busy || may_build) && !deadline_.passed();) {
      if (!is_busy || deadline_.elapsed_seconds() < share_for_building * plan_.seconds) {
        may_build = take_turn(1, build);
      }
      is_busy = take_turn(2, attack_small);
      is_busy = take_turn(4, run_cases) || is_busy;
      is_busy = take_turn(2, attack_large) || is_busy;
    }
    has_done_all_ = !deadline_.passed();
  }

  void begin() {
    const CutOff cut_off = until_the_end();
    builder_.precompile_headers();
    context_.observer.status("building the mutants");
    judge_.build_first();
    inputs_.make_for_bounds([&](const NewInput& made) {
      if (!plan_.save_folder.empty()) add_case("bound", made);
    });
    strength_.has_tried_bounds = true;
  }

  // Repeats the step while it says that there is more to do, and returns the last that it said.
  bool take_turn(double turns, const std::function<bool(const Deadline&)>& step) {
    const Deadline turn(
        std::min(turns * share_of_a_turn * plan_.seconds, deadline_.remaining_seconds()));
    while (!turn.passed()) {
      throw_if_interrupted();
      const CutOff cut_off = until_the_end();
      if (!step(turn)) return false;
    }
    return true;
  }

  void show_progress(std::string_view doing) const {
    context_.observer.status(fmt::format("{:.0f} of {} s: {}, {} not caught, {}; {}",
                                         deadline_.elapsed_seconds(), number_text(plan_.seconds),
                                         counted(built_, "mutant"), survivors_,
                                         counted(strength_.new_cases.size(), "new case"), doing));
  }

  // Those that neither a case nor a new case makes fail.
  std::vector<std::size_t> open_mutants() {
    const std::vector<std::size_t> survivors = judge_.survivors();
    built_ = judge_.built();
    survivors_ = survivors.size();
    return filtered(survivors, [&](std::size_t mutant) { return !attacks_[mutant].new_case; });
  }

  bool finish_cases(std::vector<std::size_t> mutants, const Deadline& turn) {
    std::erase_if(mutants, [&](std::size_t mutant) { return judge_.has_met_all_cases(mutant); });
    context_.workers.for_each_until(mutants.size(), [&](Worker& worker, std::size_t index) {
      show_progress("running the cases");
      judge_.run_cases(worker, mutants[index]);
      return turn.passed() ? Next::stop : Next::go_on;
    });
    return !mutants.empty();
  }

  bool fails_on(Worker& worker, std::size_t mutant, const NewInput& made) {
    const Capture input = Capture::of(made.input);
    const Capture answer = Capture::of(made.answer);
    const CaseRef test = make_case({fmt::format("new input {:x}", made.hash), input.path(),
                                    answer.path(), "", target_.settings});
    const std::optional<CaseResult> failure = judge_.failure_on(worker, mutant, test, made.ms);
    if (failure) attacks_[mutant].verdict = failure->verdict;
    return failure.has_value();
  }

  // Gives the mutants that are furthest behind their next few inputs. All share the same ones,
  // which saves making, validating and answering them for each.
  bool attack(NewInputs::Scale scale, const Deadline& turn) {
    const std::size_t at_once = scale == NewInputs::small ? small_inputs_at_once : 1;
    const std::deque<NewInput>& made = inputs_.made(scale);
    const auto passed_by = [&](std::size_t mutant) { return attacks_[mutant].passed.at(scale); };
    std::vector<std::size_t> mutants = open_mutants();
    // What a tiny input shows too would take long to shrink from a large one.
    std::erase_if(mutants, [&](std::size_t mutant) {
      return scale == NewInputs::large &&
             attacks_[mutant].passed[NewInputs::small] <
                 std::min(small_inputs_at_once, inputs_.made(NewInputs::small).size());
    });
    if (mutants.empty()) return false;
    const std::size_t least = passed_by(std::ranges::min(mutants, {}, passed_by));
    if (least == made.size()) return inputs_.make_more(scale);
    const std::size_t end = std::min(least + at_once, made.size());
    std::erase_if(mutants, [&](std::size_t mutant) { return passed_by(mutant) >= end; });
    if (scale == NewInputs::large) {
      mutants.resize(std::min(mutants.size(), mutants_at_once_on_large * context_.workers.size()));
    }
    context_.workers.for_each(mutants.size(), [&](Worker& worker, std::size_t index) {
      Attack& attack = attacks_[mutants[index]];
      for (std::size_t& next = attack.passed.at(scale);
           next < end && attack.failed_on == nullptr && !turn.passed(); ++next) {
        show_progress(fmt::format("trying {} input {}",
                                  scale == NewInputs::small ? "small" : "large", next + 1));
        if (fails_on(worker, mutants[index], made[next])) attack.failed_on = &made[next];
      }
    });
    settle_failures();
    return true;
  }

  // A mutant that a new input makes fail is a miss only if it passes every case.
  void settle_failures() {
    const auto failing = [&] {
      return filtered(open_mutants(),
                      [&](std::size_t mutant) { return attacks_[mutant].failed_on != nullptr; });
    };
    finish_cases(failing(), deadline_);
    for (std::vector<std::size_t> left; !deadline_.passed() && !(left = failing()).empty();) {
      const std::size_t mutant = std::ranges::min(
          left, {}, [&](std::size_t each) { return attacks_[each].failed_on->input.size(); });
      const std::optional<NewInput> small = shrunk(mutant, *attacks_[mutant].failed_on);
      std::erase(left, mutant);
      if (small) expose(mutant, *small, left);
      attacks_[mutant].failed_on = nullptr;
    }
  }

  // Nothing if the failure does not happen again. Each try of a time-out would take the whole
  // limit.
  std::optional<NewInput> shrunk(std::size_t mutant, const NewInput& made) {
    if (attacks_[mutant].verdict == Verdict::TLE && made.input.size() > longest_short_input) {
      return made;
    }
    const InputTester tester(open_, judge_.hurried(mutant, made.ms));
    Worker& worker = context_.workers.first();
    const std::optional<Counterexample> again =
        tester.try_input(worker, Capture::of(made.input), {}).counterexample;
    if (!again) return std::nullopt;
    const double share = made.input.size() > mib ? share_for_shrinking_large : share_for_shrinking;
    const Shrunk result =
        shrink_within_bounds(context_, tester, *again, inputs_.shape(),
                             std::min(std::max(least_seconds_for_shrinking, share * plan_.seconds),
                                      deadline_.remaining_seconds()));
    if (result.end == Shrunk::End::interrupted) throw Interrupted();
    if (result.end == Shrunk::End::out_of_time &&
        result.smallest.input.size() > longest_short_input) {
      context_.observer.note(
          "a long input is not fully shrunk; more --seconds may make it shorter");
    }
    return inputs_.answered(worker, result.smallest.input).value_or(made);
  }

  // One new case often exposes several of the mutants that are waiting for one.
  void expose(std::size_t mutant, const NewInput& made, const std::vector<std::size_t>& others) {
    const CutOff cut_off(context_.workers, deadline_, tester_.limits());
    const std::size_t number = attacks_[mutant].new_case.emplace(add_case("mistake", made));
    // A shrunk input is all zeros and ones, and catches little but the mistake that it was shrunk
    // for.
    const NewInput& found = *attacks_[mutant].failed_on;
    if (!plan_.save_folder.empty() && count_cases("unshrunk") < most_unshrunk_cases &&
        found.input.size() <= NewInputs::most_small_bytes) {
      add_case("unshrunk", found);
    }
    context_.workers.for_each(others.size(), [&](Worker& worker, std::size_t index) {
      Attack& attack = attacks_[others[index]];
      if (deadline_.passed() || attack.failed_on->input.size() < made.input.size()) return;
      if (fails_on(worker, others[index], made)) attack.new_case = number;
    });
  }

  std::size_t count_cases(std::string_view kind) const {
    return std::ranges::count(strength_.new_cases, kind, &MissingCase::kind);
  }

  std::size_t add_case(std::string_view kind, const NewInput& made) {
    std::vector<MissingCase>& cases = strength_.new_cases;
    const auto known = std::ranges::find(cases, made.input, &MissingCase::input);
    if (known != cases.end()) return known - cases.begin();
    MissingCase added{fmt::format("{}-{}", kind, count_cases(kind) + 1), made.input, made.answer,
                      made.bound};
    show_progress("judging the submissions on a new case");
    added.objection = admission_.objection_to(added);
    cases.push_back(std::move(added));
    return cases.size() - 1;
  }

  // Nothing is called harmless before it has met some small inputs, and those at the bounds.
  bool is_cut_short(const Attack& attack) const {
    const auto& [small, large] = attack.passed;
    return attack.failed_on != nullptr ||
           (inputs_.can_invent() && !has_done_all_ &&
            (small < small_inputs_at_once ||
             large < std::max<std::size_t>(inputs_.made_for_bounds(), 1)));
  }

  Strength result() {
    std::set<std::size_t> passed;
    for (std::size_t index = 0; index < builder_.size(); ++index) {
      std::optional<Mutant> mutant = judge_.result(index);
      if (!mutant) continue;
      const Attack& attack = attacks_[index];
      if (attack.new_case) {
        mutant->fate = Mutant::Fate::missed;
        mutant->failed_on = strength_.new_cases[*attack.new_case].name;
        mutant->verdict = attack.verdict;
      } else if (mutant->fate == Mutant::Fate::unexposed && is_cut_short(attack)) {
        mutant->fate = Mutant::Fate::unsearched;
      } else if (mutant->fate == Mutant::Fate::unexposed) {
        passed.insert(attack.passed[0] + attack.passed[1]);
      }
      strength_.mutants.push_back(std::move(*mutant));
    }
    std::ranges::stable_sort(strength_.mutants, {}, &Mutant::line);
    strength_.untried = builder_.left_out() + judge_.unbuilt();
    strength_.inputs = passed.empty() ? 0 : *passed.begin();
    strength_.seconds = deadline_.elapsed_seconds();
    return std::move(strength_);
  }

  Context& context_;
  const StrengthPlan& plan_;
  Deadline deadline_;
  TargetGroup target_;
  OpenProblem open_;  // With the solution for its reference.
  InputTester tester_;
  MutantBuilder builder_;
  MutantJudge judge_;
  NewInputs inputs_;
  Admission admission_;
  std::vector<Attack> attacks_;  // By mutant.
  Strength strength_;
  bool has_done_all_ = false;
  std::size_t built_ = 0;  // These two are for the progress line.
  std::size_t survivors_ = 0;
};

}  // namespace

void require_folder_for_cases(const Problem& problem, const fs::path& folder) {
  require_cases_to_count(problem, folder);
  require_save_folder(folder);
}

Strength measure_strength(OpenProblem& open, const Verification& verification,
                          const StrengthPlan& plan) {
  if (open.problem().is_heuristic()) {
    throw Error("--strength needs right and wrong outputs, and {} only has scores",
                open.problem().name);
  }
  const Original original = choose_original(open, verification);
  if (!open.context().toolchain.sandboxes_mutants()) {
    open.context().observer.note("the mutants run without the sandbox");
  }
  Strength strength = StrengthRun(open, verification, plan, original).run();
  if (!plan.save_folder.empty()) save_new_cases(open.context(), plan.save_folder, strength);
  return strength;
}

}  // namespace judge
