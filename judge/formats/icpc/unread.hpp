#pragma once

#include <string_view>

#include "base/yaml_file.hpp"
#include "model/problem.hpp"

namespace judge {

// Names each key of the map that is not among the `known` words, or that is given twice.
void note_unread_keys(Problem& problem, const YamlFile& yaml, const YAML::Node& map,
                      std::string_view known);

// Names each key of problem.yaml and each part of the package that the judge does not apply.
void note_unread_parts(Problem& problem, const YamlFile& yaml);

}  // namespace judge
