#include "shape/learn/learn.hpp"

namespace judge {
namespace {

// How much of a thing the examples must show before it is taken for more than chance.
namespace enough {
constexpr int digits = 7, letters = 10;         // Different ones, for all to be allowed.
constexpr std::size_t cells = 6;                // For a symbol that occurs once to be a mark.
constexpr std::size_t numeral_length = 19;      // Anything shorter could have been a number.
constexpr std::size_t parents = 20;             // Unless they are one fewer than some count.
constexpr std::size_t values_below_bound = 12;  // For the bound n to be n-1.
// For a run to be sorted or distinct. The columns of a few lines are so by chance too often.
constexpr std::size_t steps_alone = 2, steps_in_table = 6;
}  // namespace enough

class Constrainer {
 public:
  Constrainer(Shape shape, const Observations& seen) : shape_(std::move(shape)), seen_(seen) {}

  Shape run() {
    // The lengths come first, since they decide which numbers are counts.
    for (FieldId id = 0; id < shape_.fields.size(); ++id) constrain_length(id);
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      Block& block = shape_.blocks[index];
      if (block.rows && !block.rows->is_exact()) block.rows = Range{{1}, {seen_.rows[index].high}};
      for (const LineKind& kind : block.kinds) {
        for (const FieldId id : kind) constrain_field(id, block);
        for (std::size_t column = 1; column < kind.size(); ++column) {
          relate_neighbours(kind[column - 1], kind[column]);
        }
      }
      if (has_whole_pairs(shape_, block)) constrain_pairs(block, seen_.pairs[index]);
    }
    for (FieldId id = 0; id < shape_.fields.size(); ++id) lower_size(id);
    limit_size();
    return std::move(shape_);
  }

 private:
  const FieldFacts& facts(FieldId id) const { return seen_.fields[id]; }

  void constrain_length(FieldId id) {
    std::optional<Range>& length = shape_.fields[id].length;
    if (!length || length->is_exact()) return;
    const auto [shortest, longest] = facts(id).lengths;
    const bool is_fixed = shortest == longest && facts(id).runs > 1;
    const std::vector<Expression>& rules = facts(id).length_rules;
    length = longest > 1 && !rules.empty()
                 ? Range{rules[0], rules[0]}
                 : Range{{is_fixed ? longest : 1}, {std::max<Value>(longest, 1)}};
  }

  void constrain_field(FieldId id, const Block& block) {
    Field& field = shape_.fields[id];
    if (field.type == Field::Type::text) constrain_text(id, block);
    if (field.type != Field::Type::number) return;
    const Interval values = facts(id).values.is_empty() ? Interval{1, 1} : facts(id).values;
    field.range = {{values.low}, {values.high}};
    if (const auto vertices = tree_vertices(block); vertices && id <= block.kinds[0][1]) {
      field.range = *vertices;
      return;
    }
    if (!block.rows && field.is_scalar() && (tie_to_equal(id) || may_be_width(id))) return;
    if (!shape_.is_count(id) || block.rows) bound_by_earlier(id, block);
    if (field.length || (block.rows && block.kinds.size() == 1)) add_order(id);
  }

  // The range of the vertices, if in every example the block is n - 1 edges that connect n of them.
  // That is surer evidence than the values' sizes or order.
  std::optional<Range> tree_vertices(const Block& block) const {
    if (!has_whole_pairs(shape_, block)) return std::nullopt;
    const FieldId first = block.first_field();
    const std::optional<FieldId> size = block.rows.value().low.value.field;
    if (!size || block.rows.value().low.value != Expression{-1, size} ||
        !seen_.pairs[&block - shape_.blocks.data()].connect(*size) ||
        facts(first).longest_run < 2) {
      return std::nullopt;
    }
    const Value base = std::min(facts(first).values.low, facts(first + 1).values.low);
    const Value excess = std::max(facts(first).differences.at(*size).high,
                                  facts(first + 1).differences.at(*size).high);
    if (base < 0 || base > 1 || excess != base - 1) return std::nullopt;
    return Range{{base}, {base - 1, size}};
  }

