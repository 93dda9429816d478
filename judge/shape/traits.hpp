#pragma once

#include <functional>
#include <numeric>

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// Traits are the rules that hold for many values together. Checking, mending and learning share
// the tests for them.

// The connected parts of a graph, as its edges are added.
class Components {
 public:
  explicit Components(std::size_t size) : leaders_(size) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::size_t leader(std::size_t vertex) {
    while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
    return vertex;
  }

  // Returns false if they were joined already. The first one's leader then leads both.
  bool join(std::size_t first, std::size_t second) {
    if (leader(first) == leader(second)) return false;
    leaders_[leader(second)] = leader(first);
    return true;
  }

 private:
  std::vector<std::size_t> leaders_;
};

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
bool is_balanced(const Values& text);
// Those that must occur, whether once or more often.
Values marked_symbols(const Field& field);

// In a simple graph, a loop counts as a repeat, and so does the reverse of an earlier edge.
std::optional<std::size_t> repeated_pair(const Values& starts, const Values& ends, bool is_simple);
// The first edge that starts on a directed cycle, or where one leads.
std::optional<std::size_t> edge_on_cycle(const Values& starts, const Values& ends);
// It equals the number of vertices if and only if the edges connect them all.
Value joined_vertices(const Values& starts, const Values& ends);
// The vertices of a block that has pairs are all that either end of an edge can be.
Interval vertices_of(const Shape& shape, const Block& block, const Scope& scope, std::size_t rows);

struct Edges {
  Values& starts;
  Values& ends;
  Interval vertices;
  std::function<bool(std::size_t row, Value start, Value end)> allows;
};

// Each of these leaves alone what is right already, and returns false if it finds no way.

// Makes the run a permutation, distinct or sorted. Of two values, the smaller stays the smaller.
bool mend_run(const Field& field, Values& run, Interval bounds, Random& random);
// Moves the value to a nearby one that is even, odd or prime, as asked.
bool mend_number(Field::Numbers numbers, Value& value, Interval bounds);
// Mends the symbols that must occur, and a text that must be a number or balanced.
bool mend_symbols(const Field& field, Column& column, Random& random);
bool mend_edges(const Block& block, const Edges& edges, Random& random);

}  // namespace judge
