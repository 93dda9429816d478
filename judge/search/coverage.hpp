#pragma once

#include <fmt/core.h>

#include <map>
#include <string>

#include "base/text.hpp"
#include "shape/instance.hpp"

namespace judge {

// The lengths and values that a search has tried, which is all that finding no failure vouches for.
class Coverage {
 public:
  void add(const Instance& instance) {
    for (const Section& section : instance) {
      for (FieldId id = 0; id < section.columns.size(); ++id) {
        by_field_[id].add(section.columns[id]);
      }
    }
  }

  // Such as "n in 2..5, a in 10..50, len(s) in 1..7".
  std::string text(const Shape& shape) const {
    Words parts;
    const auto add_part = [&](const std::string& name, Interval tried, int decimals) {
      if (tried.is_empty()) return;
      parts.push_back(fmt::format("{} in {}..{}", name, scaled_text(tried.low, decimals),
                                  scaled_text(tried.high, decimals)));
    };
    for (const auto& [id, tried] : by_field_) {
      const Field& field = shape.fields[id];
      if (field.length && !field.length->is_exact()) {
        add_part(expression_text(shape, {0, id}), tried.lengths, 0);
      }
      if (field.type == Field::Type::number) add_part(field.name, tried.values, field.decimals);
    }
    return parts.empty() ? "inputs of one size" : join(parts, ", ");
  }

 private:
  struct Tried {
    Interval lengths;
    Interval values;

    void add(const Column& column) {
      for (const Values& run : column) {
        lengths.add(std::ssize(run));
        for (const Value value : run) values.add(value);
      }
    }
  };

  std::map<FieldId, Tried> by_field_;
};

}  // namespace judge
