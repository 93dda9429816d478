#include "shape/invent.hpp"

#include <array>
#include <map>
#include <numeric>

#include "shape/patterns.hpp"

namespace judge {
namespace {

constexpr int most_attempts = 60;
// Each test of several lines takes about a kilobyte while it is invented.
constexpr Value most_long_tests = 100'000;

// Whether the key of a size is that of a length on a single line.
bool is_length(const Shape& shape, FieldId id) {
  if (id >= shape.fields.size() || shape.block_of(id).rows) return false;
  return shape.fields[id].length || std::ranges::any_of(shape.fields, [&](const Field& field) {
           return field.length && field.length->uses(id) &&
                  !shape.block_of(&field - shape.fields.data()).rows;
         });
}

// One pattern for all values, and one for all edges. Past the last of those, they are values too.
struct Classic {
  Pattern::Kind values;
  EdgePattern edges;
  bool is_plain = false;  // It keeps the values as they are drawn.
};

// How a hard input spends its counts. Without tests, the second halves the later lengths, as suits
// a pattern to find in a text.
enum class Spending { one_long_test, most_tests, evenly };

class Inventor {
 public:
  Inventor(const Shape& shape, std::uint64_t seed, std::optional<Classic> classic,
           bool favours_ties)
      : shape_(shape), seed_(seed), classic_(classic), favours_ties_(favours_ties) {}

  std::optional<Instance> invent(const SizeChooser& choose_size) const {
    Random random(seed_);
    Instance instance;
    if (!conform(shape_, instance, random, choose_size)) return std::nullopt;
    if (!classic_ && order_kinds(instance, random) &&
        !conform(shape_, instance, random, choose_size)) {
      return std::nullopt;
    }
    if (classic_ && classic_->is_plain) return instance;
    Instance patterned = instance;
    for (std::size_t index = 0; index < instance.size(); ++index) fill_section(patterned, index);
    if (conform(shape_, patterned, random, choose_size)) return patterned;
    return instance;
  }

 private:
  Pattern::Kind any_kind(Random& random) const {
    using enum Pattern::Kind;
    if (classic_) return classic_->values;
    constexpr std::array plain{uniform, uniform,  uniform, close,   few,
                               few,     extremes, sparse,  greatest};
    if (favours_ties_ && !random.one_in(4)) return plain.at(random.below(plain.size()));
    return random.one_in(4) ? uniform : static_cast<Pattern::Kind>(random.below(Pattern::kinds));
  }

  // Puts the kinds of line in a pattern, such as all updates first and then all questions.
  bool order_kinds(Instance& instance, Random& random) const {
    bool has_kinds = false;
    for (std::size_t block = 0; block < shape_.blocks.size(); ++block) {
      const auto last = static_cast<Value>(shape_.blocks[block].kinds.size()) - 1;
      if (last == 0 || random.one_in(2)) continue;
      const Pattern pattern(any_kind(random), {0, last}, random);
      for (Section& section : instance) pattern.fill(section.rows[block], random);
      has_kinds = true;
    }
    return has_kinds;
  }

  bool follows_graph(FieldId id) const {
    const Block& own = shape_.block_of(id);
    return !own.has_pair_rule() &&
           std::any_of(shape_.blocks.data(), &own, std::mem_fn(&Block::has_pair_rule));
  }

  void fill_section(Instance& instance, std::size_t index) const {
    Section& section = instance[index];
    const Scope scope = scope_of(shape_, instance, index);
    const auto [first, end] = shape_.blocks_of(index);
    if (first == end) return;
    // The last field comes first, since an edge's pattern also writes the fields after it.
    for (FieldId id = shape_.blocks[end - 1].last_field() + 1;
         id-- > shape_.blocks[first].first_field();) {
      if (shape_.is_size(id)) continue;
      // Each field has its own random source, so that its pattern is the same at any size.
      Random random(seed_ + 0x9E3779B97F4A7C15 * (id + 1) + (classic_ ? 0 : index));
      fill_field(section, scope, id, random);
    }
  }

