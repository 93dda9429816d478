#include "shape/check.hpp"

#include <fmt/format.h>
#include <array>
#include <span>

#include "shape/shape_text.hpp"
#include "shape/traits.hpp"

namespace judge {
namespace {

// Rows are numbered through the whole input, as `ReadInput::offsets` has them.
class ShapeChecker {
 public:
  ShapeChecker(const Shape& shape, std::string_view input)
      : shape_(shape), input_(input), read_(read_input(shape, input)) {}

  std::vector<Violation> run() {
    if (!read_.fault.empty()) return {{line_of(read_.offsets.size()), read_.fault}};
    std::vector<Total> totals(shape_.sums.size());
    for (std::size_t index = 0; index < read_.instance.size(); ++index) {
      scope_ = scope_of(shape_, read_.instance, index);
      for (std::size_t each = 0; index > 0 && each < totals.size(); ++each) {
        auto& [value, row] = totals[each];
        if (value <= scope_(shape_.sums[each].most)) row = next_row_;
        value = calculate(Operator::plus, value, scope_(shape_.sums[each].term));
      }
      for (auto [block, end] = shape_.blocks_of(index); block < end; ++block) {
        check_block(read_.instance[index], block);
      }
    }
    for (std::size_t each = 0; each < totals.size(); ++each) {
      const auto& [term, most] = shape_.sums[each];
      if (totals[each].value <= scope_(most)) continue;
      report_beyond(totals[each].row, "the sum of " + expression_text(shape_, term),
                    totals[each].value, most);
    }
    if (values_ > shape_.most_values) {
      report(next_row_ - 1, fmt::format("the input has {} values", values_),
             shape_.fields[0].range.high, fmt::format("at most {}", shape_.most_values));
    }
    std::ranges::stable_sort(violations_, {}, &Violation::line);
    return violations_;
  }

 private:
  struct Total {
    Value value = 0;
    std::size_t row = 0;  // Of the test that takes it past its bound.
  };

  std::size_t line_of(std::size_t row) const {
    const std::size_t offset = read_.offsets[std::min(row, read_.offsets.size() - 1)];
    return 1 + std::ranges::count(input_.substr(0, offset), '\n');
  }

  // A trait has no source of its own, so it takes that of its field's bound.
  void report(std::size_t row, const std::string& fact, const Bound& by, std::string_view rule) {
    constexpr std::array sources{"the shape says", "the statement says", "the guess is"};
    if (violations_.size() == 20) return;
    const char* source = sources.at(static_cast<std::size_t>(by.source));
    violations_.push_back({line_of(row), fmt::format("{}; {} {}", fact, source, rule)});
  }

  void report_beyond(std::size_t row, const std::string& name, Value value, const Bound& bound,
                     int decimals = 0) {
    report(row, name + " is " + scaled_text(value, decimals), bound,
           fmt::format("at {} {}{}", value < scope_(bound) ? "least" : "most",
                       expression_text(shape_, bound.value, decimals),
                       bound.value.field ? fmt::format(", which is {}", scope_(bound)) : ""));
  }

  // It is null if the value is in the range.
  const Bound* broken_bound(const Range& range, Value value) const {
    if (value < scope_(range.low)) return &range.low;
    return value > scope_(range.high) ? &range.high : nullptr;
  }

  void check_block(const Section& section, std::size_t index) {
    const Block& block = shape_.blocks[index];
    const Values& kinds = section.rows[index];
    const auto count = static_cast<Value>(kinds.size());
    if (const Bound* bound = block.rows ? broken_bound(*block.rows, count) : nullptr) {
      report_beyond(next_row_, "the number of lines", count, *bound);
    }
    std::vector<std::vector<std::size_t>> rows(block.kinds.size());
    for (const Value kind : kinds) rows[kind].push_back(next_row_++);
    for (std::size_t kind = 0; kind < rows.size(); ++kind) {
      for (const FieldId id : block.kinds[kind]) {
        check_field(section, block.kinds[kind][0], id, rows[kind]);
      }
    }
    if (block.has_pair_rule()) check_pairs(section, block, next_row_ - kinds.size());
  }

