#include "authoring/strength/new_inputs.hpp"

#include <fmt/core.h>

#include "shape/invent.hpp"

namespace judge {
namespace {

struct Effort {
  std::size_t at_once;  // For each worker.
  std::size_t in_all;
};

constexpr std::array<Effort, 2> efforts{{{16, 3000}, {1, 24}}};

// A small input is kept only if the solution is about as quick on it as on any other.
constexpr double most_slowdown_on_small = 3;
constexpr double noise_ms_on_small = 5;

// The first small inputs are tiny, and then their size goes round.
std::size_t size_of_input(NewInputs::Scale scale, std::size_t number) {
  if (scale == NewInputs::large) return number % 3 == 2 ? 75 : GeneratorCall::largest_size;
  return 1 + number * 7 % std::min<std::size_t>(10 + number / 2, 50);
}

// Numbers that are all near their greatest overflow sums, and look alike to a double.
Shape with_crowded_values(Shape shape) {
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    Field& field = shape.fields[id];
    auto& [low, high] = field.range;
    if (field.type != Field::Type::number || low.value.field || high.value.field ||
        shape.is_size(id)) {
      continue;
    }
    const double room = field.is_distinct ? 2 * shape.greatest_count(id) : 1000;
    low.value.addend = std::max(low.value.addend, high.value.addend - static_cast<Value>(room));
  }
  return shape;
}

// Inputs at full size differ in style, so that together they try more than their bounds: values at
// random, large ones on a path, and many tests or a random tree.
constexpr std::size_t styles_of_full_size = 3;

std::optional<Instance> invent_in_style(const Shape& shape, std::size_t style) {
  if (style == 0) return invent_uniform(shape, style);
  return invent_small(style == 1 ? with_crowded_values(shape) : shape, style,
                      GeneratorCall::largest_size);
}

std::shared_ptr<const CaseSurvey> survey_for_inventing(
    OpenProblem& open, const std::shared_ptr<const CaseSurvey>& known) {
  if (known && !known->has_guesses_to_ask()) return known;
  return std::make_shared<CaseSurvey>(open, CaseSurvey::Guesses::ask_validators,
                                      Validators(open.context(), open.problem().validators));
}

}  // namespace

NewInputs::NewInputs(OpenProblem& open, const InputTester& tester, const CaseGroup& group,
                     const std::shared_ptr<const CaseSurvey>& known)
    : open_(open),
      tester_(tester),
      generators_(build_generators(open)),
      survey_(survey_for_inventing(open, known)) {
  const StatedBounds* bounds = survey_->bounds();
  if (bounds == nullptr) return;
  reached_ = survey_->reached_gaps(group);
  allowed_ = survey_->allowed_gaps(group);
  if (bounds->shape().is_guess() && survey_->validators().empty()) return;
  shape_ = {bounds->narrowed(allowed_), "", Source::stated};
  if (const Words guessed = bounds->shape().guessed_names(); !guessed.empty()) {
    open.context().observer.note(
        "in new inputs, these only go as far as in the cases: {}; `judge shape --save` lets you "
        "say more",
        listed(guessed));
  }
}

// The shape and the generators take turns. One that takes no size is kept for the large inputs.
std::string NewInputs::invent(Worker& worker, Scale scale, std::size_t number) const {
  const std::size_t size = size_of_input(scale, number);
  const std::size_t turn = shape_ && !generators_.empty() ? number / 2 : number;
  if (!generators_.empty() && (!shape_ || number % 2 == 1)) {
    const auto& [generator, call] = generators_[turn % generators_.size()];
    if (scale == large || !shape_ || contains(join(call.arguments, " "), "{size}")) {
      const Helper::Product made = generator.run(worker, call.arguments_for(number + 1, size));
      return made.failure ? "" : made.output.text();
    }
  }
  const Shape& shape = shape_.value().shape;
  const std::optional<Instance> instance =
      invent_small(shape, scale == large ? turn : number, size);
  return instance ? instance_text(shape, *instance) : "";
}

