#pragma once

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// Traits are the rules that hold for many values together. Checking, mending and learning share
// the tests for them.

// A value that keeps a run from being sorted, distinct or a permutation, as its field asks.
struct Disorder {
  std::size_t place;
  const char* trait;
};

// A permutation must count up from `first`.
std::optional<Disorder> disorder_in(const Field& field, const Values& run, Value first);
std::optional<std::size_t> repeated_value(const Values& run);
bool spells_number(const Field& field, const Values& text);
bool is_among(Field::Numbers numbers, Value value);
bool is_multiple(Value value, Value divisor);
// The lines that agree with an earlier one in all the fields of the block's key.
std::vector<std::size_t> repeated_lines(const Shape& shape, const Section& section,
                                        const Block& block);
bool is_balanced(const Values& text);
bool is_symmetric(const Column& matrix);
// Those that must occur, whether once or more often.
Values marked_symbols(const Field& field);

// Each of these leaves alone what is right already, and returns false if it finds no way.

// Makes the run a permutation, distinct or sorted. Of two values, the smaller stays the smaller.
bool mend_run(const Field& field, Values& run, Interval bounds, Random& random);
// Moves the value to a nearby one that breaks no rule.
bool mend_number(const Field& field, const Scope& scope, Value& value, Interval bounds);
// Mends the symbols that must occur, and a text that must be a number or balanced.
bool mend_symbols(const Field& field, Column& column, Random& random);
// Moves each value within its own bounds, by a share of the room that it has there.
bool mend_sum(Values& run, const std::vector<Interval>& bounds, Interval allowed);
// Copies what lies above the diagonal to below it. It is false unless the matrix is square.
bool mirror(Column& matrix);

}  // namespace judge
