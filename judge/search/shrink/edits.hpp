#pragma once

#include <functional>
#include <vector>

#include "shape/instance.hpp"

namespace judge {

// Changes the instance that it was made for. `conform` must follow.
using Edit = std::function<void(Instance&)>;

struct Part {
  std::size_t first;
  std::size_t last;  // One past the end.

  std::size_t size() const { return last - first; }
};

// `size` things in 2^level parts, the last part first; none once single things have had their turn.
std::vector<Part> parts_of(std::size_t size, int level);

// Of a file of very many tests, only the first few are edited inside, until the rest are gone.
constexpr std::size_t most_edited_sections = 20;

// Each takes out one part of the tests, lines, items or vertices, and renumbers what refers to
// them.
std::vector<Edit> removals(const Shape& shape, const Instance& instance, int level);

// Takes out the later half of everything that is counted, but for the tests.
void halve(const Shape& shape, Instance& instance);

// Each makes one part of the numbers smaller, or of the characters plainer.
std::vector<Edit> simplifications(const Shape& shape, const Instance& instance, int level);

// Every simplification lowers it.
long double weight_of(const Shape& shape, const Instance& instance);

}  // namespace judge
