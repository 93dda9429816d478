#include "shape/stated_bounds.hpp"

#include <utility>

#include "shape/invent.hpp"
#include "shape/patterns.hpp"

namespace judge {

StatedBounds::StatedBounds(Shape shape) : shape_(std::move(shape)) {
  for (FieldId id = 0; id < shape_.fields.size(); ++id) {
    Field& field = shape_.fields[id];
    if (field.length) add_range("len(" + field.name + ')', *field.length);
    if (field.type == Field::Type::number) add_range(field.name, field.range, id);
    if (field.sum) add_range("the sum of " + field.name, *field.sum);
  }
  for (Block& block : shape_.blocks) {
    if (block.rows) add_range("the number of lines", *block.rows);
  }
  for (Sum& sum : shape_.sums) {
    if (sum.most.source == Source::guessed) continue;
    ends_.push_back({"the sum of " + expression_text(shape_, sum.term), &sum.most, nullptr, true});
  }
}

void StatedBounds::add_range(const std::string& name, Range& range, std::optional<FieldId> field) {
  if (range.is_exact()) return;
  for (const End& end : {End{name, &range.high, &range.low, true, field},
                         {name, &range.low, &range.high, false, field}}) {
    if (end.bound->source != Source::guessed) ends_.push_back(end);
  }
}

StatedBounds::Reading StatedBounds::read(std::string_view input) const {
  LeastGaps least;
  Reading reading{check(shape_, input, &least)};
  for (const End& end : ends_) {
    reading.gaps.push_back(least.contains(end.bound) ? least.at(end.bound) : never_met);
  }
  return reading;
}

std::string StatedBounds::text(std::size_t bound, Value gap) const {
  const End& end = ends_[bound];
  Expression moved = end.bound->value;
  moved.addend += end.is_upper ? -gap : gap;
  return expression_text(shape_, moved, end.field ? shape_.fields[*end.field].decimals : 0);
}

void StatedBounds::move_inward(const Values& gaps) {
  for (std::size_t bound = 0; bound < size(); ++bound) {
    if (gaps[bound] == never_met) continue;
    Value& addend = ends_[bound].bound->value.addend;
    addend = std::clamp(addend + (is_upper(bound) ? -gaps[bound] : gaps[bound]), -largest_value,
                        largest_value);
  }
}

Shape StatedBounds::narrowed(const Values& gaps) const {
  StatedBounds copy(shape_);
  copy.move_inward(gaps);
  return copy.shape_;
}

// One bound may be within reach only of a larger input, as a simple graph's edges are.
std::optional<std::string> StatedBounds::input_at(std::size_t bound, const Values& gaps,
                                                  std::uint64_t seed, std::size_t size) const {
  StatedBounds moved(shape_);
  moved.move_inward(gaps);
  const End& end = moved.ends_[bound];
  if (!end.field && end.opposite != nullptr) end.opposite->value = end.bound->value;
  for (const std::size_t each : {size, size, std::max<std::size_t>(size, 30), std::size_t{100}}) {
    if (each == 100 && size < 100 && !end.is_upper) break;
    const std::optional<Instance> instance = moved.invent_at(end, seed++, each);
    if (!instance) continue;
    std::string input = instance_text(shape_, *instance);
    if (read(input).gaps[bound] == gaps[bound]) return input;
  }
  return std::nullopt;
}

// Only one value goes to the bound, since a list's values may have to differ.
std::optional<Instance> StatedBounds::invent_at(const End& end, std::uint64_t seed,
                                                std::size_t size) const {
  std::optional<Instance> instance = invent_small(shape_, seed, size);
  if (!instance || !end.field) return instance;
  const FieldId id = *end.field;
  const std::size_t index = shape_.is_in_test(id) ? 1 : 0;
  if (index >= instance->size()) return std::nullopt;
  Section& section = (*instance)[index];
  if (section.columns[id].empty() || section.columns[id][0].empty()) return std::nullopt;
  const Interval widest = widest_bounds(shape_, section, scope_of(shape_, *instance, index), id);
  Values& run = section.columns[id][0];
  if (end.is_upper) {
    *std::ranges::max_element(run) = widest.high;
  } else {
    *std::ranges::min_element(run) = widest.low;
  }
  Random random(seed);
  return conform(shape_, *instance, random) ? instance : std::nullopt;
}

}  // namespace judge
