#include "base/notation.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>

#include "base/error.hpp"

namespace judge {
namespace {

void append_escaped(char c, std::string& json) {
  if (c == '"' || c == '\\') json += '\\';
  if (static_cast<unsigned char>(c) < ' ') {
    json += fmt::format("\\u{:04x}", static_cast<int>(c));
  } else {
    json += c;
  }
}

class ValueReader {
 public:
  explicit ValueReader(std::string_view text) : text_(without_bom(text)), rest_(text_) {}

  NamedValues read() {
    skip_blanks();
    if (take("Input:") || take("Output:")) skip_blanks();
    NamedValues values;
    for (bool is_parted = true; !rest_.empty();) {
      NamedValue& value = values.emplace_back(NamedValue{take_name(), {}});
      if (!is_parted && value.name.empty()) reject("a comma or a new line");
      read_value(value.json, 0);
      is_parted = skip_blanks();
      is_parted = take(",") || is_parted;
      skip_blanks();
    }
    return values;
  }

 private:
  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  template <class Test>
  std::string_view take_while(const Test& test) {
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, test));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // Text that is copied from a web page has its no-break and zero-width spaces. The result says
  // whether a line ended.
  bool skip_blanks() {
    bool ends_line = false;
    if (!rest_.empty() && rest_[0] > ' ' && rest_[0] <= '~') return false;
    do {
      ends_line = contains_any(take_while(is_blank), {"\n", "\r"}) || ends_line;
    } while (take("\u00A0") || take("\u200B"));
    return ends_line;
  }

  std::string take_name() {
    const std::string_view before = rest_;
    const std::string_view name = take_while(is_word_character);
    skip_blanks();
    if (!name.empty() && !is_digit(name[0]) && take("=")) return std::string(name);
    rest_ = before;
    return {};
  }

  [[noreturn]] void reject(std::string_view expected) const {
    const std::string_view before = text_.substr(0, text_.size() - rest_.size());
    throw Error("line {}, column {}: expected {}, not {}", 1 + std::ranges::count(before, '\n'),
                before.size() - before.rfind('\n'), expected,
                trim(rest_).empty() ? "the end"
                                    : '`' + shortened(rest_.substr(0, rest_.find('\n')), 20) + '`');
  }

  void read_value(std::string& json, int depth) {
    skip_blanks();
    const char first = rest_.empty() ? ' ' : rest_[0];
    if (first == '[' || first == '(') return read_list(json, depth);
    if (first == '"' || first == '\'') return read_string(json);
    if (first == '-' || is_digit(first)) return read_number(json);
    const std::string_view before = rest_;
    const std::string word = lowercase(take_while(is_word_character));
    if (!is_one_of(word, {"true", "false", "null", "none"})) {
      rest_ = before;
      reject("a value");
    }
    json += word == "none" ? "null" : word;
  }

  void read_list(std::string& json, int depth) {
    if (depth == 100) reject("lists that nest at most 100 deep");
    const std::string_view closer = rest_[0] == '[' ? "]" : ")";
    rest_.remove_prefix(1);
    json += '[';
    for (skip_blanks(); !take(closer); skip_blanks()) {
      if (json.back() != '[') json += ',';
      take_plain_numbers(json);
      read_value(json, depth + 1);
      skip_blanks();
      if (!take(",") && !rest_.starts_with(closer)) reject(fmt::format("a comma or {}", closer));
    }
    json += ']';
  }

  // Most of a large case is whole numbers, which need only be copied. This takes those that a comma
  // and a further number follow.
  void take_plain_numbers(std::string& json) {
    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    const char* copied = at;
    for (const char* next = at; next != end; at = next) {
      const char* const digits = *next == '-' ? next + 1 : next;
      for (next = digits; next != end && is_digit(*next);) ++next;
      if (next == digits || end - next < 3 || *next != ',' ||
          (*digits == '0' && next > digits + 1)) {
        break;
      }
      const char* const comma = next++;
      if (*next == ' ') ++next;
      if (*next != '-' && !is_digit(*next)) break;
      if (next == comma + 1) continue;
      json.append(copied, comma + 1);
      copied = next;
    }
    json.append(copied, at);
    rest_ = {at, end};
  }

