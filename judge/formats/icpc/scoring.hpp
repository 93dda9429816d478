#pragma once

#include <map>
#include <string>

#include "formats/icpc/package_source.hpp"

namespace judge {

// The testdata.yaml or test_group.yaml of each group that has one, by the group's name.
using GroupFiles = std::map<std::string, YamlFile>;

// Sets the rule of each group and the worth of each case.
void read_grading(PackageSource& package, const GroupFiles& files);

}  // namespace judge
