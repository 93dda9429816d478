#include "shape/invent.hpp"

#include <array>
#include "shape/grid_edits.hpp"
#include "shape/patterns.hpp"

namespace judge {
namespace {

class Mutation {
 public:
  Mutation(Column& column, Interval bounds, Random& random)
      : column_(column), bounds_(bounds), random_(random), row_(random.below(column.size())) {}

  void change_single() {
    Value& value = column_[0][0];
    const std::array choices{
        bounds_.high, bounds_.high, bounds_.low, random_.between(bounds_.low, bounds_.high),
        value + 1,    value - 1,    value / 2};
    value = choices.at(random_.below(choices.size()));
  }

  // It adds and removes at the front, since the end of a text often matters most.
  void resize(Interval lengths) {
    Values& run = column_[row_];
    const Value wanted = std::max<Value>(
        1, random_.one_in(2) ? lengths.high
                             : random_.between(lengths.low, std::max(lengths.low, lengths.high)));
    const Value missing = std::min(wanted, most_values_in_input) - static_cast<Value>(run.size());
    if (missing < 0) run.erase(run.begin(), run.begin() - missing);
    if (missing > 0) run.insert(run.begin(), missing, run.empty() ? unset : Value{run[0]});
  }

  void change_run() {
    Values& run = column_[row_];
    if (run.empty()) return;
    const std::size_t length = random_.length(run.size());
    const std::span<Value> part =
        std::span(run).subspan(random_.below(run.size() - length + 1), length);
    switch (random_.below(13)) {
      case 0:
        return std::swap(part[0], any_cell());
      case 1:
        std::ranges::fill(part, some_value());
        return;
      case 2:
        std::ranges::reverse(part);
        return;
      case 3:
        std::ranges::sort(part);
        return;
      case 4:
        std::rotate(part.begin(), random_.one_in(2) ? part.begin() + 1 : part.end() - 1,
                    part.end());
        return;
      case 5:
        return repeat(part);
      case 6:
        return any_pattern().fill(part, random_);
      case 7:
        return fill_all(any_pattern());
      case 8:
        part[0] += random_.one_in(2) ? 1 : -1;
        return;
      default:
        part[0] = some_value();
    }
  }

  void change_grid() { edit_grid(column_, some_value(), bounds_, random_); }

  // For rows of any lengths. Repeats one, or replaces a symbol everywhere.
  void change_runs() {
    if (column_[row_].empty()) return;
    if (!random_.one_in(3)) return repeat_row();
    const Value replaced = any_cell();
    const Value symbol = some_value();
    for (Values& run : column_) std::ranges::replace(run, replaced, symbol);
  }

 private:
  Value& any_cell() {
    Values& run = column_[random_.below(column_.size())];
    return run.empty() ? column_[row_][0] : run[random_.below(run.size())];
  }

  // Picks a value that is there already, so that common ones spread, or else a rare one.
  Value some_value() {
    if (random_.one_in(3)) return any_cell();
    return rare_value(column_, bounds_, random_.one_in(4) ? 1 : 4, random_);
  }

  // Doubles the row and drops another, so that the rows between them move by one.
  void repeat_row() {
    const std::size_t dropped =
        random_.one_in(2) ? random_.below(column_.size()) : (row_ + 1) % column_.size();
    const Values copy = column_[row_];
    column_.erase(column_.begin() + static_cast<Value>(dropped));
    column_.insert(column_.begin() + static_cast<Value>(row_), copy);
  }

  Pattern any_pattern() {
    return {static_cast<Pattern::Kind>(random_.below(Pattern::kinds)), bounds_, random_};
  }

  void fill_all(const Pattern& pattern) {
    for (Values& run : column_) pattern.fill(run, random_);
  }

  void repeat(std::span<Value> part) {
    const std::size_t period = random_.length(part.size());
    for (std::size_t place = period; place < part.size(); ++place) {
      part[place] = part[place - period];
    }
  }

  Column& column_;
  Interval bounds_;
  Random& random_;
  std::size_t row_;
};

// Changes whole lines of a table: their kinds, their order, or the graph that they make.
void change_rows(const Shape& shape, Section& section, const Scope& scope, FieldId id,
                 Random& random) {
  const Block& block = shape.block_of(id);
  if (block.kinds.size() > 1 && random.one_in(2)) {
    Column kinds{section.rows[&block - shape.blocks.data()]};
    Mutation(kinds, {0, static_cast<Value>(block.kinds.size()) - 1}, random).change_run();
    section.rows[&block - shape.blocks.data()] = kinds[0];
    return;
  }
  const LineKind& kind =
      *std::ranges::find_if(block.kinds, [&](const LineKind& each) { return each.back() >= id; });
  const auto edge =
      std::ranges::find_if(kind, [&](FieldId each) { return starts_edge(shape, each); });
  if (edge != kind.end() && random.one_in(3)) {
    return fill_edges(shape, section, scope, *edge,
                      static_cast<EdgePattern>(random.below(edge_patterns)), random);
  }
  if (edge != kind.end() && random.one_in(4)) {
    return std::swap(section.columns[*edge], section.columns[*edge + 1]);
  }
  const std::size_t rows = section.columns[id][0].size();
  const auto length = static_cast<Value>(random.one_in(3) ? rows : random.length(rows));
  const Value first = random.between(0, static_cast<Value>(rows) - length);
  for (Value step = 0; step < length / 2; ++step) {
    swap_lines(shape, section, kind, first + step, first + length - 1 - step);
  }
}

}  // namespace

void mutate(const Shape& shape, Instance& instance, Random& random) {
  const std::size_t index = random.below(instance.size());
  Section& section = instance[index];
  // Large fields are chosen more often, but not so that the counts never are.
  std::vector<double> weights;
  double total = 0;
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    const Column& column = section.columns[id];
    const bool is_fixed = shape.fields[id].range.is_exact() || column.empty();
    weights.push_back(total +=
                      is_fixed ? 0 : std::min(30.0, std::sqrt(column.size() * column[0].size())));
  }
  const FieldId id = std::ranges::upper_bound(weights, random.fraction() * total) - weights.begin();
  if (id == shape.fields.size()) return;
  const Scope scope = scope_of(shape, instance, index);
  const Field& field = shape.fields[id];
  const Block& block = shape.block_of(id);
  Column& column = section.columns[id];
  Mutation mutation(column, widest_bounds(shape, section, scope, id), random);
  if (field.is_scalar() && !block.rows) return mutation.change_single();
  if (field.length && !field.length->is_exact() && random.one_in(8)) {
    return mutation.resize(scope(*field.length));
  }
  if (field.is_scalar() && random.one_in(4)) return change_rows(shape, section, scope, id, random);
  if (is_grid(column) && !random.one_in(6)) return mutation.change_grid();
  if (column.size() > 1 && random.one_in(3)) return mutation.change_runs();
  mutation.change_run();
}

}  // namespace judge
