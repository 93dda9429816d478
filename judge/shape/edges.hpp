#pragma once

#include <functional>
#include <numeric>

#include "shape/instance.hpp"
#include "shape/random.hpp"

// The rules that hold for a graph. Checking, mending and learning share the tests for them.
namespace judge {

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

// These leave alone what is right already, and return false if they find no way.
bool mend_edges(const Block& block, const Edges& edges, Random& random);
// The vertices go from 1 to `bounds.high`. Either the list leaves out the first, which is the root,
// or the root's parent is less than 1.
bool mend_parents(Values& parents, Interval bounds, Random& random);

}  // namespace judge