  void constrain_text(FieldId id, const Block& block) {
    Field& field = shape_.fields[id];
    std::string used;
    std::string once;
    for (std::size_t symbol = 0; symbol < field.symbols.size(); ++symbol) {
      const Interval& count = facts(id).symbol_counts[symbol];
      if (count.high > 0) used += field.symbols[symbol];
      if (count.low == 1 && count.high == 1) once += field.symbols[symbol];
    }
    // If many digits or letters were seen, all of them are taken to be allowed.
    for (const auto& [first, last] : {std::pair{'0', '9'}, {'A', 'Z'}, {'a', 'z'}}) {
      const auto is_member = [&, from = first, to = last](char c) { return c >= from && c <= to; };
      const int needed = first == '0' ? enough::digits : enough::letters;
      if (std::ranges::count_if(used, is_member) < needed) continue;
      std::erase_if(used, is_member);
      std::erase_if(once, is_member);
      for (char c = first; c <= last; ++c) used += c;
    }
    std::ranges::sort(used, {}, [](char c) { return static_cast<unsigned char>(c); });
    Words symbols;
    for (const char c : used.empty() ? "a" : used) symbols.emplace_back(1, c);
    field.set_symbols(symbols);
    const bool is_grid = block.rows && facts(id).count >= enough::cells && once.size() <= 2 &&
                         used.size() > once.size();
    for (const char c : is_grid ? once : "") field.once.push_back(static_cast<Value>(used.find(c)));
    field.is_numeral = facts(id).longest_run >= enough::numeral_length &&
                       !field.length.value().is_exact() && used.ends_with("0123456789") &&
                       facts(id).are_numerals;
    if (field.is_numeral) field.once.clear();
  }

  // A number that always equals the width of some lines may be what sets it, so it stays fixed.
  bool may_be_width(FieldId id) const {
    const Range& range = shape_.fields[id].range;
    return range.is_exact() && std::ranges::any_of(shape_.blocks, [&](const Block& block) {
             return block.rows &&
                    static_cast<Value>(block.kinds[0].size()) == range.low.value.addend;
           });
  }

  // Where two numbers are always equal, either could be the count, and keeping them equal suits
  // both readings. The same goes for a list's length that is always n - 1.
  bool tie_to_equal(FieldId id) {
    const bool is_length = std::ranges::any_of(shape_.fields, [&](const Field& field) {
      return field.length && field.length->uses(id) && field.type == Field::Type::number;
    });
    const auto tie = std::ranges::find_if(facts(id).differences, [&](const auto& entry) {
      const auto& [other, difference] = entry;
      if (difference.low != difference.high) return false;
      return difference.low == 0 ? shape_.is_count(id) || shape_.is_count(other)
                                 : difference.low == -1 && is_length && !shape_.is_count(other);
    });
    if (tie == facts(id).differences.end()) return false;
    shape_.fields[id].range = {{tie->second.low, tie->first}, {tie->second.low, tie->first}};
    return true;
  }

  Value greatest_seen(FieldId id) const {
    return shape_.fields[id].is_scalar() ? facts(id).values.high : facts(id).lengths.high;
  }

  // Whether it could give each vertex's parent, which comes before that vertex.
  bool may_be_parents(FieldId id, const Block& block) const {
    const FieldFacts& own = facts(id);
    const bool is_list = !shape_.fields[id].is_scalar();
    const std::optional<Range>& size = is_list ? shape_.fields[id].length : block.rows;
    const bool is_one_short = size && size->low.value.field && size->low.value.addend == -1 &&
                              (is_list || block.kinds[0].size() == 1);
    return is_one_short || (own.longest_run >= enough::parents &&
                            own.values.high * 2 > static_cast<Value>(own.longest_run));
  }

  // How unlikely it is that the other field is this one's upper bound. Nothing if it is impossible.
  std::optional<double> doubt_of_bound(FieldId id, FieldId other, const Block& block) const {
    const FieldFacts& own = facts(id);
    const Value slack = -own.differences.at(other).high;
    const bool is_list = !shape_.fields[id].is_scalar();
    if (other == item_number) {
      return slack >= 0 && may_be_parents(id, block) ? std::optional(-1.0) : std::nullopt;
    }
    const bool is_beside = block.rows && &shape_.block_of(other) == &block;
    if (slack < 0 || is_beside || shape_.fields[other].measure().low.value.field) {
      return std::nullopt;
    }
    const double gap = static_cast<double>(slack - (own.values.low == 0 && slack > 0 ? 1 : 0)) /
                       static_cast<double>(std::max<Value>(greatest_seen(other), 1));
    if (!block.rows && !is_list) {
      return shape_.is_count(other) || own.runs > 1 ? std::optional(gap) : std::nullopt;
    }
    // Flags and other small numbers are below most counts too, but do not grow with them.
    const bool has_partner =
        !is_list && std::ranges::any_of(block.kinds, [&](const LineKind& kind) {
          return kind.size() > 1 && kind[0] <= id && id <= kind.back();
        });
    if (own.values.high < (has_partner ? 1 : 3) ||
        own.values.high * (has_partner ? 4 : 2) < greatest_seen(other)) {
      return std::nullopt;
    }
    const bool counts_these =
        block.rows && block.rows->low.value == Expression{0, other} && has_partner;
    return gap + (counts_these ? 0.6 : 0);
  }

