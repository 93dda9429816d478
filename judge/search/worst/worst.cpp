#include "search/worst/worst.hpp"

#include <fmt/format.h>
#include <map>
#include <numeric>

#include "search/shape/conform.hpp"
#include "search/shape/invent.hpp"
#include "search/shrink/edits.hpp"

namespace judge {
namespace {

class WorstSearch {
 public:
  WorstSearch(OpenProblem& open, const WorkMeter& meter, const Shape& shape, const StressPlan& plan)
      : open_(open), context_(open.context()), meter_(meter), shape_(shape), plan_(plan) {}

  FoundWorst run(const InputTester& tester, const ProblemExamples& examples) {
    const Climbed climbed =
        climb(context_, meter_, tester, shape_, measure_starts(examples), plan_);
    if (!climbed.best && climbed.was_interrupted) throw Interrupted();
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
      context_.observer.note(fmt::format(
          "the search ended after {} of its {} classic patterns; give it more --seconds or --runs",
          climbed.runs, classic_inputs));
    }
    worst_.runs = climbed.runs;
    worst_.rejected = climbed.rejected;
    worst_.seconds = climbed.seconds;
    worst_.work = best.cost.work;
    worst_.is_new = best.is_new;
    const std::string input = instance_text(shape_, best.instance);
    if (climbed.was_interrupted) return {worst_, input, true};
    try {
      context_.observer.status("timing the worst input");
      worst_.result =
          best.cost.failure ? *best.cost.failure : meter_.run(worker(), Capture::of(input));
      if (costliest_) {
        worst_.case_ms =
            meter_.run(worker(), Capture::of(examples.cases[*costliest_].text())).usage.cpu_ms;
      }
      if (worst_.result.verdict != Verdict::RTE) explain(best);
    } catch (const Interrupted&) {
      return {worst_, input, true};
    }
    return {worst_, input};
  }

 private:
  Worker& worker() { return context_.workers.first(); }

  // The few costliest of the examples that have the shape.
  std::vector<CandidateRef> measure_starts(const ProblemExamples& examples) {
    constexpr std::size_t most_starts = 8;
    const std::size_t cases = examples.cases.size();
    const auto text_of = [&](std::size_t index) {
      return (index < cases ? examples.cases[index] : examples.generated[index - cases]).text();
    };
    std::vector<Cost> costs(cases + examples.generated.size());
    context_.workers.for_each(costs.size(), [&](Worker& each, std::size_t index) {
      context_.observer.status(
          fmt::format("measuring the examples: {} of {}", index + 1, costs.size()));
      costs[index] = meter_.measure(each, Capture::of(text_of(index)));
      return costs[index].failure && index < cases ? Next::stop : Next::go_on;
    });
    std::vector<std::size_t> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
      return std::pair(costs[index].failure.has_value(), costs[index].work);
    });
    if (const auto first =
            std::ranges::find_if(order, [&](std::size_t index) { return index < cases; });
        first != order.end()) {
      costliest_ = *first;
      worst_.costliest_case = open_.problem().cases[*first]->name;
      worst_.case_work = costs[*first].work;
    }
    std::vector<CandidateRef> starts;
    for (std::size_t rank = 0; rank < order.size() && starts.size() < most_starts; ++rank) {
      const std::string text = text_of(order[rank]);
      if (has_shape(shape_, text)) {
        starts.push_back(std::make_shared<Candidate>(Candidate{read_instance(shape_, text).value(),
                                                               costs[order[rank]], std::nullopt,
                                                               order[rank] >= cases}));
      }
    }
    return starts;
  }

  // Inputs of the same kind with half the counts: one cut down, and one made anew.
  std::vector<Instance> halves_of(const Instance& whole, std::optional<std::size_t> pattern,
                                  double scale) const {
    std::vector<Instance> halves{whole};
    halve(shape_, halves[0]);
    Random random(0);
    if (!conform(shape_, halves[0], random)) halves.clear();
    if (auto made = pattern ? invent_hard(shape_, plan_.seed, *pattern, scale) : std::nullopt) {
      halves.push_back(std::move(*made));
    }
    const std::size_t bytes = instance_text(shape_, whole).size();
    std::erase_if(halves, [&](const Instance& half) {
      const std::size_t own = instance_text(shape_, half).size();
      return own * 10 > bytes * 7 || own < 40;
    });
    return halves;
  }

  // The costlier of the halves. It has a failure if it cannot be measured.
  std::optional<Candidate> half_of(const Candidate& whole, double scale) {
    std::optional<Candidate> best;
    for (Instance& half : halves_of(whole.instance, whole.pattern, scale)) {
      const std::optional<Cost> cost =
          meter_.try_measure(worker(), Capture::of(instance_text(shape_, half)));
      if (!cost) return Candidate{std::move(half), {.failure = worst_.result}, whole.pattern};
      if (!best || cost->work > best->cost.work) {
        best = Candidate{std::move(half), *cost, whole.pattern};
      }
    }
    return best;
  }

  // An input that passes a limit cannot be counted, so smaller ones stand in for it.
  void explain(const Candidate& best) {
    constexpr int most_halvings = 4;
    context_.observer.status("measuring how the work grows");
    std::optional<Candidate> larger = best;
    double scale = 1;
    // Counting is slow enough that the first half would time out too.
    if (best.cost.failure && meter_.counts()) {
      const std::vector<Instance> halves = halves_of(best.instance, best.pattern, scale /= 2);
      if (!halves.empty()) larger->instance = halves.back();
    }
    for (int halvings = 0; larger && larger->cost.failure && halvings < most_halvings; ++halvings) {
      larger = half_of(*larger, scale /= 2);
    }
    if (!larger || larger->cost.failure) return;
    find_places(larger->cost);
    const std::optional<Candidate> smaller = half_of(*larger, scale / 2);
    if (!smaller || smaller->cost.failure) return;
    // A clock also counts the start of the program.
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
      if (share >= 0.02) shares[meter_.place_of(worker(), spot)] += share;
    }
    shares.erase("");
    for (const auto& [name, share] : shares) worst_.places.push_back({name, share});
    std::ranges::stable_sort(worst_.places, std::greater(), &WorstCase::Place::share);
    worst_.places.resize(std::min<std::size_t>(worst_.places.size(), 3));
  }

  OpenProblem& open_;
  Context& context_;
  const WorkMeter& meter_;
  const Shape& shape_;
  const StressPlan& plan_;
  WorstCase worst_{
      .result = {{Verdict::RAN}}, .limits = open_.limits(), .is_counted = meter_.counts()};
  std::optional<std::size_t> costliest_;
};

}  // namespace

FoundWorst find_worst(OpenProblem& open, const WorkMeter& meter, const InputTester& tester,
                      const Shape& shape, const ProblemExamples& examples, const StressPlan& plan) {
  return WorstSearch(open, meter, shape, plan).run(tester, examples);
}

}  // namespace judge
