#pragma once

#include "formats/polygon/polygon_source.hpp"

namespace judge {

// Reads the testset into cases and groups. Those that are not stored go into the recipe.
void read_polygon_tests(const PolygonSource& package, const pugi::xml_node& testset);

}  // namespace judge
