#pragma once

#include <cmath>
#include <random>

#include "shape/expression.hpp"

namespace judge {

// The same numbers with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t seed() { return engine_(); }
  Value between(Value low, Value high) {
    return low + static_cast<Value>(engine_() % (static_cast<std::uint64_t>(high - low) + 1));
  }
  std::size_t below(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double fraction() {
    return static_cast<double>(engine_() >> 11) / static_cast<double>(1ULL << 53);
  }
  // From 1 to `most`, as often below 10 as from 10 to 100.
  std::size_t length(std::size_t most) {
    return std::min(most, static_cast<std::size_t>(std::pow(most + 1, fraction())));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace judge
