#include "engine/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_set>

#include "core/deadline.hpp"
#include "engine/timeouts.hpp"

namespace judge {
namespace {

constexpr std::size_t largest_size = 100;

// Small inputs come first, for they make the best counterexamples: the first climb lingers on
// them, and is cut to fit a short hunt. After it the sizes go round.
std::size_t size_of_run(std::size_t run, std::size_t runs) {
  const std::size_t climb = std::min<std::size_t>(runs, 200);
  if (run >= climb) return 1 + run % largest_size;
  return 1 + (largest_size - 1) * run * run / std::max<std::size_t>((climb - 1) * (climb - 1), 1);
}

class Hunter {
 public:
  Hunter(Workshop& workshop, const Prober& prober, const Helper& generator, const HuntPlan& plan)
      : workshop_(workshop),
        prober_(prober),
        generator_(generator),
        plan_(plan),
        deadline_(plan.seconds),
        confirmer_({workshop.crew.size() > 1, prober.is_interactive(), true}) {}

  Hunt run() {
    std::map<std::size_t, Catch> catches;
    workshop_.crew.for_each(plan_.runs, [&](Worker& worker, std::size_t run) {
      std::optional<Catch> caught = try_run(worker, run);
      const std::scoped_lock lock(mutex_);
      runs_ = std::max(runs_, run + 1);
      workshop_.observer.status(
          fmt::format("{} runs, {:.0f} a second", runs_,
                      static_cast<double>(runs_) / deadline_.elapsed_seconds()));
      warn_if_repetitive(500);
      if (caught) catches.emplace(run, std::move(*caught));
      return catches.empty() && !deadline_.passed() ? Next::go_on : Next::stop;
    });
    if (catches.empty()) {
      warn_if_repetitive(10);
      return {runs_, deadline_.elapsed_seconds()};
    }
    auto& [run, caught] = *catches.begin();
    if (!caught.helper_failure) find_other_cause(caught);
    return {run + 1, deadline_.elapsed_seconds(), std::move(caught)};
  }

 private:
  std::optional<Catch> try_run(Worker& worker, std::size_t run) {
    const Words arguments{std::to_string(plan_.seed + run),
                          std::to_string(size_of_run(run, plan_.runs))};
    std::optional<Helper::Product> made;
    Prober::Probe probe;
    confirmer_.judge([&] {
      if (!made) remember(made.emplace(generator_.run(worker, arguments)).output);
      if (!made->failure) probe = prober_.probe(worker, made->output, {true, false});
      return probe.counterexample ? probe.counterexample->result : CaseResult();
    });
    if (const auto failure = made->failure ? made->failure : probe.reference_failure) {
      return Catch{arguments, {made->output.text()}, failure};
    }
    if (!probe.counterexample) return std::nullopt;
    return Catch{arguments, std::move(*probe.counterexample)};
  }

  // Only a failing input is validated, since a fourth program in every run would slow the search.
  void find_other_cause(Catch& caught) {
    Worker& worker = workshop_.crew.first();
    caught.example.input = prober_.text_as_given(Capture::of(caught.example.input).path());
    const Capture input = Capture::of(caught.example.input);
    if (const auto objection = prober_.objection(worker, input)) {
      caught.helper_failure = "the generator made an invalid input: " + *objection;
    } else if (caught.example.result.verdict == Verdict::JE) {
      caught.helper_failure = caught.example.result.message;
    }
  }

  void remember(const Capture& input) {
    constexpr std::size_t sample_size = 2000;
    const std::size_t hash = std::hash<std::string>()(input.abridged());
    const std::scoped_lock lock(mutex_);
    if (sampled_ == sample_size) return;
    ++sampled_;
    distinct_.insert(hash);
  }

  void warn_if_repetitive(std::size_t after_runs) {
    if (warned_ || sampled_ < after_runs || distinct_.size() * 4 > sampled_) return;
    warned_ = true;
    workshop_.observer.note(
        fmt::format("the generator keeps repeating itself: only {} of its first {} inputs differ; "
                    "is it seeded from its first argument?",
                    distinct_.size(), sampled_));
  }

  Workshop& workshop_;
  const Prober& prober_;
  const Helper& generator_;
  const HuntPlan& plan_;
  Deadline deadline_;
  TimeoutConfirmer confirmer_;
  std::mutex mutex_;
  std::size_t runs_ = 0;
  std::size_t sampled_ = 0;
  std::unordered_set<std::size_t> distinct_;
  bool warned_ = false;
};

}  // namespace

Hunt hunt(Workshop& workshop, const Prober& prober, const Helper& generator, const HuntPlan& plan) {
  return Hunter(workshop, prober, generator, plan).run();
}

}  // namespace judge
