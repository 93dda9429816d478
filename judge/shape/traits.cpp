#include "shape/traits.hpp"

#include <bit>
#include <map>
#include <set>

#include "shape/invent.hpp"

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

// Makes the values distinct and brings them within the bounds, moving each as little as it can.
bool spread(Values& run, Interval bounds) {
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

// The Miller-Rabin test, with bases that decide every 64-bit number.
bool is_prime(Value number) {
  const auto times = [&](Value left, Value right) {
    return static_cast<Value>(static_cast<__int128_t>(left) * right % number);
  };
  const auto passes = [&](Value base) {
    if (number % base == 0) return number == base;
    const int twos = std::countr_zero(static_cast<std::uint64_t>(number - 1));
    Value power = 1;
    for (Value rest = (number - 1) >> twos; rest > 0; rest /= 2, base = times(base, base)) {
      if (rest % 2 == 1) power = times(power, base);
    }
    if (power == 1) return true;
    for (int step = 1; step < twos && power != number - 1; ++step) power = times(power, power);
    return power == number - 1;
  };
  return number > 1 &&
         std::ranges::all_of(std::array{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}, passes);
}

// Turns each bracket that could have no match.
void balance(Values& text) {
  Value depth = 0;
  for (Value place = 0; place < std::ssize(text); ++place) {
    if (depth == 0) text[place] = 0;
    if (depth >= std::ssize(text) - place) text[place] = 1;
    depth += text[place] == 0 ? 1 : -1;
  }
}

bool fits_numeral(const Field& field, const Values& text, std::size_t place) {
  const char symbol = field.symbols[text[place]][0];
  if (text.size() == 1) return is_digit(symbol);
  const bool is_first_digit = place == 0 || (place == 1 && field.symbols[text[0]] == "-");
  return (symbol == '-' && place == 0) || (is_digit(symbol) && !(is_first_digit && symbol == '0'));
}

bool mend_numerals(const Field& field, Column& column) {
  const Value one = std::ranges::find(field.symbols, "1") - field.symbols.begin();
  for (Values& run : column) {
    if (spells_number(field, run)) continue;
    if (one == std::ssize(field.symbols)) return false;
    for (std::size_t place = 0; place < run.size(); ++place) {
      if (!fits_numeral(field, run, place)) run[place] = one;
    }
  }
  return true;
}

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

std::optional<std::size_t> repeated_value(const Values& run) {
  Values sorted = run;
  std::ranges::sort(sorted);
  const auto twice = std::ranges::adjacent_find(sorted);
  if (twice == sorted.end()) return std::nullopt;
  return std::find(std::ranges::find(run, *twice) + 1, run.end(), *twice) - run.begin();
}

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

bool mend_run(const Field& field, Values& run, Interval bounds, Random& random) {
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

std::optional<Disorder> disorder_in(const Field& field, const Values& run, Value first) {
  const bool descends = field.order == Field::Order::descending;
  for (std::size_t place = 1; field.order != Field::Order::any && place < run.size(); ++place) {
    if (descends ? run[place] > run[place - 1] : run[place] < run[place - 1]) {
      return Disorder{place, descends ? "descending" : "sorted"};
    }
  }
  for (std::size_t place = 0; field.is_permutation && place < run.size(); ++place) {
    if (run[place] < first || run[place] - first >= std::ssize(run)) {
      return Disorder{place, "permutation"};
    }
  }
  const auto repeat =
      field.is_distinct || field.is_permutation ? repeated_value(run) : std::nullopt;
  if (!repeat) return std::nullopt;
  return Disorder{*repeat, field.is_permutation ? "permutation" : "distinct"};
}

bool spells_number(const Field& field, const Values& text) {
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (!fits_numeral(field, text, place)) return false;
  }
  return true;
}

bool is_among(Field::Numbers numbers, Value value) {
  using enum Field::Numbers;
  return numbers == any ||
         (numbers == prime ? is_prime(value) : (value % 2 == 0) == (numbers == even));
}

bool is_balanced(const Values& text) {
  Values mended = text;
  balance(mended);
  return text.size() % 2 == 0 && mended == text;
}

Values marked_symbols(const Field& field) {
  Values symbols = field.once;
  append(symbols, field.needed);
  return symbols;
}

bool mend_number(Field::Numbers numbers, Value& value, Interval bounds) {
  if (numbers == Field::Numbers::prime) bounds.low = std::max<Value>(bounds.low, 2);
  const Value start = std::max(value, bounds.low);
  for (const Value step : {-1, 1}) {
    for (value = start; bounds.holds(value); value += step) {
      if (is_among(numbers, value)) return true;
    }
  }
  return false;
}

bool mend_symbols(const Field& field, Column& column, Random& random) {
  if (field.is_balanced) {
    std::ranges::for_each(column, balance);
    return std::ranges::all_of(column, is_balanced);
  }
  if (field.is_numeral && !mend_numerals(field, column)) return false;
  const Values marked = marked_symbols(field);
  if (marked.empty()) return true;
  const auto is_plain = [&](Value symbol) { return !contains(field.once, symbol); };
  Value filler = 0;
  while (!is_plain(filler)) ++filler;
  if (filler == std::ssize(field.symbols)) return false;
  std::set<Value> missing(marked.begin(), marked.end());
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
  const bool is_tree = block.pairs == Block::Pairs::tree;
  if (block.has_distinct_pairs() && !separate(block, edges, random)) return false;
  if ((is_tree || block.is_connected) && !connect(edges, is_tree, random)) return false;
  return !block.is_acyclic || !edge_on_cycle(edges.starts, edges.ends) ||
         break_cycles(block, edges, random);
}

}  // namespace judge
