#include "shape/edges.hpp"

#include <map>
#include <set>

namespace judge {
namespace {

struct PairSet {
  bool is_simple;
  std::set<std::pair<Value, Value>> seen{};

  bool add(Value u, Value v) {
    if (is_simple && u > v) std::swap(u, v);
    return !(is_simple && u == v) && seen.emplace(u, v).second;
  }
};

// Writes the edge to the row in whichever direction the bounds allow.
bool place_edge(const Edges& edges, std::size_t row, Value u, Value v) {
  if (!edges.allows(row, u, v)) std::swap(u, v);
  if (!edges.allows(row, u, v)) return false;
  edges.starts[row] = u;
  edges.ends[row] = v;
  return true;
}

bool separate(const Block& block, const Edges& edges, Random& random) {
  PairSet seen{block.pairs == Block::Pairs::simple};
  const auto is_new = [&](std::size_t row) { return seen.add(edges.starts[row], edges.ends[row]); };
  std::vector<std::size_t> repeats;
  for (std::size_t row = 0; row < edges.starts.size(); ++row) {
    if (!is_new(row)) repeats.push_back(row);
  }
  // This many tries suffice for a complete graph, whose last edges are hard to hit at random.
  std::size_t tries = 200 + 40 * edges.starts.size();
  const auto any_vertex = [&] { return random.between(edges.vertices.low, edges.vertices.high); };
  for (const std::size_t row : repeats) {
    for (bool is_placed = false; !is_placed;) {
      if (tries-- == 0) return false;
      const Value u = random.one_in(2) ? edges.starts[row] : any_vertex();
      is_placed = place_edge(edges, row, u, any_vertex()) && is_new(row);
    }
  }
  return true;
}

// Edges that close a cycle are moved so that they join separate components.
bool connect(const Edges& edges, bool is_tree, Random& random) {
  const Value first = edges.vertices.low;
  const Value count = edges.vertices.high - first + 1;
  const auto rows = static_cast<Value>(edges.starts.size());
  if (count < 1 || rows < count - 1 || (is_tree && rows != count - 1)) return false;
  Components components(count);
  std::vector<std::size_t> spare;
  for (Value row = 0; row < rows; ++row) {
    if (!edges.vertices.holds(edges.starts[row]) || !edges.vertices.holds(edges.ends[row])) {
      return false;
    }
    if (!components.join(edges.starts[row] - first, edges.ends[row] - first)) spare.push_back(row);
  }
  // All vertices below this one are joined by now.
  for (Value vertex = 1; vertex < count; ++vertex) {
    const Value other = random.between(0, vertex - 1);
    if (!components.join(other, vertex)) continue;
    if (!place_edge(edges, spare.back(), first + other, first + vertex)) return false;
    spare.pop_back();
  }
  return true;
}

// Points every edge away from a random vertex, in the order of their numbers from there.
bool break_cycles(const Block& block, const Edges& edges, Random& random) {
  const Value first = random.between(edges.vertices.low, edges.vertices.high);
  for (std::size_t row = 0; row < edges.starts.size(); ++row) {
    Value u = edges.starts[row];
    Value v = edges.ends[row];
    if (u == v) v = u == edges.vertices.low ? u + 1 : u - 1;
    if (std::pair(u < first, u) > std::pair(v < first, v)) std::swap(u, v);
    if (!place_edge(edges, row, u, v)) return false;
  }
  return !edge_on_cycle(edges.starts, edges.ends) &&
         !(block.has_distinct_pairs() &&
           repeated_pair(edges.starts, edges.ends, block.pairs == Block::Pairs::simple));
}

}  // namespace

std::optional<std::size_t> repeated_pair(const Values& starts, const Values& ends, bool is_simple) {
  PairSet seen{is_simple};
  for (std::size_t row = 0; row < starts.size(); ++row) {
    if (!seen.add(starts[row], ends[row])) return row;
  }
  return std::nullopt;
}

std::optional<std::size_t> edge_on_cycle(const Values& starts, const Values& ends) {
  std::map<Value, Values> targets;
  std::map<Value, std::size_t> entering;
  for (std::size_t row = 0; row < starts.size(); ++row) {
    targets[starts[row]].push_back(ends[row]);
    ++entering[ends[row]];
  }
  Values free;
  for (const auto& entry : targets) {
    if (entering[entry.first] == 0) free.push_back(entry.first);
  }
  for (std::size_t next = 0; next < free.size(); ++next) {
    for (const Value end : targets[free[next]]) {
      if (--entering[end] == 0) free.push_back(end);
    }
  }
  const auto left = std::ranges::find_if(starts, [&](Value start) { return entering[start] > 0; });
  return left == starts.end() ? std::nullopt : std::optional<std::size_t>(left - starts.begin());
}

Value joined_vertices(const Values& starts, const Values& ends) {
  if (starts.empty()) return 1;
  const Value first = std::min(std::ranges::min(starts), std::ranges::min(ends));
  const Value last = std::max(std::ranges::max(starts), std::ranges::max(ends));
  Value joined = 1;
  if (last - first > std::ssize(starts)) return joined;
  Components components(last - first + 1);
  for (std::size_t row = 0; row < starts.size(); ++row) {
    joined += components.join(starts[row] - first, ends[row] - first) ? 1 : 0;
  }
  return joined;
}

Interval vertices_of(const Shape& shape, const Block& block, const Scope& scope, std::size_t rows) {
  const Interval starts = shape.reach(block.first_field(), scope, rows);
  const Interval ends = shape.reach(block.first_field() + 1, scope, rows);
  return {std::min(starts.low, ends.low), std::max(starts.high, ends.high)};
}

bool mend_edges(const Block& block, const Edges& edges, Random& random) {
  const bool is_tree = block.pairs == Block::Pairs::tree;
  if (block.has_distinct_pairs() && !separate(block, edges, random)) return false;
  if ((is_tree || block.is_connected) && !connect(edges, is_tree, random)) return false;
  return !block.is_acyclic || !edge_on_cycle(edges.starts, edges.ends) ||
         break_cycles(block, edges, random);
}

bool mend_parents(Values& parents, Interval bounds, Random& random) {
  const Value first_child = bounds.high - std::ssize(parents) + 1;
  if (first_child != 1 && first_child != 2) return false;
  // The root hangs from vertex 0.
  Components components(bounds.high + 1);
  Value root = first_child - 1;
  components.join(0, root);
  Values loose;
  for (Value child = first_child; child <= bounds.high; ++child) {
    const Value parent = std::clamp<Value>(parents[child - first_child], 0, bounds.high);
    if ((parent == 0 && root > 0) || !components.join(parent, child)) {
      loose.push_back(child);
    } else if (parent == 0) {
      root = child;
    }
  }
  for (const Value child : loose) {
    Value parent = random.between(1, bounds.high);
    if (components.leader(parent) != components.leader(0)) parent = root;
    components.join(parent, child);
    parents[child - first_child] = parent == 0 ? bounds.low : parent;
    if (parent == 0) root = child;
  }
  return bounds.low < 1 || first_child == 2;
}

}  // namespace judge
