#include "problem/yaml_file.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace judge {
namespace {

YAML::Node find_below(const YAML::Node& map, std::string_view dotted_key) {
  if (!map.IsMap()) return {};
  const std::size_t dot = dotted_key.find('.');
  const YAML::Node child = map[std::string(dotted_key.substr(0, dot))];
  if (!child) return {};
  return dot == std::string_view::npos ? child : find_below(child, dotted_key.substr(dot + 1));
}

}  // namespace

YamlFile::YamlFile(const fs::path& file) : file_(file) {
  if (!fs::exists(file)) return;
  const std::string text = read_text(file);
  try {
    root_ = YAML::Load(text);
  } catch (const YAML::Exception& error) {
    throw Error(fmt::format("{}:{}: {}{}", shown_path(file), error.mark.line + 1, error.msg,
                            unseen_cause(text, error.mark.line)));
  }
  if (!root_.IsNull() && !root_.IsMap()) throw Error(place(root_) + ": expected keys with values");
}

YAML::Node YamlFile::find(std::string_view dotted_key) const {
  return find_below(root_, dotted_key);
}

std::string YamlFile::text(std::string_view key) const {
  const YAML::Node node = find(key);
  return node.IsScalar() ? std::string(trim(node.Scalar())) : "";
}

std::optional<double> YamlFile::positive_number(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const std::optional<double> number = parse_number<double>(text(key));
  if (number && *number > 0 && *number <= 1e6) return number;
  throw Error(fmt::format("{}: {} must be a number above 0, up to 1000000, not '{}'",
                          place(find(key)), key, text(key)));
}

Words YamlFile::words(const YAML::Node& node) const {
  if (node.IsScalar()) return split_words(node.Scalar());
  if (node.IsMap()) throw Error(place(node) + ": expected a list of words");
  Words words;
  for (const YAML::Node& item : node) {
    if (!item.IsScalar()) throw Error(place(item) + ": expected a word");
    words.push_back(item.Scalar());
  }
  return words;
}

std::string YamlFile::place(const YAML::Node& node) const {
  return fmt::format("{}:{}", shown_path(file_), node.Mark().line + 1);
}

}  // namespace judge
