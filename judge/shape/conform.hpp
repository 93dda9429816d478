#pragma once

#include <functional>

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// In an instance, a value that `conform` is to choose.
constexpr Value unset = std::numeric_limits<Value>::min();

// Chooses a count or a length. `key` tells the choices of one shape apart.
using SizeChooser = std::function<Value(std::size_t key, Interval bounds)>;

// Changes the instance as little as it can until it has the shape: it cuts or fills lists to their
// counts, keeps values within their ranges and sums, and mends orders, permutations and graphs.
// What is missing is chosen at random. It returns false if it finds no way, and the instance is
// then of no use.
bool conform(const Shape& shape, Instance& instance, Random& random,
             const SizeChooser& choose_size = {});

}  // namespace judge
