#include "shape/learn/observations.hpp"

#include "shape/traits.hpp"

namespace judge {

Observations::Observations(const Shape& shape)
    : fields(shape.fields.size()),
      pairs(shape.blocks.size()),
      rows(shape.blocks.size()),
      shape_(shape) {
  std::vector<FieldId> known;
  for (const Block& block : shape.blocks) {
    for (const LineKind& kind : block.kinds) {
      std::vector<FieldId> visible = known;
      for (const FieldId id : kind) prepare_field(id, block, visible);
      if (!block.rows) known = std::move(visible);
    }
  }
}

// `visible` holds the earlier fields that could bound this one, which joins them if it could bound
// later ones.
void Observations::prepare_field(FieldId id, const Block& block, std::vector<FieldId>& visible) {
  const Field& field = shape_.fields[id];
  const bool is_whole = field.type == Field::Type::number && field.decimals == 0;
  if (is_whole) {
    for (const FieldId other : visible) fields[id].differences[other] = {};
    if (block.rows || field.length) fields[id].differences[item_number] = {};
  }
  if (field.is_scalar() ? is_whole : field.type == Field::Type::text && !field.length->is_exact()) {
    visible.push_back(id);
  }
  fields[id].symbol_counts.resize(field.symbols.size());
}

void Observations::add(const Instance& instance) {
  Value values = 0;
  for (std::size_t index = 0; index < instance.size(); ++index) {
    const Section& section = instance[index];
    const Scope scope = scope_of(shape_, instance, index);
    for (auto [block, end] = shape_.blocks_of(index); block < end; ++block) {
      const std::vector<LineKind>& kinds = shape_.blocks[block].kinds;
      rows[block].add(static_cast<Value>(section.rows[block].size()));
      for (FieldId id = kinds[0][0]; id <= kinds.back().back(); ++id) {
        for (const Values& run : section.columns[id]) {
          add_run(id, run);
          values += static_cast<Value>(run.size());
        }
        add_differences(id, section, scope);
        add_symbols(id, section.columns[id]);
      }
      add_pairs(block, section, scope);
    }
  }
  most_values = std::max(most_values, values);
}

void Observations::add_differences(FieldId id, const Section& section, const Scope& scope) {
  const Block& block = shape_.block_of(id);
  const bool is_scalar = shape_.fields[id].is_scalar();
  const Column& column = section.columns[id];
  for (auto& [other, difference] : fields[id].differences) {
    const bool is_beside = other != item_number && block.rows && &shape_.block_of(other) == &block;
    for (std::size_t run = 0; run < column.size(); ++run) {
      for (std::size_t place = 0; place < column[run].size(); ++place) {
        Value base = other == item_number ? static_cast<Value>(place) + 1 : scope.values[other];
        if (is_beside) {
          base = measure_at(shape_.fields[other], section.columns[other], is_scalar ? place : run);
        }
        difference.add(column[run][place] - base);
        difference.is_ever_zero = difference.is_ever_zero || column[run][place] == base;
      }
    }
  }
}

void Observations::add_run(FieldId id, const Values& run) {
  FieldFacts& facts = fields[id];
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
  const Field& field = shape_.fields[id];
  facts.are_numerals =
      facts.are_numerals && field.type == Field::Type::text && spells_number(field, run);
}

void Observations::add_symbols(FieldId id, const Column& column) {
  Values counts(shape_.fields[id].symbols.size());
  if (counts.empty()) return;
  for (const Values& run : column) {
    for (const Value symbol : run) ++counts[symbol];
  }
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    fields[id].symbol_counts[symbol].add(counts[symbol]);
  }
}

void Observations::add_pairs(std::size_t block, const Section& section, const Scope& scope) {
  if (!has_whole_pairs(shape_, shape_.blocks[block])) return;
  const FieldId first = shape_.blocks[block].first_field();
  const Values& starts = section.columns[first][0];
  const Values& ends = section.columns[first + 1][0];
  PairFacts& facts = pairs[block];
  facts.are_simple = facts.are_simple && !repeated_pair(starts, ends, true);
  facts.are_distinct =
      facts.are_simple || (facts.are_distinct && !repeated_pair(starts, ends, false));
  const Value joined = joined_vertices(starts, ends);
  for (const auto& entry : fields[first].differences) {
    if (entry.first == item_number) continue;
    bool& connects = facts.connect.try_emplace(entry.first, true).first->second;
    connects = connects && joined == scope.values[entry.first];
  }
}

}  // namespace judge
