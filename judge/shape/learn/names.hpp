#pragma once

#include "shape/shape.hpp"

namespace judge {

// Gives the fields the names that a statement would: n, m, a, s, u, v, l, r.
void name_fields(Shape& shape);

}  // namespace judge
