#pragma once

#include <yaml-cpp/yaml.h>
#include <string>

namespace judge {

// A YAML::Node does not remember whether it was given 2048 or "2048". So yaml_text quotes every
// value as a string, except those that yaml_number has made.
YAML::Node yaml_number(double number);
std::string yaml_text(const YAML::Node& node);

}  // namespace judge
