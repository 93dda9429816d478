#include "shape/learn/learn.hpp"

#include "shape/edges.hpp"
#include "shape/traits.hpp"

namespace judge {
namespace {

// All that could be true of the field before any example is seen. `visible` holds the earlier
// fields that could bound it, and it joins them if it could bound later ones.
FieldFacts possible_facts(const Shape& shape, FieldId id, std::vector<FieldId>& visible) {
  const Field& field = shape.fields[id];
  const bool is_whole = field.type == Field::Type::number && field.decimals == 0;
  const bool is_free_text = field.type == Field::Type::text && !field.measure().is_exact();
  FieldFacts facts{.symbol_counts = std::vector<Interval>(field.symbols.size())};
  for (const FieldId other : visible) {
    if (is_whole) facts.differences[other] = {};
    if (!is_free_text || !shape.fields[other].is_scalar()) continue;
    for (const auto& [times, add] : {std::pair{1, 0}, {1, -1}, {2, 0}}) {
      facts.length_rules.push_back(Expression::linear(times, other, add));
    }
  }
  if (is_whole && (shape.block_of(id).rows || field.length)) facts.differences[item_number] = {};
  if (field.is_scalar() ? is_whole : is_free_text) visible.push_back(id);
  return facts;
}

void observe_run(const Field& field, const Values& run, FieldFacts& facts) {
  facts.lengths.add(static_cast<Value>(run.size()));
  if (run.empty()) return;
  const auto [least, greatest] = std::ranges::minmax(run);
  facts.values.add(least);
  facts.values.add(greatest);
  facts.least_of_run.add(least);
  ++facts.runs;
  facts.count += run.size();
  facts.longest_run = std::max(facts.longest_run, run.size());
  facts.ascends = facts.ascends && std::ranges::is_sorted(run);
  facts.descends = facts.descends && std::ranges::is_sorted(run, std::greater());
  for (std::size_t place = 1; (facts.ascends || facts.descends) && place < run.size(); ++place) {
    facts.steps += run[place] != run[place - 1] ? 1 : 0;
  }
  facts.is_distinct = facts.is_distinct && !repeated_value(run);
  facts.is_consecutive =
      facts.is_consecutive && greatest - least + 1 == static_cast<Value>(run.size());
  facts.are_numerals =
      facts.are_numerals && field.type == Field::Type::text && spells_number(field, run);
}

// Compares the field with the earlier ones, on each of its lines. `first` starts those lines.
void observe_lines(const Shape& shape, const Section& section, FieldId first, FieldId id,
                   Scope& scope, FieldFacts& facts) {
  const bool is_scalar = shape.fields[id].is_scalar();
  const Column& column = section.columns[id];
  for (std::size_t row = 0; row < (is_scalar ? column[0].size() : column.size()); ++row) {
    enter_line(shape, section, first, id, row, scope);
    const std::span values = is_scalar ? std::span(column[0]).subspan(row, 1) : column[row];
    std::erase_if(facts.length_rules,
                  [&](const Expression& rule) { return scope(rule) != std::ssize(values); });
    if (!is_scalar) scope.item = 1;
    for (const Value value : values) {
      for (auto& [other, difference] : facts.differences) {
        const Value base = other == item_number ? scope.item : scope.values[other];
        difference.add(value - base);
        difference.is_ever_zero = difference.is_ever_zero || value == base;
      }
      ++scope.item;
    }
  }
}

void observe_column(const Field& field, const Column& column, FieldFacts& facts) {
  Values counts(field.symbols.size());
  for (const Values& run : column) {
    observe_run(field, run, facts);
    if (counts.empty()) continue;
    for (const Value symbol : run) ++counts[symbol];
  }
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    facts.symbol_counts[symbol].add(counts[symbol]);
  }
}

void observe_pairs(const Values& starts, const Values& ends, const Scope& scope, PairFacts& facts) {
  facts.are_simple = facts.are_simple && !repeated_pair(starts, ends, true);
  facts.are_distinct =
      facts.are_simple || (facts.are_distinct && !repeated_pair(starts, ends, false));
  const Value joined = joined_vertices(starts, ends);
  std::erase_if(facts.connected, [&](FieldId size) { return scope.values[size] != joined; });
}

}  // namespace

Observations::Observations(const Shape& shape) : rows(shape.blocks.size()) {
  std::vector<FieldId> known;
  for (const Block& block : shape.blocks) {
    pairs.push_back({.connected = known});
    for (const LineKind& kind : block.kinds) {
      std::vector<FieldId> visible = known;
      for (const FieldId id : kind) fields.push_back(possible_facts(shape, id, visible));
      if (!block.rows) known = std::move(visible);
    }
  }
}

void Observations::add(const Shape& shape, const Instance& instance) {
  Value values = 0;
  for (std::size_t index = 0; index < instance.size(); ++index) {
    const Section& section = instance[index];
    Scope scope = scope_of(shape, instance, index);
    for (auto [block, end] = shape.blocks_of(index); block < end; ++block) {
      rows[block].add(std::ssize(section.rows[block]));
      for (const LineKind& kind : shape.blocks[block].kinds) {
        for (const FieldId id : kind) {
          observe_column(shape.fields[id], section.columns[id], fields[id]);
          observe_lines(shape, section, kind[0], id, scope, fields[id]);
          values += static_cast<Value>(count_values(section.columns[id]));
        }
      }
      if (!has_whole_pairs(shape, shape.blocks[block])) continue;
      const FieldId first = shape.blocks[block].first_field();
      observe_pairs(section.columns[first][0], section.columns[first + 1][0], scope, pairs[block]);
    }
  }
  most_values = std::max(most_values, values);
}

}  // namespace judge
