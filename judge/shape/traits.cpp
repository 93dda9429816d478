#include "shape/traits.hpp"

#include <set>

#include "shape/components.hpp"
#include "shape/conform.hpp"

namespace judge {
namespace {

// Moves equal values apart, and any beyond the bounds inside them.
bool spread(Values& run, Bounds bounds) {
  const auto count = static_cast<Value>(run.size());
  if (bounds.high - bounds.low < count - 1) return false;
  std::vector<std::pair<Value, std::size_t>> order;
  for (std::size_t place = 0; place < run.size(); ++place) order.emplace_back(run[place], place);
  std::ranges::sort(order);
  Value least = bounds.low;
  for (Value rank = 0; rank < count; ++rank) {
    Value& value = run[order[rank].second];
    value = std::clamp(value, least, bounds.high - (count - 1 - rank));
    least = value + 1;
  }
  return true;
}

bool fits_numeral(const Field& field, const Values& text, std::size_t place) {
  const char symbol = field.symbols[text[place]][0];
  if (text.size() == 1) return is_digit(symbol);
  const bool is_first_digit = place == 0 || (place == 1 && field.symbols[text[0]] == "-");
  return (symbol == '-' && place == 0) || (is_digit(symbol) && !(is_first_digit && symbol == '0'));
}

// Either way round.
bool place_edge(const Edges& edges, std::size_t row, Value u, Value v) {
  if (!edges.allows(row, u, v)) std::swap(u, v);
  if (!edges.allows(row, u, v)) return false;
  edges.starts[row] = u;
  edges.ends[row] = v;
  return true;
}

bool separate(const Block& block, const Edges& edges, Random& random) {
  const bool is_simple = block.pairs == Block::Pairs::simple;
  std::set<std::pair<Value, Value>> seen;
  const auto is_new = [&](std::size_t row) {
    const Value u = edges.starts[row];
    const Value v = edges.ends[row];
    return is_simple ? u != v && seen.emplace(std::min(u, v), std::max(u, v)).second
                     : seen.emplace(u, v).second;
  };
  std::vector<std::size_t> repeats;
  for (std::size_t row = 0; row < edges.starts.size(); ++row) {
    if (!is_new(row)) repeats.push_back(row);
  }
  // Enough for a complete graph, whose last edges are hard to hit.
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

// Edges that close a cycle are moved to join what is apart.
bool connect(const Edges& edges, bool is_tree, Random& random) {
  const Value first = edges.vertices.low;
  const Value count = edges.vertices.high - first + 1;
  const auto rows = static_cast<Value>(edges.starts.size());
  if (count < 1 || rows < count - 1 || (is_tree && rows != count - 1)) return false;
  Components components(count);
  std::vector<std::size_t> spare;
  for (Value row = 0; row < rows; ++row) {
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

}  // namespace

bool are_distinct(Values values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) == values.end();
}

bool mend_run(const Field& field, Values& run, Bounds bounds, Random& random) {
  if (run.empty() ||
      (field.order == Field::Order::any && !field.is_distinct && !field.is_permutation)) {
    return true;
  }
  if (bounds.low > bounds.high) return false;
  for (Value& value : run) {
    if (value == unset) value = random.between(bounds.low, bounds.high);
  }
  if (field.is_permutation) {
    bounds.high = std::min(bounds.high, bounds.low + static_cast<Value>(run.size()) - 1);
  }
  if ((field.is_distinct || field.is_permutation) && !spread(run, bounds)) return false;
  if (field.order != Field::Order::any) std::ranges::sort(run);
  if (field.order == Field::Order::descending) std::ranges::reverse(run);
  return true;
}

bool keeps_order(const Field& field, const Values& run) {
  if (field.order == Field::Order::ascending && !std::ranges::is_sorted(run)) return false;
  if (field.order == Field::Order::descending && !std::ranges::is_sorted(run, std::greater())) {
    return false;
  }
  return !(field.is_distinct || field.is_permutation) || are_distinct(run);
}

bool spells_number(const Field& field, const Values& text) {
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (!fits_numeral(field, text, place)) return false;
  }
  return true;
}

bool mend_symbols(const Field& field, Column& column, Random& random) {
  const Value one = std::ranges::find(field.symbols, "1") - field.symbols.begin();
  for (Values& run : column) {
    if (!field.is_numeral || spells_number(field, run)) continue;
    if (one > field.range.high.add) return false;
    for (std::size_t place = 0; place < run.size(); ++place) {
      if (!fits_numeral(field, run, place)) run[place] = one;
    }
  }
  if (field.once.empty()) return true;
  const auto is_plain = [&](Value symbol) { return std::ranges::count(field.once, symbol) == 0; };
  Value filler = 0;
  while (!is_plain(filler)) ++filler;
  if (filler > field.range.high.add) return false;
  std::set<Value> missing(field.once.begin(), field.once.end());
  std::vector<Value*> free;
  for (Values& run : column) {
    for (Value& symbol : run) {
      if (missing.erase(symbol) > 0) continue;
      if (!is_plain(symbol)) symbol = filler;
      free.push_back(&symbol);
    }
  }
  if (free.size() < missing.size()) return false;
  for (const Value symbol : missing) {
    std::swap(free[random.below(free.size())], free.back());
    *free.back() = symbol;
    free.pop_back();
  }
  return true;
}

bool mend_edges(const Block& block, const Edges& edges, Random& random) {
  const bool must_connect = block.is_connected || block.pairs == Block::Pairs::tree;
  if (block.pairs != Block::Pairs::any && block.pairs != Block::Pairs::tree &&
      !separate(block, edges, random)) {
    return false;
  }
  return !must_connect || connect(edges, block.pairs == Block::Pairs::tree, random);
}

}  // namespace judge
