#pragma once

#include <cstdint>
#include <random>

namespace games {

// The standard fixes the output of its engines but not of its distributions, so this uses none.
// Draw one number a statement: compilers differ in the order in which they evaluate arguments.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1U)); }
  bool percent(int chance) { return between(0, 99) < chance; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace games
