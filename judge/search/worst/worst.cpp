#include "search/worst/worst.hpp"

#include <fmt/format.h>
#include <array>
#include <map>

#include "base/deadline.hpp"
#include "search/shrink/edits.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

struct Measured {
  const Example* example = nullptr;
  Cost cost;
};

class WorstSearch {
 public:
  WorstSearch(OpenProblem& open, WorkMeter& meter, const Shape& shape, const StressPlan& plan)
      : open_(open), context_(open.context()), meter_(meter), shape_(shape), plan_(plan) {}

  FoundWorst run(const InputTester& tester, const Examples& examples) {
    Climbed climbed = search(tester, examples);
    if (climbed.best && !climbed.was_interrupted) confirm(tester, climbed.best);
    if (!climbed.best && climbed.was_interrupted) throw Interrupted();
    if (!climbed.best && climbed.runs == 0 && climbed.rejected == 0) {
      throw Error("no run ended in time; give it more --seconds");
    }
    if (!climbed.best) {
      throw Error(climbed.rejected > 0
                      ? "the validator rejects every input of the shape"
                      : "no input has the shape: its ranges and traits do not go together");
    }
    const Candidate& best = *climbed.best;
    if (best.cost.work == 0 && !best.cost.failure) {
      throw Error("no work was counted; does the solution end with _exit or quick_exit?");
    }
    if (climbed.runs < classic_inputs && !best.cost.failure && !climbed.was_interrupted) {
      context_.observer.note(
          "the search ended after {} of its {} classic patterns; give it more --seconds or --runs",
          climbed.runs, classic_inputs);
    }
    worst_.runs = climbed.runs;
    worst_.rejected = climbed.rejected;
    worst_.seconds = deadline_.elapsed_seconds();
    worst_.is_counted = meter_.counts();
    worst_.work = best.cost.work;
    worst_.is_new = best.is_new;
    worst_.costliest_case = costliest_ ? costliest_->example->case_name : "";
    worst_.case_work = costliest_ ? costliest_->cost.work : 0;
    const std::string input = instance_text(shape_, best.instance);
    if (climbed.was_interrupted) return {worst_, input, true};
    try {
      context_.observer.status("timing the worst input");
      worst_.result = timed(best.cost, input);
      if (costliest_) {
        worst_.case_ms = timed(costliest_->cost, costliest_->example->text).usage.cpu_ms;
      }
      if (worst_.result.verdict != Verdict::RTE) explain(best);
    } catch (const OutOfTime&) {
      context_.observer.note("no time was left to measure how the work grows");
    } catch (const Interrupted&) {
      take_time_to_save();
      return {worst_, input, true};
    }
    return {worst_, input};
  }

 private:
  Worker& worker() { return context_.workers.first(); }

  Climbed search(const InputTester& tester, const Examples& examples) {
    const CutOff cut_off(context_.workers, deadline_, worst_.limits);
    const auto climb_from_examples = [&] {
      const std::vector<CandidateRef> starts = starts_among(examples);
      return climb(context_, meter_, tester, shape_, starts,
                   {plan_.seed, plan_.runs, deadline_.remaining_seconds()});
    };
    try {
      return climb_from_examples();
    } catch (const TooSlowToCount&) {
      context_.observer.note("counting takes too long on such inputs, so it goes by CPU time");
      meter_.count_if_possible(false);
      return climb_from_examples();
    }
  }

  // What is reported comes from fresh runs.
  void confirm(const InputTester& tester, CandidateRef& best) try {
    const auto measure_again = [&](Cost& cost, const Capture& input) {
      if (cost.failure || !may_be_of_fork(cost.usage)) return;
      cost = meter_.measure(worker(), input);
    };
    Candidate again = *best;
    const Capture input = Capture::of(instance_text(shape_, again.instance));
    if (const auto objection = again.is_new ? tester.objection(worker(), input) : std::nullopt) {
      throw Error("the validator first accepted the worst input, but now " + *objection);
    }
    measure_again(again.cost, input);
    if (costliest_) measure_again(costliest_->cost, Capture::of(costliest_->example->text));
    best = std::make_shared<Candidate>(std::move(again));
  } catch (const TooSlowToCount&) {
    // The machine has become busy, and the count of the search stands.
  }