std::optional<NewInput> NewInputs::answered(Worker& worker, std::string input) const {
  if (const StatedBounds* bounds = survey_->bounds();
      bounds != nullptr && survey_->breach_among(bounds->read(input).violations)) {
    return std::nullopt;
  }
  const Capture file = Capture::of(input);
  if (tester_.objection(worker, file)) return std::nullopt;
  Helper::Product answer = tester_.answer_to(worker, file, tester_.limits().cpu_seconds);
  if (answer.failure) return std::nullopt;
  // Only a whole run shows how the solution fares in a conversation, or in later passes.
  if (tester_.is_interactive() || open_.problem().max_passes > 1) {
    const CaseResult whole = tester_.judge(worker, file, &answer.output);
    if (is_failure(whole.verdict)) return std::nullopt;
    answer.cpu_ms = whole.usage.cpu_ms;
  }
  const std::size_t hash = std::hash<std::string>()(input);
  return NewInput{std::move(input), answer.output.text(), hash, answer.cpu_ms};
}

bool NewInputs::make_more(Scale scale) {
  const auto [at_once, in_all] = efforts.at(scale);
  const std::size_t first = attempts_.at(scale);
  if (!can_invent() || first >= in_all) return false;
  WorkerPool& workers = open_.context().workers;
  Words texts(std::min(at_once * workers.size(), in_all - first));
  attempts_.at(scale) += texts.size();
  workers.for_each(texts.size(), [&](Worker& worker, std::size_t index) {
    texts[index] = invent(worker, scale, first + index);
  });
  std::erase_if(texts, [&](const std::string& text) {
    return text.empty() || (scale == small && text.size() > most_small_bytes) ||
           !hashes_.insert(std::hash<std::string>()(text)).second;
  });
  std::vector<std::optional<NewInput>> inputs(texts.size());
  workers.for_each(texts.size(), [&](Worker& worker, std::size_t index) {
    inputs[index] = answered(worker, std::move(texts[index]));
  });
  for (std::optional<NewInput>& each : inputs) {
    if (!each) continue;
    quickest_ms_ = std::min(quickest_ms_, each->ms);
    const bool is_cheap = each->input.size() + each->answer.size() <= most_small_bytes &&
                          each->ms <= noise_ms_on_small + most_slowdown_on_small * quickest_ms_;
    if (scale == large || is_cheap) made_.at(scale).push_back(std::move(*each));
  }
  return true;
}

// Large values and counts do harm together, so the first upper bounds get the full size.
std::optional<NewInput> NewInputs::input_at(std::size_t bound) {
  const StatedBounds& bounds = *survey_->bounds();
  const bool is_full =
      bounds.is_upper(bound) && bounds.is_constant(bound) && at_full_size_ < styles_of_full_size;
  const std::size_t style = is_full ? at_full_size_++ : styles_of_full_size + bound;
  for (const std::size_t size : {is_full ? 100 : 50, 30, 10}) {
    const auto invent = [&](const Shape& shape, std::uint64_t attempt) {
      return size == 100 ? invent_in_style(shape, style + attempt)
                         : invent_small(shape, style + attempt, size);
    };
    std::optional<std::string> input = bounds.input_at(bound, allowed_, invent);
    std::optional<NewInput> made =
        input ? answered(open_.context().workers.first(), *input) : std::nullopt;
    if (!made) continue;
    made->bound = bounds.name(bound) + " = " + bounds.text(bound, allowed_[bound]);
    return made;
  }
  return std::nullopt;
}

// A bound such as r <= n is usually reached by the input for another.
void NewInputs::make_for_bounds(const std::function<void(const NewInput&)>& on_made) {
  Values reached = reached_;
  Words out_of_reach;
  for (std::size_t bound = 0; bound < reached.size(); ++bound) {
    const StatedBounds& bounds = *survey_->bounds();
    if ((bounds.is_constant(bound) ? reached_ : reached)[bound] <= allowed_[bound]) continue;
    open_.context().observer.status("making an input at the bound of " + bounds.name(bound));
    std::optional<NewInput> made = shape_ ? input_at(bound) : std::nullopt;
    if (made) {
      std::ranges::transform(reached, bounds.read(made->input).gaps, reached.begin(),
                             std::ranges::min);
      hashes_.insert(made->hash);
      ++for_bounds_;
      on_made(made_[large].emplace_back(std::move(*made)));
    } else if (bounds.is_constant(bound)) {
      out_of_reach.push_back(bounds.name(bound) + " = " + bounds.text(bound, allowed_[bound]));
    }
  }
  if (out_of_reach.empty()) return;
  open_.context().observer.note(
      "no new case has {}: no such input was found that is surely valid, and that the solution "
      "answers within the limits",
      join(out_of_reach, ", "));
}

}  // namespace judge
