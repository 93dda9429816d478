#include "base/yaml_file.hpp"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"

namespace judge {
namespace {

YAML::Node find_below(const YAML::Node& map, std::string_view dotted_key) {
  if (!map.IsMap()) return {};
  const std::size_t dot = dotted_key.find('.');
  const YAML::Node child = map[std::string(dotted_key.substr(0, dot))];
  if (!child) return {};
  return dot == std::string_view::npos ? child : find_below(child, dotted_key.substr(dot + 1));
}

// Names a tab or a no-break space near a syntax error, since neither can be seen. `line` is from 0.
std::string whitespace_hint(std::string_view text, std::size_t line) {
  const std::vector<std::string_view> lines = split_lines(text);
  for (std::size_t i = std::max<std::size_t>(line, 1) - 1; i <= line && i < lines.size(); ++i) {
    const std::string place = "; line " + std::to_string(i + 1);
    if (lines[i].starts_with('\t')) return place + " is indented with a tab, and needs spaces";
    if (contains(lines[i], "\u00A0")) return place + " has a no-break space";
  }
  return {};
}

constexpr std::size_t deepest_yaml = 100;
constexpr const char* too_deep = "it is nested more than 100 deep";

// An alias repeats a part of the file, so a small file can stand for a huge or an endless one.
struct ExpansionCheck {
  const YamlFile& yaml;
  std::size_t room;
  std::vector<YAML::Node> above{};

  void visit(const YAML::Node& node) {
    const std::size_t bytes = 1 + node.Scalar().size();
    if (bytes > room) yaml.reject(above.back(), "its aliases repeat more than 1 MiB");
    room -= bytes;
    if (!node.IsMap() && !node.IsSequence()) return;
    if (above.size() == deepest_yaml) {
      const auto is_repeat = [&](const YAML::Node& outer) { return outer.is(node); };
      yaml.reject(node, std::ranges::any_of(above, is_repeat)
                            ? "an alias stands inside the value that it repeats"
                            : too_deep);
    }
    above.push_back(node);
    for (const auto& item : node) {
      if (node.IsMap()) visit(item.first);
      visit(node.IsMap() ? item.second : static_cast<const YAML::Node&>(item));
    }
    above.pop_back();
  }
};

// YAML::Load reads a file's first document and ignores the rest. YAML::LoadAll is no way to see
// that rest, since it never gets past a stray comma.
class LaterDocuments : YAML::EventHandler {
 public:
  void refuse_in(const std::string& text) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    parser.HandleNextDocument(*this);
    for (int before = start_.pos; parser.HandleNextDocument(*this); before = start_.pos) {
      if (!has_value_ && start_.pos > before) continue;
      throw YAML::ParserException(
          start_, "a second document starts here, through a --- or a wrong indent; join the two");
    }
  }

 private:
  using Mark = YAML::Mark;
  using Text = const std::string&;

  void OnDocumentStart(const Mark& mark) override {
    start_ = mark;
    has_value_ = false;
  }
  // NOLINTBEGIN(readability-named-parameter): the library's interface has them, and none is used.
  void OnScalar(const Mark&, Text, YAML::anchor_t, Text) override { has_value_ = true; }
  void OnDocumentEnd() override {}
  void OnNull(const Mark&, YAML::anchor_t) override {}
  void OnAlias(const Mark&, YAML::anchor_t) override {}
  void OnSequenceStart(const Mark&, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const Mark&, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}
  // NOLINTEND(readability-named-parameter)

  Mark start_;
  bool has_value_ = false;
};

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

YamlFile::YamlFile(const fs::path& file)
    : YamlFile(shown_path(file), fs::exists(file) ? read_text(file) : "") {}

YamlFile::YamlFile(std::string name, const std::string& text) : name_(std::move(name)) {
  try {
    root_ = YAML::Load(text);
    LaterDocuments().refuse_in(text);
  } catch (const YAML::DeepRecursion& error) {
    throw Error("{}:{}: {}", name_, error.mark.line + 1, too_deep);
  } catch (const YAML::Exception& error) {
    throw Error("{}:{}: {}{}", name_, error.mark.line + 1, error.msg,
                whitespace_hint(text, error.mark.line));
  }
  if (!root_.IsNull() && !root_.IsMap()) reject(root_, "expected keys with values");
  ExpansionCheck{*this, 2 * text.size() + (1 << 20)}.visit(root_);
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
  reject(find(key),
         fmt::format("{} must be a number above 0, up to 1000000, not '{}'", key, text(key)));
}

YAML::Node YamlFile::map(std::string_view key) const {
  const YAML::Node node = find(key);
  if (!node.IsNull() && !node.IsMap()) {
    reject(node, fmt::format("{} must have keys with values", key));
  }
  return node;
}

double YamlFile::number(const YAML::Node& node) const {
  const std::optional<long double> value = parse_float(scalar(node));
  if (!value) reject(node, "expected a number, not '" + scalar(node) + "'");
  return static_cast<double>(*value);
}

bool YamlFile::boolean(const YAML::Node& node) const {
  bool value = false;
  if (!YAML::convert<bool>::decode(node, value)) reject(node, "expected true or false");
  return value;
}

std::string YamlFile::scalar(const YAML::Node& node) const {
  if (node.IsNull()) return {};
  if (node.IsMap() && node.size() == 1 && node.begin()->first.IsMap() &&
      node.begin()->first.size() == 1) {
    reject(node, "there is no constant " + node.begin()->first.begin()->first.Scalar());
  }
  if (!node.IsScalar()) reject(node, "expected text; put a word like {source} in quotes");
  return node.Scalar();
}

Words YamlFile::words(const YAML::Node& node) const {
  if (!node.IsSequence()) return split_words(scalar(node));
  return mapped(node, [&](const YAML::Node& item) { return scalar(item); });
}

void YamlFile::reject(const YAML::Node& node, const std::string& cause) const {
  throw Error(place(node) + ": " + cause);
}

std::string YamlFile::place(const YAML::Node& node) const {
  return fmt::format("{}:{}", name_, node.Mark().line + 1);
}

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
