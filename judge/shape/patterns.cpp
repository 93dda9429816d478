#include "shape/patterns.hpp"

#include <unordered_set>

namespace judge {
namespace {

// Keys that are a step apart, and so share a bucket in a hash table of libstdc++.
struct CollidingKeys {
  Value step = 1;   // The table's number of buckets.
  Value count = 1;  // Of different keys.
};

CollidingKeys colliding_keys(std::size_t keys, Value range, double choice) {
  const auto fitting = [&](std::size_t buckets, std::size_t most) {
    const auto step = static_cast<Value>(buckets);
    return CollidingKeys{step, std::min(range / step + 1, static_cast<Value>(most))};
  };
  std::unordered_set<std::size_t> table;
  if (choice > 0.85) table.reserve(keys);
  std::size_t before = 1;
  std::size_t held_before = 0;
  for (std::size_t key = 0; key < std::min<std::size_t>(keys, 400'000); ++key) {
    const std::size_t buckets = table.bucket_count();
    table.insert(key);
    if (table.bucket_count() == buckets) continue;
    // The range has too few keys to make a table grow this far, so the keys repeat in the last one.
    if (key > 0 && range / table.bucket_count() < key) return fitting(buckets, key);
    std::tie(before, held_before) = std::pair(buckets, key);
  }
  // If the table has only just grown, most keys went into the smaller one, so that is the target.
  return fitting(keys < held_before * 4 / 3 ? before : table.bucket_count(), keys);
}

struct EdgeMaker {
  struct Edge {
    Value from;
    Value to;
    Value weight = unset;
  };

  EdgePattern pattern;
  Value vertices;
  Value edges;
  Interval weights;
  Value height;  // Of a grid.

  Edge edge(Value index, Random& random) const {
    if (pattern == EdgePattern::farthest) return {0, vertices - 1};
    if (pattern == EdgePattern::fan || pattern == EdgePattern::grid) {
      return weighted_edge(index, random);
    }
    if (index >= vertices - 1) return spare_edge(index);
    const Value child = index + 1;
    switch (pattern) {
      case EdgePattern::path:
        return {index, child};
      case EdgePattern::star:
        return {0, child};
      case EdgePattern::caterpillar:
        return {index / 2 * 2, child};
      case EdgePattern::binary_tree:
        return {index / 2, child};
      case EdgePattern::broom:
        return {std::min(index, vertices / 2), child};
      default:
        return {random.between(0, index), child};
    }
  }

  // An edge beyond those of the pattern. It joins near vertices and is heavy, so it is no shortcut.
  Edge spare_edge(Value index) const {
    const Value from = index % vertices;
    const Value reach = 2 + index / vertices;
    return {from + reach < vertices ? from : std::max<Value>(0, from - 2 * reach),
            from + reach < vertices ? from + reach : from, weights.high};
  }

  // In these graphs, SPFA and its like improve the same distances again and again.
  Edge weighted_edge(Value index, Random& random) const {
    const Value used = std::max<Value>(2, std::min(vertices, edges / 2 + 1));
    const Value vertex = index % (used - 1) + 1;
    if (index >= 2 * (used - 1)) return spare_edge(index);
    const bool is_second = index >= used - 1;
    if (pattern == EdgePattern::fan) {
      const Value far = used - vertex;
      const long double step =
          static_cast<long double>(weights.high - weights.low) / static_cast<long double>(used);
      return is_second
                 ? Edge{vertex - 1, vertex, weights.low}
                 : Edge{0, far,
                        weights.low + static_cast<Value>(step * static_cast<long double>(far))};
    }
    const Value heavy = random.between(weights.low, weights.high);
    if (is_second) return {std::max<Value>(0, vertex - height), vertex, heavy};
    return {vertex - 1, vertex, vertex % height == 0 ? weights.high : weights.low};
  }
};

}  // namespace

Pattern::Pattern(Kind kind, Interval bounds, Random& random)
    : kind_(kind), bounds_(bounds), is_steep_(random.one_in(2)), density_(random.fraction()) {
  const auto [low, high] = bounds;
  palette_ = {random.one_in(4) ? high : low, random.between(low, high), random.between(low, high)};
  if (kind == Kind::few || kind == Kind::sparse) {
    palette_[0] =
        random.one_in(2) ? random.between(low, high) : std::min(high, low + random.between(0, 1));
  }
  if (palette_[1] == palette_[0]) palette_[1] = palette_[0] == low ? high : low;
  palette_.resize(2 + random.below(2));
}

Value Pattern::ramp(std::size_t step, std::size_t steps) const {
  const long double slope = static_cast<long double>(bounds_.high - bounds_.low) /
                            static_cast<long double>(std::max<std::size_t>(steps, 2) - 1);
  return bounds_.low + static_cast<Value>(static_cast<long double>(step) *
                                          (is_steep_ ? slope : std::min(slope, 1.0L)));
}

void Pattern::fill(std::span<Value> run, Random& random) const {
  const auto [low, high] = bounds_;
  const std::size_t size = run.size();
  const Value first_key = low <= 0 ? 0 : low;
  const CollidingKeys keys =
      kind_ == Kind::colliding
          ? colliding_keys(size, std::max<Value>(high - first_key, 0), density_)
          : CollidingKeys();
  const Value centre = std::clamp<Value>(0, low, high);
  const auto value_at = [&, low = low, high = high](std::size_t place) {
    switch (kind_) {
      case Kind::rising:
        return ramp(place, size);
      case Kind::falling:
        return ramp(size - 1 - place, size);
      case Kind::constant:
        return palette_[0];
      case Kind::odd_last:
        return place + 1 == size ? std::min(low + 1, high) : low;
      case Kind::odd_first:
        return place == 0 ? std::min(low + 1, high) : low;
      case Kind::colliding:
        return first_key + keys.step * (static_cast<Value>(place) % keys.count);
      case Kind::periodic:
        return palette_[place % palette_.size()];
      case Kind::organ_pipe:
        return ramp(std::min(2 * place, 2 * (size - place) - 1), size);
      case Kind::caterpillar:
        return ramp(place / 2 * 2, size);
      case Kind::halving:
        return ramp(place / 2, size);
      case Kind::zigzag:
        return ramp(place % 2 == 0 ? place / 2 : size - 1 - place / 2, size);
      case Kind::sparse:
        return random.fraction() < density_ ? palette_[0] : unset;
      case Kind::extremes:
        return random.one_in(2) ? low : high;
      case Kind::few:
        return palette_[random.below(palette_.size())];
      case Kind::greatest:
        return density_ < 0.7 ? high : random.between(high - (high - low) / 1000, high);
      case Kind::close:
        return random.between(std::max(low, centre - 3), std::min(high, centre + 3));
      default:
        return unset;
    }
  };
  for (std::size_t place = 0; place < size; ++place) run[place] = value_at(place);
}

Interval widest_bounds(const Shape& shape, const Section& section, const Scope& scope, FieldId id) {
  const Column& column = section.columns[id];
  const auto [low, high] = shape.reach(id, scope, column.empty() ? 1 : column[0].size());
  return {low, std::max(low, high)};
}

bool starts_edge(const Shape& shape, FieldId id) {
  if (!shape.has_next(id) || !shape.block_of(id).rows) return false;
  const Field& from = shape.fields[id];
  const Field& to = shape.fields[id + 1];
  const bool follows_edge = id > 0 && starts_edge(shape, id - 1);
  return from.is_scalar() && to.is_scalar() && from.range.high.value.field &&
         from.range.high.value.field == to.range.high.value.field && !follows_edge;
}

void fill_edges(const Shape& shape, Section& section, const Scope& scope, FieldId id,
                EdgePattern pattern, Random& random) {
  const Value first = widest_bounds(shape, section, scope, id).low;
  const Value vertices = widest_bounds(shape, section, scope, id + 1).high - first + 1;
  if (vertices < 2) return;
  const bool is_ordered = shape.fields[id + 1].range.low.value.uses(id);
  const bool points_back = random.one_in(3);
  const bool counts_down = pattern != EdgePattern::fan && random.one_in(4);
  const bool has_weights = shape.has_next(id + 1) && shape.block_of(id).kinds.size() == 1 &&
                           shape.fields[id + 2].is_scalar();
  const Interval weights =
      has_weights ? widest_bounds(shape, section, scope, id + 2) : Interval{1, 1};
  Values& starts = section.columns[id][0];
  const EdgeMaker maker{pattern, vertices, static_cast<Value>(starts.size()), weights,
                        random.between(2, 10)};
  for (std::size_t row = 0; row < starts.size(); ++row) {
    auto [from, to, weight] = maker.edge(static_cast<Value>(row), random);
    if (counts_down) std::tie(from, to) = std::pair(vertices - 1 - from, vertices - 1 - to);
    if (is_ordered ? from > to : points_back) std::swap(from, to);
    starts[row] = first + from;
    section.columns[id + 1][0][row] = first + to;
    if (has_weights && weight != unset) section.columns[id + 2][0][row] = weight;
  }
}

}  // namespace judge
