#pragma once

#include "shape/learn/layout.hpp"

namespace judge {

// The second step of learning: a field for each token of the layout, as a number, a text or one of
// a few words. Its ranges are still open.
Shape shape_with_fields(const Layout& layout);

}  // namespace judge
