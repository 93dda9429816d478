#pragma once

#include <string>
#include <vector>

#include "shape/instance.hpp"
#include "shape/learn/observations.hpp"

namespace judge {

// The sizes and values that a search has tried, which is all that finding no failure vouches for.
class Coverage {
 public:
  void add(const Shape& shape, const Instance& instance);
  // Such as "n in 2..5, a in 10..50, len(s) in 1..7".
  std::string text(const Shape& shape) const;

 private:
  std::vector<Extent> values_;  // These two are by field.
  std::vector<Extent> lengths_;
};

}  // namespace judge
