#pragma once

#include <memory>

#include "formats/icpc/package_source.hpp"

namespace judge {

// What problem.yaml gives every case.
std::shared_ptr<CaseSettings> problem_settings(PackageSource& package);

// With what a group's or a case's own file says in place of what it inherits.
std::shared_ptr<CaseSettings> overridden_settings(PackageSource& package, CaseSettings inherited,
                                                  const YamlFile& yaml);

}  // namespace judge
