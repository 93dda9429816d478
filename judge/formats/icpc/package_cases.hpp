#pragma once

#include "formats/icpc/package_source.hpp"

namespace judge {

// Reads data/sample and data/secret, giving each case the settings of the groups above it.
void read_package_cases(PackageSource& package);

}  // namespace judge
