#pragma once

#include <yaml-cpp/yaml.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// A YAML map whose errors name the file and the line. A missing file is an empty map.
// Deep nesting, and aliases that multiply or never end, are refused, so a reader may recurse.
class YamlFile {
 public:
  explicit YamlFile(const fs::path& file);
  YamlFile(std::string name, const std::string& text);

  // A key such as "limits.memory". The node is null if there is none.
  YAML::Node find(std::string_view dotted_key) const;
  bool has(std::string_view key) const { return !find(key).IsNull(); }

  std::string text(std::string_view key) const;
  std::optional<double> positive_number(std::string_view key) const;

  YAML::Node map(std::string_view key) const;  // Null if there is none.
  double number(const YAML::Node& node) const;
  bool boolean(const YAML::Node& node) const;
  std::string scalar(const YAML::Node& node) const;
  Words words(const YAML::Node& node) const;  // From a list, or a string of words.

  const YAML::Node& root() const { return root_; }
  std::string place(const YAML::Node& node) const;
  [[noreturn]] void reject(const YAML::Node& node, const std::string& cause) const;

 private:
  std::string name_;
  YAML::Node root_;
};

// A top-level key and its new value. A null value removes the key.
using KeyChange = std::pair<std::string, YAML::Node>;

// The text of a YAML map with just those keys changed, or added at its end. All comments and other
// lines stay where they are. Only a map with one key a line can be edited so, and the caller must
// check the result.
std::string with_keys_changed(const std::string& text, const std::vector<KeyChange>& changes);

}  // namespace judge
