#include <unordered_set>

#include "search/size_schedule.hpp"
#include "search/stress_run.hpp"

namespace judge {
namespace {

class GeneratorStress : public StressRun {
 public:
  using StressRun::StressRun;

  StressResult run(const std::vector<StressGenerator>& generators) {
    Stage stage;
    search(stage, plan_.runs, 1, [&](Worker& worker, std::size_t run) {
      return try_generated(worker, generators[run % generators.size()], run);
    });
    if (failure_) return failed();
    if (sample_.size() < sample_size) warn_if_repetitive();
    StressResult result = all_clear(stage.finished(), stage.unfinished);
    result.is_partial |= is_repetitive_;
    result.reached = "inputs of up to " + counted(largest_bytes_, "byte");
    return result;
  }

 private:
  std::optional<StressFailure> try_generated(Worker& worker, const StressGenerator& generator,
                                             std::size_t run) {
    const Words arguments = generator.call.arguments_for(plan_.seed + run, sizes_.size_of(run));
    std::string call = generator.call.generator.source.stem();
    for (const std::string& word : arguments) call += ' ' + shell_quote(word);
    std::optional<Helper::Product> made;
    // The generator counts as load too, so it must not run while a time-out is confirmed. Its input
    // is kept, since a second call could give another.
    InputTester::Outcome outcome = confirmed(worker, [&] {
      if (!made || made->failure) made = generator.helper.run(worker, arguments);
      return made->failure ? InputTester::Outcome{made->failure}
                           : tester_.try_input(worker, made->output, {true, false});
    });
    remember(made->output);
    if (made->failure) return StressFailure{call, {made->output.text()}, made->failure};
    {
      const std::scoped_lock lock(mutex_);
      largest_bytes_ = std::max(largest_bytes_, made->output.size());
    }
    return failure_in(std::move(outcome), call, made->output);
  }

  void remember(const Capture& input) {
    const std::scoped_lock lock(mutex_);
    if (sample_.size() == sample_size) return;
    sample_.push_back(std::hash<std::string>()(input.text()));
    if (sample_.size() == sample_size) warn_if_repetitive();
  }

  void warn_if_repetitive() {
    const std::size_t distinct = std::unordered_set(sample_.begin(), sample_.end()).size();
    is_repetitive_ = sample_.size() >= 10 && distinct * 4 <= sample_.size();
    if (!is_repetitive_) return;
    context_.observer.note(
        "the generator keeps repeating itself: only {} of its first {} inputs differ; "
        "is it seeded from its first argument?",
        distinct, sample_.size());
  }

  static constexpr std::size_t sample_size = 2000;

  SizeSchedule sizes_{plan_.runs, plan_.seconds};
  std::vector<std::size_t> sample_;  // The hashes of the first inputs.
  bool is_repetitive_ = false;
  std::size_t largest_bytes_ = 0;
};

}  // namespace

StressResult stress_with_generators(Context& context, const InputTester& tester,
                                    const std::vector<StressGenerator>& generators,
                                    const StressPlan& plan) {
  return GeneratorStress(context, tester, plan).run(generators);
}

}  // namespace judge
