#pragma once

#include "shape/learn/observations.hpp"

namespace judge {

// The last step of learning: narrows the shape's open ranges to what was observed.
Shape constrained(Shape shape, const Observations& seen);

}  // namespace judge