  // Measures as many as fit into half of the time, and sorts them by cost.
  std::vector<Measured> measure_examples(const Examples& examples) {
    std::vector<Measured> measured(examples.size());
    const Deadline share(std::max(deadline_.remaining_seconds() / 2, 1.0));
    try {
      context_.workers.for_each_until(examples.size(), [&](Worker& each, std::size_t index) {
        context_.observer.status(
            fmt::format("measuring the examples: {} of {}", index + 1, examples.size()));
        measured[index] = {&examples[index],
                           meter_.measure_forked(each, Capture::of(examples[index].text))};
        return measured[index].cost.failure || share.passed() ? Next::stop : Next::go_on;
      });
    } catch (const OutOfTime&) {
      // Those that ended will do.
    }
    std::erase_if(measured, [](const Measured& each) { return each.example == nullptr; });
    if (measured.size() < examples.size() && share.passed()) {
      context_.observer.note("the time sufficed to measure the largest {} of the {}",
                             measured.size(), counted(examples.size(), "example"));
    }
    std::ranges::stable_sort(measured, std::greater(), [](const Measured& each) {
      return std::pair(each.cost.failure.has_value(), each.cost.work);
    });
    return measured;
  }

  // The few costliest of the examples that have the shape.
  std::vector<CandidateRef> starts_among(const Examples& examples) {
    constexpr std::size_t most_starts = 8;
    costliest_.reset();
    std::vector<CandidateRef> starts;
    for (const Measured& measured : measure_examples(examples)) {
      const auto& [text, name] = *measured.example;
      if (!name.empty() && !costliest_) costliest_ = measured;
      if (starts.size() == most_starts || !check(shape_, text).empty()) continue;
      starts.push_back(std::make_shared<Candidate>(Candidate{
          read_instance(shape_, text).value(), measured.cost, std::nullopt, name.empty()}));
    }
    return starts;
  }

  // Times the ordinary build. A long run that the search has already timed is not made again.
  CaseResult timed(const Cost& cost, const std::string& input) {
    constexpr double long_ms = 200;
    if (cost.failure) return *cost.failure;
    if (!meter_.counts() && cost.work > long_ms) return {{Verdict::RAN}, nullptr, cost.usage};
    return meter_.run(worker(), Capture::of(input));
  }

  // The costlier of two inputs of the same kind with half the counts: one cut down, and one made
  // anew. It has a failure if it cannot be measured.
  std::optional<Candidate> half_of(const Candidate& whole, double scale, double seconds) {
    std::array<std::optional<Instance>, 2> halves{
        cut_down(shape_, whole.instance, [](Value count) { return (count + 1) / 2; })};
    if (whole.pattern) halves[1] = invent_hard(shape_, plan_.seed, *whole.pattern, scale);
    const std::size_t bytes = instance_text(shape_, whole.instance).size();
    std::optional<Candidate> best;
    for (std::optional<Instance>& half : halves) {
      if (!half) continue;
      const std::string text = instance_text(shape_, *half);
      if (text.size() * 10 > bytes * 7 || text.size() < 40) continue;
      const std::optional<Cost> cost = meter_.try_measure(worker(), Capture::of(text), seconds);
      if (!cost) return Candidate{std::move(*half), {.failure = worst_.result}, whole.pattern};
      if (!best || cost->work > best->cost.work) {
        best = Candidate{std::move(*half), *cost, whole.pattern};
      }
    }
    return best;
  }

  // An input that passes a limit cannot be counted, so smaller ones stand in for it.
  void explain(const Candidate& best) {
    constexpr int most_halvings = 9;
    constexpr double quick_count_seconds = 0.3;
    context_.observer.status("measuring how the work grows");
    const double limit = worst_.limits.cpu_seconds;
    const CutOff cut_off(
        context_.workers,
        std::max(plan_.seconds + 3 * limit - deadline_.elapsed_seconds(), 0.0) + 2);
    std::optional<Candidate> larger = best;
    meter_.count_if_possible(true);
    if (meter_.counts() && !worst_.is_counted) larger->cost.failure = worst_.result;
    double scale = 1;
    for (int halvings = 0; larger && larger->cost.failure && halvings < most_halvings; ++halvings) {
      larger = half_of(*larger, scale /= 2, std::min(limit, quick_count_seconds));
    }
    if (!larger || larger->cost.failure) return;
    find_places(larger->cost);
    const std::optional<Candidate> smaller = half_of(*larger, scale / 2, limit);
    if (!smaller || smaller->cost.failure) return;
    // CPU time includes the program's start, which does not grow, so that is taken off.
    const std::optional<Instance> least =
        meter_.counts() ? std::nullopt : invent_small(shape_, 1, 1);
    const double fixed =
        least ? meter_.measure(worker(), Capture::of(instance_text(shape_, *least))).work : 0;
    if (smaller->cost.work > 1.5 * fixed) {
      worst_.exponent =
          std::log2(std::max(larger->cost.work - fixed, 1.0) / (smaller->cost.work - fixed));
    }
  }

