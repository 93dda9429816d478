#pragma once

#include "shape/shape.hpp"

namespace judge {

// For when a validator has the last word, and the examples may have been narrower than it.

// The same lines and counts, with numbers free to go down to 0.
Shape loosened(Shape shape);

// Small numbers that follow a place on their line are taken for places too, as the y of "x y" is.
// Nothing if there are none.
std::optional<Shape> with_more_places(Shape shape);

// Any lines of any characters.
Shape shape_of_any_text();

}  // namespace judge
