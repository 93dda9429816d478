#pragma once

#include "shape/shape.hpp"
#include "shape/shape_tokens.hpp"

// The numbers and quoted texts of a shape's line.
namespace judge {

// Characters in quotes, with ranges such as a-z.
Words take_alphabet(ShapeTokens& line);
std::string take_word(ShapeTokens& line);

// Such as 200,000, 2e5 or 2*10^5, times ten for each of the decimals.
Value take_number(ShapeTokens& line, int decimals);

// What a + 7 or a - 1 adds, if one comes next.
Value take_addend(ShapeTokens& line, int decimals = 0);
Amount constant_with_addend(ShapeTokens& line, Value first, int decimals);

// The most decimals of the numbers up to the end of the field.
int decimals_ahead(const ShapeTokens& line);

}  // namespace judge