  std::optional<FieldId> likeliest_bound(FieldId id, const Block& block) const {
    const FieldFacts& own = facts(id);
    std::optional<std::pair<double, FieldId>> best;
    for (const auto& entry : own.differences) {
      std::optional<double> doubt = doubt_of_bound(id, entry.first, block);
      if (!doubt) continue;
      // The two ends of an edge have the same bound, and a row and a column each have their own.
      const std::optional<FieldId> before =
          id > block.first_field() ? shape_.fields[id - 1].range.high.value.field : std::nullopt;
      if (before && block.rows) {
        *doubt -= entry.first == (is_grid_side(*before) ? *before + 1 : *before) ? 1 : 0;
      }
      if (!best || *doubt < best->first) best = {*doubt, entry.first};
    }
    return best ? std::optional(best->second) : std::nullopt;
  }

  void bound_by_earlier(FieldId id, const Block& block) {
    const FieldFacts& own = facts(id);
    if (own.values.is_empty() || own.values.low < 0) return;
    const std::optional<FieldId> bound = likeliest_bound(id, block);
    if (!bound) return;
    const bool stays_below = own.differences.at(*bound).high < 0;
    const bool is_single = !block.rows && shape_.fields[id].is_scalar();
    const bool starts_at_zero = own.values.low == 0 || (stays_below && is_from_zero(*bound));
    const bool ends_below =
        stays_below && (starts_at_zero || is_single ||
                        (own.count >= enough::values_below_bound && block.kinds[0].size() == 1));
    shape_.fields[id].range = {{starts_at_zero ? 0 : 1}, {ends_below ? -1 : 0, bound}};
  }

  // Whether some field indexes what `size` counts from 0, and so stops at size - 1.
  bool is_from_zero(FieldId size) const {
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      const auto difference = facts(id).differences.find(size);
      if (difference != facts(id).differences.end() && facts(id).values.low == 0 &&
          difference->second.high == -1 && facts(id).values.high > 1) {
        return true;
      }
    }
    return false;
  }

  // Whether it and the next field are a height and a width.
  bool is_grid_side(FieldId id) const {
    if (id == item_number || !shape_.has_next(id)) return false;
    const auto is_grid = [&](const Block& block) {
      const std::optional<Range>& length = shape_.fields[block.first_field()].length;
      return block.rows && block.rows->uses(id) && length && length->uses(id + 1);
    };
    return (!shape_.is_count(id) && !shape_.is_count(id + 1)) ||
           std::ranges::any_of(shape_.blocks, is_grid);
  }

  void add_order(FieldId id) {
    Field& field = shape_.fields[id];
    const FieldFacts& own = facts(id);
    const Block& block = shape_.block_of(id);
    if (field.range.uses(item_number) || own.longest_run < 3) return;
    const std::optional<Range>& size = field.length ? field.length : block.rows;
    const bool is_alone = field.length || block.kinds[0].size() == 1;
    const std::size_t evidence = is_alone ? enough::steps_alone : enough::steps_in_table;
    field.is_distinct = own.is_distinct && own.count - own.runs >= evidence;
    field.is_permutation = field.is_distinct && own.is_consecutive &&
                           own.least_of_run.low == own.least_of_run.high &&
                           (own.values.low == 0 || own.values.low == 1) && size->is_exact() &&
                           !size->uses(item_number);
    if (field.is_permutation) {
      field.range = {{own.values.low}, size->low.value};
      field.range.high.value.addend += own.values.low - 1;
      field.is_distinct = false;
      return;
    }
    if (own.steps >= evidence && (own.ascends || own.descends)) {
      field.order = own.ascends ? Field::Order::ascending : Field::Order::descending;
    }
  }

  // Looks for l <= r, or else u != v, between two fields side by side.
  void relate_neighbours(FieldId left, FieldId right) {
    const auto found = facts(right).differences.find(left);
    Field& first = shape_.fields[left];
    Field& second = shape_.fields[right];
    if (found == facts(right).differences.end() || found->second.is_empty() || !first.is_scalar() ||
        !second.is_scalar() || shape_.is_count(left) || shape_.is_count(right)) {
      return;
    }
    if (first.is_permutation || second.is_permutation || second.range.high.value.uses(left)) return;
    const FieldFacts::Difference& difference = found->second;
    const bool are_places = first.range.high.value.field &&
                            first.range.high.value.field == second.range.high.value.field;
    const bool overlap = !first.range.high.value.field && !second.range.high.value.field &&
                         facts(right).values.low < facts(left).values.high;
    if (!are_places && !overlap) return;
    if (are_places) {
      first.range.low.value.addend = second.range.low.value.addend =
          std::min(first.range.low.value.addend, second.range.low.value.addend);
      first.range.high.value.addend = second.range.high.value.addend =
          std::max(first.range.high.value.addend, second.range.high.value.addend);
    }
    if (difference.low >= 0 && (facts(right).count > 1 || are_places)) {
      const Value gap = difference.low > 0 ? 1 : 0;
      second.range.low.value = {gap, left};
      if (are_places) first.range.high.value.addend -= gap;
      second.order = Field::Order::any;
      second.is_distinct = false;
    } else if (are_places && !difference.is_ever_zero) {
      second.differs_from = {Expression{0, left}};
    }
  }

