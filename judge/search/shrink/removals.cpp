#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "search/shrink/edits.hpp"

namespace judge::shrink {
namespace {

template <class Sequence>
void erase_where(Sequence& items, const std::function<bool(std::size_t)>& goes) {
  Sequence kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!goes(i)) kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
}

void erase_columns(Table& table, const std::function<bool(std::size_t)>& goes) {
  for (Row& row : table.rows) {
    row.edit([&](Words& tokens) {
      table.by_character ? erase_where(tokens[0], goes) : erase_where(tokens, goes);
    });
  }
}

std::function<bool(std::size_t)> within(Range range) {
  return [range](std::size_t index) { return range.holds(index); };
}

// For each thing counted: itself if it stays, the one that it is merged into, or nothing.
using Mapping = std::vector<std::optional<std::size_t>>;

Mapping without(std::size_t size, Range range) {
  Mapping mapping(size);
  for (std::size_t i = 0; i < size; ++i) {
    if (!range.holds(i)) mapping[i] = i;
  }
  return mapping;
}

std::size_t index_in(std::string_view token, const Count& count) {
  return parse_number<std::size_t>(token).value_or(0) - count.first_index;
}

// Which rows or columns go. Where there is one less than things, the first that stays has none.
std::function<bool(std::size_t)> going(const Mapping& mapping, Scale scale) {
  std::size_t first_kept = 0;
  while (first_kept < mapping.size() && mapping[first_kept] != first_kept) ++first_kept;
  return [&mapping, scale, first_kept](std::size_t index) {
    const std::size_t thing = index / scale.times + (index >= first_kept ? scale.less : 0);
    return thing >= mapping.size() || mapping[thing] != thing;
  };
}

void resize(Document& document, CountId id, const Mapping& mapping, const Mapping& rows);

// Rows that name something that has gone go too, and the others follow the new numbering.
void renumber(Document& document, CountId id, const Mapping& mapping) {
  std::vector<std::size_t> places(mapping.size());
  for (std::size_t i = 0, next = 0; i < mapping.size(); ++i) {
    places[i] = mapping[i] == i ? next++ : 0;
  }
  const Count& count = document.counts[id];
  for (const Column& column : count.indexes) {
    Table& table = document.tables[column.table];
    Mapping rows(table.rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t index = index_in(table.rows[row][column.index], count);
      if (index >= mapping.size() || !mapping[index]) continue;
      rows[row] = row;
      table.rows[row].edit([&](Words& tokens) {
        tokens[column.index] = std::to_string(places[*mapping[index]] + count.first_index);
      });
    }
    if (!table.height || table.is_tree) {
      erase_where(table.rows, [&](std::size_t row) { return !rows[row]; });
    } else if (!rows.empty()) {
      // All else that the same count counts or names, such as a line of weights, goes with them.
      renumber(document, *table.height, rows);
      resize(document, *table.height, rows, rows);
    }
  }
}

// `rows` differs from `mapping` only for a square, whose row and column need not be the same one.
void resize(Document& document, CountId id, const Mapping& mapping, const Mapping& rows) {
  for (Table& table : document.tables) {
    if (table.height == id && !table.is_tree) {
      erase_where(table.rows, going(rows, table.scale));
    }
    if (table.width == id) erase_columns(table, going(mapping, table.scale));
  }
  std::size_t left = 0;
  for (std::size_t i = 0; i < mapping.size(); ++i) left += mapping[i] == i ? 1 : 0;
  document.set(id, left);
}

// Merging the two ends of some edges is the one way to shrink a tree that always leaves a tree.
void contract_edges(Document& document, CountId id, std::size_t tree, Range edges) {
  std::vector<std::size_t> leader(document.value(id));
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::size_t vertex) {
    while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
    return vertex;
  };
  for (std::size_t edge = edges.first; edge < edges.last; ++edge) {
    const Row& ends = document.tables[tree].rows[edge];
    const std::size_t u = index_in(ends[0], document.counts[id]);
    const std::size_t v = index_in(ends[1], document.counts[id]);
    if (std::max(u, v) >= leader.size()) return;
    const auto [low, high] = std::minmax({find(u), find(v)});
    leader[high] = low;
  }
  Mapping mapping;
  for (std::size_t vertex = 0; vertex < leader.size(); ++vertex) mapping.emplace_back(find(vertex));
  erase_where(document.tables[tree].rows, within(edges));
  renumber(document, id, mapping);
  resize(document, id, mapping, mapping);
}

// Before an element of an array goes, its left neighbour takes over its value.
void add_to_neighbour(Document& document, CountId id, std::size_t index) {
  for (Table& table : document.tables) {
    if (table.width != id || table.by_character || table.rows.size() != 1 ||
        index >= table.rows[0].size()) {
      continue;
    }
    table.rows[0].edit([&](Words& row) {
      const std::optional<int> left = parse_number<int>(row[index - 1]);
      const std::optional<int> own = parse_number<int>(row[index]);
      if (left && own) row[index - 1] = std::to_string(std::int64_t{*left} + *own);
    });
  }
}

