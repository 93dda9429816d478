#pragma once

#include <functional>

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// What holds for many values together. Each function that mends leaves alone what is right
// already, and is false if there is no way.

// Makes the run a permutation, distinct or sorted, as the field asks, and keeps its values' order
// of size.
bool mend_run(const Field& field, Values& run, Bounds bounds, Random& random);
bool keeps_order(const Field& field, const Values& run);

// For the symbols that occur once, and a text that must be a number.
bool mend_symbols(const Field& field, Column& column, Random& random);

struct Edges {
  Values& starts;
  Values& ends;
  Bounds vertices;
  std::function<bool(std::size_t row, Value start, Value end)> allows;
};

bool mend_edges(const Block& block, const Edges& edges, Random& random);

bool are_distinct(Values values);
bool spells_number(const Field& field, const Values& text);

}  // namespace judge
