#include "shape/coverage.hpp"

#include <fmt/format.h>

#include "shape/lines.hpp"

namespace judge {

void Coverage::add(const Shape& shape, const Instance& instance) {
  values_.resize(shape.fields.size());
  lengths_.resize(shape.fields.size());
  for (const Section& section : instance) {
    for (FieldId id = 0; id < shape.fields.size(); ++id) {
      for (const Values& run : section.columns[id]) {
        lengths_[id].add(static_cast<Value>(run.size()));
        for (const Value value : run) values_[id].add(value);
      }
    }
  }
}

std::string Coverage::text(const Shape& shape) const {
  Words parts;
  const auto add_part = [&](const std::string& name, const Extent& extent, int decimals) {
    if (extent.is_empty()) return;
    parts.push_back(fmt::format("{} in {}..{}", name, scaled_text(extent.low, decimals),
                                scaled_text(extent.high, decimals)));
  };
  for (FieldId id = 0; id < values_.size(); ++id) {
    const Field& field = shape.fields[id];
    if (field.length && !field.length->is_exact()) {
      add_part("len(" + field.name + ')', lengths_[id], 0);
    }
    if (field.type == Field::Type::number) add_part(field.name, values_[id], field.decimals);
  }
  return parts.empty() ? "inputs of one size" : join(parts, ", ");
}

}  // namespace judge