void remove_sections(Document& document, Range range) {
  std::size_t seen = 0;
  std::size_t section = 0;
  for (Table& table : document.tables) {
    if (table.section == 0 || table.rows.empty()) continue;
    if (std::exchange(section, table.section) != table.section) ++seen;
    if (range.holds(seen - 1)) table.rows.clear();
  }
  document.set(*document.sections, seen - range.size());
}

class Remover {
 public:
  Remover(const Document& document, int level, Care care)
      : document_(document), level_(level), care_(care) {}

  std::vector<Edit> all() {
    if (document_.sections) {
      for (const Range range : parts(document_.value(*document_.sections), 1)) {
        edits_.emplace_back([=](Document& document) { remove_sections(document, range); });
      }
      // Looking inside thousands of tests would use the time up, and most will go whole.
      if (document_.value(*document_.sections) > 4) return std::move(edits_);
    }
    // The last counts go first: they count edges or moves, and cutting those frees the rest.
    for (CountId id = document_.counts.size(); id-- > 0;) {
      if (id != document_.sections && document_.value(id) > 0 && document_.is_structural(id)) {
        add_for_count(id);
      }
    }
    for (std::size_t table = 0; table < document_.tables.size(); ++table) add_for_uncounted(table);
    return std::move(edits_);
  }

 private:
  std::vector<Range> parts(std::size_t size, std::size_t least_left) const {
    std::vector<Range> ranges = parts_of(size, level_);
    if (care_ == Care::careful) {
      std::erase_if(ranges, [&](Range range) { return size - range.size() < least_left; });
    }
    return ranges;
  }

  void add_for_count(CountId id) {
    const std::size_t size = document_.value(id);
    bool is_square = false;
    bool is_triangle = false;
    for (std::size_t t = 0; t < document_.tables.size(); ++t) {
      const Table& table = document_.tables[t];
      is_square = is_square || (table.height == id && table.width == id);
      is_triangle = is_triangle || (table.height == id && table.is_triangle());
      if (table.height != id || !table.is_tree) continue;
      for (const Range edges : parts(table.rows.size(), 1)) {
        edits_.emplace_back([=](Document& document) { contract_edges(document, id, t, edges); });
      }
      return;
    }
    for (const Range range : parts(size, 1)) {
      if (is_triangle && range.last != size) continue;
      add_cut(id, range, range);
      // Rows may be counted from the bottom.
      if (is_square) add_cut(id, range, {size - range.last, size - range.first});
      for (std::size_t row = 0; is_square && size <= 6 && range.size() == 1 && row < size; ++row) {
        add_cut(id, range, {row, row + 1});
      }
    }
  }

  void add_cut(CountId id, Range range, Range rows) {
    const std::size_t size = document_.value(id);
    const auto add = [&](bool renumbers) {
      edits_.emplace_back([=](Document& document) {
        if (renumbers) renumber(document, id, without(size, range));
        resize(document, id, without(size, range), without(size, rows));
      });
    };
    add(true);
    if (care_ == Care::careful) return;
    if (!document_.counts[id].indexes.empty()) add(false);
    if (range.size() > 1 || range.first == 0) return;
    edits_.emplace_back([=](Document& document) {
      add_to_neighbour(document, id, range.first);
      resize(document, id, without(size, range), without(size, rows));
    });
  }

  void add_for_uncounted(std::size_t t) {
    const Table& table = document_.tables[t];
    if (table.is_header) return;
    for (const Range range :
         table.height ? std::vector<Range>() : parts(table.width ? 0 : table.rows.size(), 1)) {
      edits_.emplace_back(
          [=](Document& document) { erase_where(document.tables[t].rows, within(range)); });
    }
    if (table.width || table.rows_count_themselves() ||
        !(table.by_character || (table.rows.size() == 1 && table.columns() > longest_tuple))) {
      return;
    }
    for (const Range range : parts(table.columns(), 1)) {
      edits_.emplace_back(
          [=](Document& document) { erase_columns(document.tables[t], within(range)); });
    }
  }

  const Document& document_;
  int level_;
  Care care_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Range> parts_of(std::size_t size, int level) {
  const std::size_t count = std::size_t{1} << level;
  std::vector<Range> ranges;
  for (std::size_t part = count < 2 * size ? count : 0; part-- > 0;) {
    const Range range{size * part / count, size * (part + 1) / count};
    if (range.size() > 0) ranges.push_back(range);
  }
  return ranges;
}

std::vector<Edit> removals(const Document& document, int level, Care care) {
  return Remover(document, level, care).all();
}

}  // namespace judge::shrink
