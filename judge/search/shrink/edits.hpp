// The ways to make an input smaller or plainer. They know its shape, and run no program.

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "shape/instance.hpp"

namespace judge {

// It applies only to the instance that it was made for. `conform` must follow.
using Edit = std::function<void(Instance&)>;

struct Part {
  std::size_t first;
  std::size_t last;  // One past the end.

  std::size_t size() const { return last - first; }
};

// Splits `size` things into 2^level parts, and lists the last part first. There are none if the
// level before already had single things.
std::vector<Part> parts_of(std::size_t size, int level);

// Of a file of very many tests, only the first few are edited inside, until the rest are gone.
constexpr std::size_t most_edited_sections = 20;

// Each takes out one part of the tests, lines, items or vertices, and renumbers what refers to
// them.
std::vector<Edit> removals(const Shape& shape, const Instance& instance, int level);

// Cuts everything that is counted, but for the tests, to a lesser count, and mends the rest.
std::optional<Instance> cut_down(const Shape& shape, Instance instance,
                                 const std::function<Value(Value)>& lesser);

// Each makes one part of the numbers smaller, or of the characters plainer.
std::vector<Edit> simplifications(const Shape& shape, const Instance& instance, int level);

// The next two serve when a validator has the last word, since the examples may have been
// narrower than what it allows.

// It has the same lines and counts, but few traits, and its numbers can go down to 0.
Shape loosened(Shape shape);

// Any lines of any characters.
Shape shape_of_any_text();

}  // namespace judge
