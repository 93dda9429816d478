#pragma once

#include <span>

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// The classic ways to be hard on a solution. They write values without regard to the rest of the
// shape, and `conform` then mends what needs it.

class Pattern {
 public:
  // In the order in which a search tries them.
  enum class Kind {
    rising,
    falling,
    constant,
    odd_last,
    colliding,
    periodic,
    organ_pipe,
    caterpillar,
    halving,
    zigzag,
    odd_first,
    sparse,
    extremes,
    few,
    close,
    greatest,
    uniform
  };
  static constexpr std::size_t kinds = static_cast<std::size_t>(Kind::uniform) + 1;

  Pattern(Kind kind, Interval bounds, Random& random);
  void fill(std::span<Value> run, Random& random) const;

 private:
  Value ramp(std::size_t step, std::size_t steps) const;

  Kind kind_;
  Interval bounds_;
  Values palette_;
  bool is_steep_;
  double density_;
};

enum class EdgePattern {
  path,
  star,
  fan,
  grid,
  caterpillar,
  binary_tree,
  broom,
  farthest,
  random_tree
};
constexpr std::size_t edge_patterns = static_cast<std::size_t>(EdgePattern::random_tree) + 1;

// Whether this field and the next go up to the same earlier field, as the ends of an edge do.
bool starts_edge(const Shape& shape, FieldId id);

// Writes the ends of the edges that start at this field, and for some patterns their weights.
void fill_edges(const Shape& shape, Section& section, const Scope& scope, FieldId id,
                EdgePattern pattern, Random& random);

// The least and the greatest that the field can be on any of its lines. It is never empty.
Interval widest_bounds(const Shape& shape, const Section& section, const Scope& scope, FieldId id);

}  // namespace judge