  void read_number(std::string& json) {
    const char* start = rest_.data();
    take("-");
    // In a statement, 0011 would be binary.
    if (rest_.size() > 1 && rest_[0] == '0' && is_digit(rest_[1])) reject("no leading zero");
    take_digits();
    if (take(".")) take_digits();
    if (take("e") || take("E")) {
      if (!take("-")) take("+");
      take_digits();
    }
    json.append(start, rest_.data());
  }

  void take_digits() {
    if (take_while(is_digit).empty()) reject("a digit");
  }

  void read_string(std::string& json) {
    const std::string_view quote = rest_.substr(0, 1);
    rest_.remove_prefix(1);
    json += '"';
    while (!take(quote)) {
      if (rest_.empty() || rest_[0] == '\n') reject("a closing quote");
      if (take("\\")) {
        for (const char c : take_escaped()) append_escaped(c, json);
      } else {
        append_escaped(rest_[0], json);
        rest_.remove_prefix(1);
      }
    }
    json += '"';
  }

  // As in Python, a backslash that starts no escape stands for itself.
  std::string take_escaped() {
    constexpr std::string_view letters = "\\\"'/ntrbf";
    constexpr std::string_view meanings = "\\\"'/\n\t\r\b\f";
    for (std::size_t each = 0; each < letters.size(); ++each) {
      if (take(letters.substr(each, 1))) return {meanings[each]};
    }
    if (!take("u")) return "\\";
    int code = take_code_unit();
    if ((code & 0xFC00) == 0xD800 && take("\\u")) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (take_code_unit() & 0x3FF);
    }
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data())};
  }

  int take_code_unit() {
    const std::string_view digits = rest_.substr(0, 4);
    std::uint16_t unit = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr -
            digits.data() !=
        4) {
      reject("four hexadecimal digits");
    }
    rest_.remove_prefix(4);
    return unit;
  }

  std::string_view text_;
  std::string_view rest_;
};

}  // namespace

NamedValues read_values(std::string_view text) {
  return ValueReader(text).read();
}

std::optional<NamedValues> try_read_values(std::string_view text) try {
  return read_values(text);
} catch (const Error&) {
  return std::nullopt;
}

bool has_names(const NamedValues& values, const Words& names) {
  return std::ranges::is_permutation(mapped(values, &NamedValue::name), names);
}

Items in_order_of(const NamedValues& values, const Words& names) {
  auto sorted = mapped(values, [](const NamedValue& value) { return &value; });
  if (has_names(values, names)) {
    std::ranges::stable_sort(
        sorted, {}, [&](const NamedValue* value) { return std::ranges::find(names, value->name); });
  }
  return mapped(sorted, [](const NamedValue* value) { return std::string_view(value->json); });
}

Items items_of(std::string_view list) {
  Items items;
  if (list.size() <= 2) return items;
  std::size_t start = 1;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 1; at + 1 < list.size(); ++at) {
    const char c = list[at];
    if (c == '\\') ++at;
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    depth += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
    if (c != ',' || depth > 0) continue;
    items.push_back(list.substr(start, at - start));
    start = at + 1;
  }
  items.push_back(list.substr(start, list.size() - 1 - start));
  return items;
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) append_escaped(c, json);
  return json + '"';
}

std::string string_in(std::string_view json) {
  std::string text;
  for (std::size_t at = 1; at + 1 < json.size(); ++at) {
    if (json[at] == '\\' && json[++at] == 'u') {
      text += static_cast<char>(std::stoi(std::string(json.substr(at + 1, 4)), nullptr, 16));
      at += 4;
    } else {
      text += json[at];
    }
  }
  return text;
}

std::string called_class(const NamedValues& values) {
  if (values.size() != 2 || !values[0].json.starts_with("[\"") || !is_list(values[1].json)) {
    return {};
  }
  const Items names = items_of(values[0].json);
  const Items arguments = items_of(values[1].json);
  const bool are_calls = names.size() == arguments.size() &&
                         std::ranges::all_of(names, is_string) &&
                         std::ranges::all_of(arguments, is_list);
  return are_calls ? string_in(names[0]) : "";
}

}  // namespace judge