  void constrain_graph(Block& block, const PairFacts& pairs, FieldId size) {
    const FieldId id = block.first_field();
    Range& ends = shape_.fields[id + 1].range;
    const bool connects = pairs.connect(size);
    block.is_connected = connects && block.rows.value().is_exact();
    // If n vertices are connected and one of them is 0, the last is n - 1.
    if (block.is_connected && facts(id).values.low == 0 && ends.high.value.addend == 0) {
      --shape_.fields[id].range.high.value.addend;
      --ends.high.value.addend;
    }
    const auto is_its_list = [&](const Field& field) {
      return field.length && field.length->uses(size);
    };
    const bool are_ranges =
        !connects && ends.low.value.uses(id) &&
        (shape_.fields[size].length || std::ranges::any_of(shape_.fields, is_its_list));
    if (pairs.are_distinct && !are_ranges) {
      block.pairs = pairs.are_simple ? Block::Pairs::simple : Block::Pairs::distinct;
    }
  }

  void constrain_pairs(Block& block, const PairFacts& pairs) {
    const FieldId id = block.first_field();
    Field& first = shape_.fields[id];
    Field& second = shape_.fields[id + 1];
    const std::optional<FieldId> size = second.range.high.value.field;
    if (!size || !first.range.high.value.field || size == item_number || first.is_permutation ||
        second.is_permutation || facts(id).longest_run < 2) {
      return;
    }
    if (size != first.range.high.value.field) {
      if (pairs.are_distinct) block.pairs = Block::Pairs::distinct;
      return;
    }
    if (tree_vertices(block)) {
      block.pairs = Block::Pairs::tree;
    } else if (std::none_of(shape_.blocks.data(), &block, std::mem_fn(&Block::has_pair_rule))) {
      // Only the first such lines are a graph. Queries may all differ too, but they come later.
      constrain_graph(block, pairs, *size);
    }
    if (!block.has_pair_rule()) return;
    if (block.pairs != Block::Pairs::distinct && pairs.are_simple) second.differs_from.clear();
    for (Field* end : {&first, &second}) {
      end->order = Field::Order::any;
      end->is_distinct = false;
    }
  }

  // Examples are seldom the smallest inputs. Many problems need two of a thing, and few need more.
  void lower_size(FieldId id) {
    Field& field = shape_.fields[id];
    if (field.type != Field::Type::number || !field.is_scalar() || field.range.low.value.field ||
        !shape_.is_size(id)) {
      return;
    }
    if (facts(id).count > 1 && may_be_width(id)) return;
    const bool counts_vertices = std::ranges::any_of(
        shape_.fields, [&](const Field& other) { return other.range.high.value.uses(id); });
    const bool counts_queries = std::ranges::any_of(shape_.blocks, [&](const Block& block) {
      return block.rows && block.rows->low.value == Expression{0, id} &&
             &block != &shape_.blocks[1];
    });
    const bool may_be_one =
        (shape_.tests && shape_.tests->uses(id)) ||
        (counts_queries && !counts_vertices && shape_.blocks.size() > 2 && id > 0);
    field.range.low.value.addend =
        std::min<Value>(field.range.low.value.addend, may_be_one ? 1 : 2);
  }

  // The counts may never be at their greatest together: an input has many tests or long ones, and
  // not both. So no input may be much larger than the largest example.
  void limit_size() {
    double values = 0;
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      values += shape_.greatest_count(id) / static_cast<double>(shape_.block_of(id).kinds.size());
    }
    const auto seen = static_cast<double>(seen_.most_values);
    if (values > std::max(10'000.0, 3 * seen) || 2 * values > most_values_in_input) {
      shape_.most_values = std::min(seen_.most_values, most_values_in_input - 1);
    }
  }

  Shape shape_;
  const Observations& seen_;
};

}  // namespace

Shape constrained(Shape shape, const Observations& seen) {
  return Constrainer(std::move(shape), seen).run();
}

}  // namespace judge
