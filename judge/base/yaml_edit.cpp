#include "base/yaml_edit.hpp"

#include <algorithm>

namespace judge {
namespace {

// Lines that mean the same give the same text. It is empty if they are not valid YAML.
std::string meaning_of(const Words& lines) {
  try {
    return YAML::Dump(YAML::Load(join(lines, "\n")));
  } catch (const YAML::Exception&) {
    return {};
  }
}

// The row's comment, with the blanks before it. A # may be part of a value, so it starts a comment
// only if the file means the same without it.
std::string comment_on(const Words& lines, std::size_t row) {
  const std::string& line = lines[row];
  for (std::size_t at = 0; (at = line.find('#', at)) != std::string::npos; ++at) {
    Words without = lines;
    without[row].resize(at);
    if (meaning_of(without) != meaning_of(lines)) continue;
    return line.substr(without[row].find_last_not_of(" \t") + 1);
  }
  return {};
}

std::string entry_text(const KeyChange& change) {
  if (change.second.IsNull()) return {};
  YAML::Emitter value;
  value << YAML::Flow << change.second;
  return change.first + ": " + value.c_str();
}

Words with_change(const Words& lines, const KeyChange& change) {
  std::size_t first = lines.size();
  std::size_t end = lines.size();
  for (const auto& entry : YAML::Load(join(lines, "\n"))) {
    const std::size_t row = entry.first.Mark().line;
    if (entry.first.Scalar() == change.first) first = row;
    if (row > first) end = std::min(end, row);
  }
  Words changed;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const std::string_view content = trim(lines[row]);
    if (row < first || row >= end || content.empty() || content.starts_with('#')) {
      changed.push_back(lines[row]);
      continue;
    }
    const std::string entry = row == first ? entry_text(change) : "";
    const std::string comment = comment_on(lines, row);
    if (!entry.empty()) {
      changed.push_back(entry + comment);
    } else if (!comment.empty()) {
      changed.emplace_back(trim(comment));
    }
  }
  if (first == lines.size() && !change.second.IsNull()) changed.push_back(entry_text(change));
  return changed;
}

}  // namespace

std::string with_keys_changed(const std::string& text, const std::vector<KeyChange>& changes) {
  const std::vector<std::string_view> views = split_lines(without_bom(text));
  Words lines(views.begin(), views.end());
  try {
    for (const KeyChange& change : changes) lines = with_change(lines, change);
  } catch (const YAML::Exception&) {
    return text;
  }
  const std::string line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  return std::string(text.starts_with(byte_order_mark) ? byte_order_mark : "") +
         join(lines, line_end) + line_end;
}

}  // namespace judge
