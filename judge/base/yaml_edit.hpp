#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/yaml_file.hpp"

namespace judge {

// A top-level key and its new value. A null value removes the key.
using KeyChange = std::pair<std::string, YAML::Node>;

// The text of a YAML map with just those keys changed, or added at its end. All comments and other
// lines stay where they are. Only a map with one key a line can be edited so, and the caller must
// check the result.
std::string with_keys_changed(const std::string& text, const std::vector<KeyChange>& changes);

}  // namespace judge
