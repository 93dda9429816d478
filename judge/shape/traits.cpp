#include "shape/traits.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <unordered_set>

namespace judge {
namespace {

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

}  // namespace

std::optional<std::size_t> repeated_value(const Values& run) {
  Values sorted = run;
  std::ranges::sort(sorted);
  const auto twice = std::ranges::adjacent_find(sorted);
  if (twice == sorted.end()) return std::nullopt;
  return std::find(std::ranges::find(run, *twice) + 1, run.end(), *twice) - run.begin();
}

bool mend_run(const Field& field, Values& run, Interval bounds, Random& random) {
  if (run.empty() || !field.has_order_rule()) return true;
  if (bounds.is_empty()) return false;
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
  if (numbers == power_of_two) return value > 0 && (value & (value - 1)) == 0;
  return numbers == any ||
         (numbers == prime ? is_prime(value) : (value % 2 == 0) == (numbers == even));
}

bool is_multiple(Value value, Value divisor) {
  return divisor == 0 ? value == 0 : value % divisor == 0;
}

std::vector<std::size_t> repeated_lines(const Shape& shape, const Section& section,
                                        const Block& block) {
  std::vector<std::size_t> repeats;
  if (block.key.empty()) return repeats;
  std::unordered_set<std::string> seen;
  for (std::size_t row = 0; row < section.rows[&block - shape.blocks.data()].size(); ++row) {
    Values line;
    for (const FieldId id : block.key) {
      line.push_back(measure_at(shape.fields[id], section.columns[id], row));
      if (shape.fields[id].length) append(line, section.columns[id][row]);
    }
    if (!seen.insert(fmt::format("{}", fmt::join(line, " "))).second) repeats.push_back(row);
  }
  return repeats;
}

bool is_balanced(const Values& text) {
  Values mended = text;
  balance(mended);
  return text.size() % 2 == 0 && mended == text;
}

bool is_symmetric(const Column& matrix) {
  Column mended = matrix;
  return mirror(mended) && mended == matrix;
}

Values marked_symbols(const Field& field) {
  Values symbols = field.once;
  append(symbols, field.needed);
  return symbols;
}

bool mend_number(const Field& field, const Scope& scope, Value& value, Interval bounds) {
  constexpr int most_steps = 2000;  // No gap between primes is longer.
  const bool doubles = field.numbers == Field::Numbers::power_of_two;
  const Value divisor = field.divisor ? std::max<Value>(1, std::abs(scope(*field.divisor))) : 1;
  const auto is_equal = [&](const Expression& other) { return scope(other) == value; };
  Value start =
      doubles || field.numbers == Field::Numbers::prime ? std::max<Value>(value, 1) : value;
  start =
      doubles ? static_cast<Value>(std::bit_floor<std::uint64_t>(start)) : start - start % divisor;
  for (const Value sign : {-1, 1}) {
    value = start;
    for (int step = 0; step < most_steps && (sign < 0 ? value >= bounds.low : value <= bounds.high);
         ++step) {
      if (bounds.holds(value) && is_among(field.numbers, value) &&
          (!field.divisor || is_multiple(value, scope(*field.divisor))) &&
          std::ranges::none_of(field.differs_from, is_equal)) {
        return true;
      }
      value = doubles ? (sign < 0 ? value / 2 : value * 2) : value + sign * divisor;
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
  if (filler > 0 && filler == std::ssize(field.symbols)) return false;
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

bool mend_sum(Values& run, const std::vector<Interval>& bounds, Interval allowed) {
  const auto sum = std::accumulate(run.begin(), run.end(), __int128_t{0});
  if (allowed.is_empty()) return false;
  const Value sign = sum < allowed.low ? 1 : -1;
  const auto room_at = [&](std::size_t place) {
    return sign > 0 ? bounds[place].high - run[place] : run[place] - bounds[place].low;
  };
  __int128_t missing = sign > 0 ? allowed.low - sum : sum - allowed.high;
  __int128_t room = 0;
  for (std::size_t place = 0; place < run.size(); ++place) room += room_at(place);
  for (std::size_t place = 0; missing > 0 && missing <= room; ++place) {
    const Value own = room_at(place);
    const auto share = static_cast<Value>(
        std::llround(static_cast<long double>(missing) / static_cast<long double>(room) * own));
    room -= own;
    const auto change = static_cast<Value>(
        std::clamp<__int128_t>(share, missing - room, std::min<__int128_t>(own, missing)));
    run[place] += sign * change;
    missing -= change;
  }
  return missing <= 0;
}

bool mirror(Column& matrix) {
  for (std::size_t row = 0; row < matrix.size(); ++row) {
    if (matrix[row].size() != matrix.size()) return false;
    for (std::size_t place = 0; place < row; ++place) matrix[row][place] = matrix[place][row];
  }
  return true;
}

}  // namespace judge
