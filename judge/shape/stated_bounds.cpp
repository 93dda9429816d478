#include "shape/stated_bounds.hpp"

#include <utility>

#include "shape/invent.hpp"
#include "shape/patterns.hpp"

namespace judge {
namespace {

constexpr std::size_t most_attempts_at_bound = 4;

}  // namespace

StatedBounds::StatedBounds(Shape shape, bool of_guesses)
    : shape_(std::move(shape)), of_guesses_(of_guesses) {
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
    if ((sum.most.source == Source::guessed) != of_guesses_) continue;
    ends_.push_back({"the sum of " + expression_text(shape_, sum.term), &sum.most, nullptr, true});
  }
}

void StatedBounds::add_range(const std::string& name, Range& range, std::optional<FieldId> field) {
  if (range.is_exact()) return;
  for (const End& end : {End{name, &range.high, &range.low, true, field},
                         {name, &range.low, &range.high, false, field}}) {
    if ((end.bound->source == Source::guessed) == of_guesses_) ends_.push_back(end);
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
    if (of_guesses_) ends_[bound].bound->source = Source::stated;
    Value& addend = ends_[bound].bound->value.addend;
    addend = std::clamp(addend + (is_upper(bound) ? -gaps[bound] : gaps[bound]), -largest_value,
                        largest_value);
  }
}

Shape StatedBounds::narrowed(const Values& gaps) const {
  StatedBounds copy(shape_, of_guesses_);
  copy.move_inward(gaps);
  return copy.shape_;
}

// One bound may be within reach only of a larger input, as a simple graph's edges are.
std::optional<Instance> StatedBounds::invent_ever_larger(const Shape& shape,
                                                         std::uint64_t attempt) {
  constexpr std::array<std::size_t, most_attempts_at_bound> sizes{10, 20, 60, 100};
  return invent_small(shape, attempt, sizes.at(attempt));
}

std::optional<std::string> StatedBounds::input_at(std::size_t bound, const Values& gaps,
                                                  const Inventor& invent) const {
  StatedBounds moved(shape_, of_guesses_);
  moved.move_inward(gaps);
  const End& end = moved.ends_[bound];
  if (!end.field && end.opposite != nullptr) end.opposite->value = end.bound->value;
  // All other values stay inside the bound that this one may pass.
  Values inside = gaps;
  inside[bound] = std::max<Value>(0, gaps[bound]);
  const Shape start = end.field ? narrowed(inside) : moved.shape_;
  for (std::size_t attempt = 0; attempt < most_attempts_at_bound - (end.is_upper ? 0 : 1);
       ++attempt) {
    std::optional<Instance> instance = invent(start, attempt);
    if (!instance || (end.field && !moved.put_at(end, *instance))) continue;
    std::string input = instance_text(shape_, *instance);
    if (read(input).gaps[bound] == gaps[bound]) return input;
  }
  return std::nullopt;
}

// Only one value goes to the bound, since a list's values may have to differ.
bool StatedBounds::put_at(const End& end, Instance& instance) const {
  const FieldId id = end.field.value();
  const std::size_t index = shape_.is_in_test(id) ? 1 : 0;
  if (index >= instance.size()) return false;
  Section& section = instance[index];
  if (section.columns[id].empty() || section.columns[id][0].empty()) return false;
  const Interval widest = widest_bounds(shape_, section, scope_of(shape_, instance, index), id);
  Values& run = section.columns[id][0];
  const auto [least, greatest] = std::ranges::minmax_element(run);
  Value& chosen = shape_.fields[id].is_scalar() && end.bound->value.field
                      ? run.back()
                      : *(end.is_upper ? greatest : least);
  chosen = end.is_upper ? widest.high : widest.low;
  Random random(id);
  return conform(shape_, instance, random);
}

}  // namespace judge