  void fill_field(Section& section, const Scope& scope, FieldId id, Random& random) const {
    const bool is_single = shape_.fields[id].is_scalar() && !shape_.block_of(id).rows;
    // Where the first number counts nothing, it is still the size of the problem.
    const bool is_first = id == shape_.blocks[shape_.first_of_test].first_field();
    const Pattern::Kind extreme = is_first ? Pattern::Kind::greatest : Pattern::Kind::extremes;
    const Pattern::Kind own = is_single && !favours_ties_ ? extreme : any_kind(random);
    const Interval bounds = widest_bounds(shape_, section, scope, id);
    // Sums and products overflow when everything is at its greatest together.
    const Pattern pattern(
        !classic_ && seed_ % 5 == 0 && !random.one_in(8) ? Pattern::Kind::greatest : own, bounds,
        random);
    std::size_t edges =
        classic_ ? static_cast<std::size_t>(classic_->edges) : random.below(2 * edge_patterns);
    // On a graph, the costly queries are those between far vertices.
    if (classic_ && follows_graph(id)) {
      edges = static_cast<std::size_t>(EdgePattern::farthest) + random.below(2) * edge_patterns;
    }
    if (starts_edge(shape_, id) && edges < edge_patterns) {
      fill_edges(shape_, section, scope, id, static_cast<EdgePattern>(edges), random);
    } else {
      for (Values& run : section.columns[id]) pattern.fill(run, random);
    }
    // A cost such as k*(n-k) is greatest in the middle.
    if (is_single && !is_first && !favours_ties_ && random.one_in(3)) {
      section.columns[id][0][0] = std::midpoint(bounds.low, bounds.high);
    }
  }

  const Shape& shape_;
  std::uint64_t seed_;
  std::optional<Classic> classic_;
  bool favours_ties_;
};

// No number that is not a size strays further than `most` from the least that its range has.
Shape with_values_within(Shape shape, Value most) {
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    Field& field = shape.fields[id];
    Expression& low = field.range.low.value;
    Expression& high = field.range.high.value;
    if (field.type != Field::Type::number || field.decimals > 0 || high.field || field.is_tree ||
        shape.is_size(id)) {
      continue;
    }
    const Value centre =
        std::clamp<Value>(shape.greatest(low), std::min<Value>(0, high.addend), high.addend);
    high.addend = std::min(high.addend, centre + most);
    if (!low.field) low.addend = std::max(low.addend, centre - most);
  }
  return shape;
}

// What a count or a length can be in any input, by the key that `conform` gives it.
Value greatest_size(const Shape& shape, std::size_t key) {
  const std::size_t fields = shape.fields.size();
  const Range& range =
      key < fields ? shape.fields[key].measure() : shape.blocks[key - fields].rows.value();
  return std::min(shape.greatest(range.high.value), shape.most_values);
}

std::optional<Instance> invent_below_full_size(const Shape& shape, double reach, Random& random) {
  // One test, a few, or very many tiny ones, which try more in each run.
  const std::size_t way = shape.tests ? random.below(3) : 1;
  std::map<std::size_t, Value> greatest;
  const auto choose_size = [&](std::size_t key, Interval bounds) {
    // A bound such as m <= n*n is small already. To scale that again would leave only sparse
    // graphs.
    if (!greatest.contains(key)) greatest[key] = greatest_size(shape, key);
    const auto range = static_cast<double>(std::max(bounds.high, greatest[key]) - bounds.low + 1);
    double span = std::pow(range, reach);
    if (shape.tests && shape.tests->uses(key)) {
      span = std::array{0.0, std::min(span, 1 + 20 * reach), 2000 * reach * reach + 1}.at(way);
    } else if (way == 2) {
      span = std::min(span, 6.0);
    }
    const Value most = std::min(bounds.high, bounds.low + static_cast<Value>(span));
    return random.one_in(2) ? most : random.between(bounds.low, most);
  };
  return Inventor(shape, random.seed(), std::nullopt, true).invent(choose_size);
}

std::optional<Instance> invent_large(const Shape& shape, std::uint64_t seed,
                                     const std::optional<Classic>& classic, Spending spending,
                                     double scale) {
  const double scale_of_tests = scale;
  const Value most_tests =
      shape.blocks.size() > shape.first_of_test + 1 ? most_long_tests : largest_value;
  const bool favours_tests = spending == Spending::most_tests;
  int attempt = 0;
  std::optional<std::size_t> first;
  const auto choose_size = [&](std::size_t key, Interval bounds) {
    first = first.value_or(key);
    const auto scaled = [&](double by) {
      return std::clamp(static_cast<Value>(static_cast<double>(bounds.high) * by), bounds.low,
                        bounds.high);
    };
    const bool is_tests = shape.tests && shape.tests->uses(key);
    if (is_tests) bounds.high = std::max(bounds.low, std::min(bounds.high, most_tests));
    if (shape.tests && favours_tests && attempt < 2) {
      return is_tests || attempt == 0 ? scaled(scale_of_tests) : bounds.low;
    }
    if (is_tests && (spending == Spending::one_long_test || attempt > 10)) return bounds.low;
    const bool is_halved = favours_tests && key != first && !shape.tests && is_length(shape, key);
    return scaled(is_halved ? scale / 2 : scale);
  };
  for (; attempt < most_attempts; ++attempt, scale *= 0.75, first.reset()) {
    if (auto instance = Inventor(shape, seed, classic, false).invent(choose_size)) return instance;
  }
  return std::nullopt;
}

// A stress run has time for only a few of these, so the likeliest to break a solution come first.
std::optional<Instance> invent_full_size(const Shape& shape, std::uint64_t seed) {
  using enum Pattern::Kind;
  constexpr std::array<Classic, 9> classics{{{greatest, EdgePattern::path},
                                             {uniform, EdgePattern::path},
                                             {uniform, EdgePattern::random_tree},
                                             {rising, EdgePattern::star},
                                             {falling, EdgePattern::broom},
                                             {greatest, EdgePattern::star},
                                             {constant, EdgePattern::caterpillar},
                                             {extremes, EdgePattern::binary_tree},
                                             {few, EdgePattern::path}}};
  const std::size_t place = seed % full_size_cycle;
  return invent_large(shape, seed,
                      place < classics.size() ? std::optional(classics.at(place)) : std::nullopt,
                      place % 3 == 2 ? Spending::most_tests : Spending::one_long_test, 1);
}

}  // namespace

