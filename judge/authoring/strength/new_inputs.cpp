#include "authoring/strength/new_inputs.hpp"

#include <fmt/core.h>

#include "shape/invent.hpp"

namespace judge {
namespace {

struct Effort {
  std::size_t at_once;  // For each worker.
  std::size_t in_all;
};

constexpr std::array<Effort, 2> efforts{{{8, 1000}, {1, 24}}};
constexpr std::size_t most_small_bytes = 64 * 1024;

// The first small inputs are tiny, and then their size goes round.
std::size_t size_of_input(NewInputs::Scale scale, std::size_t number) {
  if (scale == NewInputs::large) return number % 3 == 2 ? 75 : GeneratorCall::largest_size;
  return 1 + number * 7 % std::min<std::size_t>(10 + number / 2, 50);
}

}  // namespace

NewInputs::NewInputs(OpenProblem& open, const InputTester& tester, const CaseGroup& group)
    : open_(open),
      tester_(tester),
      generators_(build_generators(open)),
      validators_(open.context(), open.problem().validators),
      survey_(open, validators_) {
  if (const StatedBounds* bounds = survey_.bounds()) {
    reached_ = survey_.reached_gaps(group);
    allowed_ = survey_.allowed_gaps(group);
    if (!bounds->shape().is_guess()) shape_ = {bounds->narrowed(allowed_), "", Source::stated};
  }
  if (shape_ || validators_.empty()) return;
  try {
    shape_ = require_shape(open, examples_of(open, 1));
  } catch (const Error& error) {
    if (generators_.empty()) open.context().observer.note(error.what());
  }
}

// The shape and the generators take turns. One that takes no size is kept for the large inputs.
std::optional<std::string> NewInputs::invent(Worker& worker, Scale scale,
                                             std::size_t number) const {
  const std::size_t size = size_of_input(scale, number);
  const std::size_t turn = shape_ && !generators_.empty() ? number / 2 : number;
  if (!generators_.empty() && (!shape_ || number % 2 == 1)) {
    const auto& [generator, call] = generators_[turn % generators_.size()];
    if (scale == large || !shape_ || contains(join(call.arguments, " "), "{size}")) {
      const Helper::Product made = generator.run(worker, call.arguments_for(number + 1, size));
      return made.failure ? std::nullopt : std::optional(made.output.text());
    }
  }
  const Shape& shape = shape_.value().shape;
  const std::optional<Instance> instance =
      invent_small(shape, scale == large ? turn : number, size);
  return instance ? std::optional(instance_text(shape, *instance)) : std::nullopt;
}

std::optional<NewInput> NewInputs::answered(Worker& worker, std::string input) const {
  if (const StatedBounds* bounds = survey_.bounds();
      bounds != nullptr &&
      contains(bounds->read(input).violations, Source::stated, &Violation::source)) {
    return std::nullopt;
  }
  const Capture file = Capture::of(input);
  if (tester_.objection(worker, file)) return std::nullopt;
  const Helper::Product answer = tester_.answer_to(worker, file, tester_.limits().cpu_seconds);
  if (answer.failure) return std::nullopt;
  return NewInput{std::move(input), answer.output.text(), answer.cpu_ms};
}

bool NewInputs::make_more(Scale scale) {
  const auto [at_once, in_all] = efforts.at(scale);
  const std::size_t first = attempts_.at(scale);
  if (!can_invent() || first >= in_all) return false;
  WorkerPool& workers = open_.context().workers;
  std::vector<std::optional<NewInput>> inputs(std::min(at_once * workers.size(), in_all - first));
  attempts_.at(scale) += inputs.size();
  workers.for_each(inputs.size(), [&](Worker& worker, std::size_t index) {
    std::optional<std::string> input = invent(worker, scale, first + index);
    if (input && (scale == large || input->size() <= most_small_bytes)) {
      inputs[index] = answered(worker, std::move(*input));
    }
  });
  for (std::optional<NewInput>& each : inputs) {
    if (each && hashes_.insert(std::hash<std::string>()(each->input)).second) {
      made_.at(scale).push_back(std::move(*each));
    }
  }
  return true;
}

// An upper bound gets an input of the full size, since large values and counts do harm together.
std::optional<NewInput> NewInputs::input_at(std::size_t bound, std::uint64_t seed) const {
  const StatedBounds& bounds = *survey_.bounds();
  for (const std::size_t size : {bounds.is_upper(bound) ? 100 : 30, 30, 10}) {
    std::optional<std::string> input = bounds.input_at(bound, allowed_, seed++, size);
    std::optional<NewInput> made =
        input ? answered(open_.context().workers.first(), *input) : std::nullopt;
    if (!made) continue;
    made->bound = bounds.name(bound) + " = " + bounds.text(bound, allowed_[bound]);
    return made;
  }
  return std::nullopt;
}

void NewInputs::make_for_bounds() {
  Values reached = reached_;
  for (std::size_t bound = 0, seed = 0; bound < reached.size(); ++bound) {
    if (reached[bound] <= allowed_[bound]) continue;
    const StatedBounds& bounds = *survey_.bounds();
    open_.context().observer.status("making an input at the bound of " + bounds.name(bound));
    std::optional<NewInput> made = shape_ ? input_at(bound, seed++) : std::nullopt;
    if (made) {
      std::ranges::transform(reached, bounds.read(made->input).gaps, reached.begin(),
                             std::ranges::min);
      hashes_.insert(std::hash<std::string>()(made->input));
      made_[large].push_back(std::move(*made));
    } else if (bounds.is_constant(bound)) {
      open_.context().observer.note(
          "no valid input with {} = {} was found that the solution answers within the limits",
          bounds.name(bound), bounds.text(bound, allowed_[bound]));
    }
  }
}

}  // namespace judge
