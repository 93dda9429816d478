#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

// The tokens of a line, or of one part of a list with commas.
using Tokens = std::vector<std::string_view>;

// Without the blank ones, which tell nothing about an input's shape.
std::vector<std::string_view> filled_lines(std::string_view text);
void split_tokens(std::string_view line, Tokens& tokens);
std::vector<std::string_view> split_at_commas(std::string_view line);

// The number without its point, after filling it up to that many decimals. A token such as 007 is
// no number, since it would not be written that way again.
std::optional<Value> scaled_number(std::string_view token, int decimals = 0);
std::string scaled_text(Value value, int decimals);

}  // namespace judge
