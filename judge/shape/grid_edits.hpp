#pragma once

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// Whether there are several rows, all of the same length, and that is not zero.
bool is_grid(const Column& rows);

// Makes one random change that keeps most neighbours together: it repeats lines, or paints an area
// with `symbol` or with one that the grid has few of. It treats columns as it does rows, and keeps
// the grid's size. The caller ensures `is_grid`.
void edit_grid(Column& rows, Value symbol, Interval bounds, Random& random);

// The one that the rows have fewest of, among that many random values within the bounds.
Value rare_value(const Column& rows, Interval bounds, std::size_t draws, Random& random);

}  // namespace judge