  void find_places(const Cost& cost) {
    std::map<std::string, double> shares;
    for (const Spot& spot : cost.spots) {
      const double share = static_cast<double>(spot.count) / cost.work;
      if (share >= 0.02) shares[meter_.place_of(spot)] += share;
    }
    shares.erase("");
    for (const auto& [name, share] : shares) worst_.places.push_back({name, share});
    std::ranges::stable_sort(worst_.places, std::greater(), &WorstCase::Place::share);
    worst_.places.resize(std::min<std::size_t>(worst_.places.size(), 3));
  }

  OpenProblem& open_;
  Context& context_;
  WorkMeter& meter_;
  const Shape& shape_;
  const StressPlan& plan_;
  Deadline deadline_{plan_.seconds};
  WorstCase worst_{.result = {{Verdict::RAN}}, .limits = open_.limits()};
  std::optional<Measured> costliest_;  // Of the cases.
};

// The search looks only at the cost, so this judges the output on the input that it has found.
void rule_on_worst(Context& context, const InputTester& tester, FoundWorst& found,
                   double answer_seconds) try {
  if (found.was_interrupted) return;
  Worker& worker = context.workers.first();
  const Capture input = Capture::of(found.input);
  try {
    const CutOff cut_off(context.workers, answer_seconds);
    const Helper::Product answer = tester.answer_to(worker, input);
    if (answer.failure) throw Error(*answer.failure);
    if (tester.has_reference()) found.answer = answer.output.text();
  } catch (const Error& failure) {
    context.observer.note(failure.what());
  } catch (const OutOfTime&) {
    context.observer.note("the reference did not answer the worst input in time");
  }
  if (is_failure(found.worst.result.verdict) || !tester.checks_output()) return;
  // A checker behind an interactor would reject even a right solution for want of the answer.
  if (!found.answer && tester.is_interactive() && tester.needs_answers()) return;
  const Capture expected = Capture::of(found.answer.value_or(""));
  const CaseResult result = tester.judge(worker, input, found.answer ? &expected : nullptr);
  if (result.verdict == Verdict::WA || result.verdict == Verdict::JE) {
    static_cast<Ruling&>(found.worst.result) = result;
  }
} catch (const Interrupted&) {
  take_time_to_save();  // The input is still worth keeping.
}

}  // namespace

Examples examples_for_worst(OpenProblem& open, StressPlan& plan) {
  const Deadline deadline(plan.seconds);
  Examples examples = examples_of(open, plan.seconds / 2 + open.limits().cpu_seconds);
  if (!examples.empty() && examples.back().case_name.empty()) {
    plan.seconds = deadline.remaining_seconds();
  }
  std::ranges::stable_sort(examples, std::greater(),
                           [](const Example& each) { return each.text.size(); });
  return examples;
}

FoundWorst find_worst(OpenProblem& open, WorkMeter& meter, const InputTester& tester,
                      const Shape& shape, const Examples& examples, const StressPlan& plan,
                      const fs::path& chosen_folder) {
  const Deadline deadline(plan.seconds);
  FoundWorst found = WorstSearch(open, meter, shape, plan).run(tester, examples);
  rule_on_worst(open.context(), tester, found,
                deadline.remaining_seconds() + open.limits().cpu_seconds + 1);
  if (found.worst.is_new || !chosen_folder.empty()) {
    found.find = keep_find(open, chosen_folder, "worst-", found.input, found.answer,
                           found.worst.is_new && tester.rests_on_guess(shape),
                           !found.answer && tester.needs_answers());
  }
  return found;
}

}  // namespace judge