  void check_field(const Section& section, FieldId first, FieldId id,
                   const std::vector<std::size_t>& rows) {
    const Field& field = shape_.fields[id];
    const Column& column = section.columns[id];
    for (std::size_t row = 0; row < rows.size(); ++row) {
      enter_line(shape_, section, first, id, row, scope_);
      const Values& run = column[field.is_scalar() ? 0 : row];
      if (field.length || row == 0) check_run(field, run, std::span(rows).subspan(row));
      if (field.is_scalar()) check_value(field, run[row], rows[row]);
      for (std::size_t place = 0; field.length && place < run.size(); ++place) {
        scope_.item = static_cast<Value>(place) + 1;
        if (!check_value(field, run[place], rows[row])) break;
      }
    }
    for (const Value symbol : field.once) {
      std::size_t count = 0;
      for (const Values& run : column) count += std::ranges::count(run, symbol);
      if (count == 1) continue;
      report(rows.empty() ? next_row_ : rows.back(),
             fmt::format("{} has {} of \"{}\"", field.name, count, field.symbols[symbol]),
             field.range.high, "one");
    }
  }

  // A list is on the first of the rows, and a run of single tokens has one on each.
  void check_run(const Field& field, const Values& run, std::span<const std::size_t> rows) {
    const auto size = static_cast<Value>(run.size());
    values_ += size;
    if (const Bound* bound = field.length ? broken_bound(*field.length, size) : nullptr) {
      report_beyond(rows[0], "len(" + field.name + ')', size, *bound);
    }
    if (const std::optional<Disorder> found = disorder_in(field, run, scope_(field.range.low))) {
      report(rows[field.length ? 0 : found->place],
             fmt::format("item {} of {} does not fit", found->place + 1, field.name),
             field.range.high, found->trait);
    }
    if (field.is_numeral && !spells_number(field, run)) {
      report(rows[0], field.name + " is no number", field.range.high, "as a number");
    }
  }

  bool check_value(const Field& field, Value value, std::size_t row) {
    if (const Bound* bound = broken_bound(field.range, value)) {
      report_beyond(row, field.name, value, *bound, field.decimals);
    } else if (field.differs_from && value == scope_.values[*field.differs_from]) {
      const std::string other = expression_text(shape_, {0, field.differs_from});
      report(row, field.name + " equals " + other, field.range.high, "that they differ");
    } else {
      return true;
    }
    return false;
  }

  void check_pairs(const Section& section, const Block& block, std::size_t first_row) {
    const FieldId id = block.first_field();
    const Values& starts = section.columns[id][0];
    const Values& ends = section.columns[id + 1][0];
    const Bound& by = shape_.fields[id].range.high;
    const bool is_tree = block.pairs == Block::Pairs::tree;
    if (block.pairs != Block::Pairs::any && !is_tree) {
      const bool is_simple = block.pairs == Block::Pairs::simple;
      if (const std::optional<std::size_t> row = repeated_pair(starts, ends, is_simple)) {
        report(first_row + *row,
               is_simple ? "this edge is a loop or a repeat" : "this pair repeats", by,
               is_simple ? "simple graph" : "distinct pairs");
      }
    }
    const Interval vertices = vertices_of(shape_, block, scope_, starts.size());
    const Value count = vertices.high - vertices.low + 1;
    if ((is_tree || block.is_connected) &&
        (joined_vertices(starts, ends) != count || (is_tree && std::ssize(starts) != count - 1))) {
      report(first_row,
             fmt::format("the edges from here on do not make one {} of {} vertices",
                         is_tree ? "tree" : "graph", count),
             by, is_tree ? "tree" : "connected");
    }
  }

  const Shape& shape_;
  std::string_view input_;
  ReadInput read_;
  Scope scope_;
  std::size_t next_row_ = 0;
  Value values_ = 0;
  std::vector<Violation> violations_;
};

}  // namespace

std::vector<Violation> check(const Shape& shape, std::string_view input) {
  return ShapeChecker(shape, input).run();
}

}  // namespace judge
