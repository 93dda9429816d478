#pragma once

#include <functional>
#include <optional>

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// Chooses a count or a length. `key` is its field, or for a number of lines, the number of fields
// plus the index of its block.
using SizeChooser = std::function<Value(std::size_t key, Interval bounds)>;

// Changes the instance as little as it can until it has the shape: it cuts or fills lists to their
// counts, keeps values within their ranges and sums, and mends orders, permutations and graphs.
// What is missing is chosen at random. It returns false if it finds no way, and the instance is
// then of no use.
bool conform(const Shape& shape, Instance& instance, Random& random,
             const SizeChooser& choose_size = {});

// The two that invent give the same input for the same arguments, and nothing if they find none.

// For a stress run. Its counts go from the least, at size 1, to the greatest, at 100. Below that
// size, how large its other numbers may be follows from the seed alone. So a brute force meets huge
// values in short lists, and small ones where it loops over them.
std::optional<Instance> invent_small(const Shape& shape, std::uint64_t seed, std::size_t size);

// At size 100, the seeds from each multiple of this on start with the classic bad patterns.
constexpr std::uint64_t full_size_cycle = 36;

// From 0, for numbers of one digit, to the last, for all that the shape allows.
constexpr std::size_t magnitudes = 4;
std::size_t magnitude_of(std::uint64_t seed, std::size_t size);

// With the greatest counts times `scale`. The first indexes go through the classic bad patterns,
// and later ones mix them.
std::optional<Instance> invent_hard(const Shape& shape, std::uint64_t seed, std::size_t index,
                                    double scale = 1);
constexpr std::size_t classic_inputs = 48;

// With the greatest counts, and no pattern at all.
std::optional<Instance> invent_uniform(const Shape& shape, std::uint64_t seed);

// Makes one random change, from a single value to a whole list. `conform` must follow.
void mutate(const Shape& shape, Instance& instance, Random& random);

}  // namespace judge
