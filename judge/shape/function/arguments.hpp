#pragma once

#include "shape/instance.hpp"
#include "shape/shape_tokens.hpp"

// A shape with a signature has the same fields and blocks as any other, so the same code invents,
// checks and shrinks its inputs. Only their text differs, and it is translated here.
namespace judge {

// In the statement's notation, such as `nums = [1,2], k = 3`.
std::string arguments_text(const Shape& shape, const Instance& instance);

// The lines that the shape's blocks describe, with the counts that no argument holds. A string may
// be empty or have blanks, so each line starts with a [, and each token with `token_start`. It is
// an error if the values do not have the shape's types.
std::string arguments_as_lines(const Shape& shape, std::string_view text);

constexpr char token_start = '\x1F';

// Whether an argument or a call holds the field.
bool is_given(const Shape& shape, FieldId id);

// Why the shape cannot be written as its signature says. It is empty if it can.
std::string fault_in_signature(const Shape& shape);

// Reads a line such as `arguments: n, edges = [u, v]` into the shape, if it is such a line.
bool take_signature(ShapeTokens& line, Shape& shape);

}  // namespace judge
