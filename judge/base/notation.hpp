#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

// Values as the statement of a function writes them, such as `nums = [1, 2], s = 'ab'`. They are
// held as JSON without blanks, so that equal values are mostly equal texts, and need no tree.
namespace judge {

struct NamedValue {
  std::string name;  // Empty for a bare value.
  std::string json;
};

using NamedValues = std::vector<NamedValue>;

// Commas or line ends part the values. A tuple is a list, Python's True and None are understood,
// and `Input:` or `Output:` may come first. A mistake is an Error with its line and column.
NamedValues read_values(std::string_view text);
std::optional<NamedValues> try_read_values(std::string_view text);

// The rest take and give JSON as read_values makes it.
using Items = std::vector<std::string_view>;

inline bool is_list(std::string_view json) {
  return json.starts_with('[');
}
inline bool is_string(std::string_view json) {
  return json.starts_with('"');
}

// Whether the values have just these names, in any order.
bool has_names(const NamedValues& values, const Words& names);
// In the order of the names if the values have those, and else in their own.
Items in_order_of(const NamedValues& values, const Words& names);

Items items_of(std::string_view list);
inline std::string list_of(const Words& items) {
  return '[' + join(items, ",") + ']';
}

std::string json_string(std::string_view text);
std::string string_in(std::string_view json);

// The class whose name starts a list of calls, if the values are such a list and their arguments.
std::string called_class(const NamedValues& values);

}  // namespace judge
