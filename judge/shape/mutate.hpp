#pragma once

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// Makes one random change, from a single value to a whole list. `conform` must follow.
void mutate(const Shape& shape, Instance& instance, Random& random);

}  // namespace judge