std::size_t magnitude_of(std::uint64_t seed, std::size_t size) {
  constexpr std::array<std::size_t, 7> by_seed{3, 0, 1, 0, 3, 2, 0};
  return size == 100 ? magnitudes - 1 : by_seed.at(seed % by_seed.size());
}

std::optional<Instance> invent_small(const Shape& shape, std::uint64_t seed, std::size_t size) {
  if (auto instance = size == 100 ? invent_full_size(shape, seed) : std::nullopt) return instance;
  Random random(seed);
  constexpr std::array digits{0.0, 1.0, 2.7, 6.0};
  const std::size_t magnitude = magnitude_of(seed, size);
  double most = magnitude + 1 == magnitudes
                    ? 1e18
                    : std::pow(10, std::lerp(digits.at(magnitude), digits.at(magnitude + 1),
                                             std::sqrt(random.fraction())));
  for (int attempt = 0; attempt < most_attempts; ++attempt, most *= 2) {
    // Later attempts vary the size, since the least or the greatest counts may exclude each other.
    const double reach =
        attempt < 8 ? static_cast<double>(size) / 100
                    : random.fraction() * std::min(1.0, static_cast<double>(size + attempt) / 100);
    auto instance = most < 1e18
                        ? invent_below_full_size(
                              with_values_within(shape, static_cast<Value>(most)), reach, random)
                        : invent_below_full_size(shape, reach, random);
    if (instance) return instance;
  }
  return std::nullopt;
}

std::optional<Instance> invent_uniform(const Shape& shape, std::uint64_t seed) {
  const Classic plain{Pattern::Kind::uniform, static_cast<EdgePattern>(edge_patterns), true};
  return invent_large(shape, seed, plain, Spending::evenly, 1);
}

std::optional<Instance> invent_hard(const Shape& shape, std::uint64_t seed, std::size_t index,
                                    double scale) {
  const Classic classic{static_cast<Pattern::Kind>(index % Pattern::kinds),
                        static_cast<EdgePattern>(index % (edge_patterns + 2))};
  return invent_large(shape, seed * 1000 + index,
                      index < classic_inputs ? std::optional(classic) : std::nullopt,
                      static_cast<Spending>(index % 3), scale);
}

}  // namespace judge
