#include <span>

#include "search/shrink/edits.hpp"
#include "shape/edges.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

void erase_part(auto& items, Part part) {
  const auto at = [&](std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size()));
  };
  items.erase(at(part.first), at(part.last));
}

void erase_rows(const Shape& shape, Section& section, std::size_t block, Part part) {
  Values& kinds = section.rows[block];
  for (Value kind = 0; kind < std::ssize(shape.blocks[block].kinds); ++kind) {
    const auto before = [&](std::size_t row) -> std::size_t {
      return std::ranges::count(std::span(kinds).first(std::min(row, kinds.size())), kind);
    };
    const Part of_kind{before(part.first), before(part.last)};
    for (const FieldId id : shape.blocks[block].kinds[kind]) {
      if (shape.fields[id].is_scalar()) {
        erase_part(section.columns[id][0], of_kind);
      } else {
        erase_part(section.columns[id], of_kind);
      }
    }
  }
  erase_part(kinds, part);
}

// The field that this one is always equal to, or else itself.
FieldId origin_of(const Shape& shape, FieldId id) {
  if (id == item_number) return id;
  const Range& range = shape.fields[id].measure();
  const std::optional<FieldId> other = range.low.value.field;
  return other && range.is_exact() && range.low.value == Expression{0, other}
             ? origin_of(shape, *other)
             : id;
}

// The section's counts, and its lists and texts that have no count.
std::vector<FieldId> sizes_in(const Shape& shape, std::size_t section) {
  std::vector<FieldId> sizes;
  for (auto [block, end] = shape.blocks_of(section); block < end; ++block) {
    for (const FieldId id : shape.blocks[block].rows ? LineKind() : shape.blocks[block].kinds[0]) {
      const std::optional<Range>& length = shape.fields[id].length;
      const bool is_size = length ? !length->is_exact()
                                  : shape.is_size(id) && !(shape.tests && shape.tests->uses(id));
      if (is_size && origin_of(shape, id) == id) sizes.push_back(id);
    }
  }
  return sizes;
}

// Takes a part out of all that one field counts.
class ItemRemoval {
 public:
  ItemRemoval(const Shape& shape, Instance& instance, FieldId size, Part part)
      : shape_(shape), instance_(instance), size_(size), part_(part) {}

  // A size that stands before the tests may count something in each of them.
  void apply(std::size_t section) {
    for (std::size_t index = section; index < (section == 0 ? instance_.size() : section + 1);
         ++index) {
      for (auto [block, end] = shape_.blocks_of(index); block < end; ++block) {
        apply_to_block(instance_[index], block);
      }
    }
  }

 private:
  // Whether it is k*n + c, where n is the size that shrinks. What any other expression counts is
  // left for `conform` to cut at its end.
  bool follows(const Bound& bound) const {
    return bound.value.factor() > 0 && origin_of(shape_, bound.value.field.value()) == size_;
  }

  // Where the part lies among the things that such a bound counts.
  Part scaled(const Bound& count) const {
    const auto at = [&](std::size_t index) {
      const Value scaled =
          calculate(Operator::times, static_cast<Value>(index), count.value.factor());
      return static_cast<std::size_t>(std::max<Value>(0, scaled + count.value.addend));
    };
    return {at(part_.first), at(part_.last)};
  }

  // Whether its values are indexes into the things that the size counts, as vertices are.
  bool is_place(FieldId id) const {
    const Field& field = shape_.fields[id];
    const std::optional<Range>& count = field.length ? field.length : shape_.block_of(id).rows;
    const bool is_parent = field.range.high.value.uses(item_number) && count && follows(count->low);
    return field.type == Field::Type::number && !field.is_permutation && !shape_.is_size(id) &&
           (follows(field.range.high) || is_parent);
  }

  Value first_place(FieldId id) const {
    const Expression& low = shape_.fields[id].range.low.value;
    return low.field && low.field != item_number ? first_place(*low.field)
                                                 : std::clamp<Value>(low.addend, 0, 1);
  }

  bool is_removed(FieldId id, Value value) const {
    const Value place = value - first_place(id);
    return place >= static_cast<Value>(part_.first) && place < static_cast<Value>(part_.last);
  }

  void apply_to_block(Section& section, std::size_t index) {
    const Block& block = shape_.blocks[index];
    if (block.pairs == Block::Pairs::tree && is_place(block.first_field())) {
      contract_tree(section, index);
    } else if (block.rows && follows(block.rows->low)) {
      erase_rows(shape_, section, index, scaled(block.rows->low));
    } else if (block.has_pair_rule()) {
      drop_edges(section, index);
    }
    for (FieldId id = block.first_field(); id <= block.last_field(); ++id) {
      const Field& field = shape_.fields[id];
      for (Values& run : section.columns[id]) {
        if (field.length && (id == size_ || follows(field.length->low))) {
          erase_part(run, id == size_ ? part_ : scaled(field.length->low));
        }
        if (field.is_scalar() && !block.rows && origin_of(shape_, id) == size_) {
          run[0] -= static_cast<Value>(part_.size());
        }
        if (is_place(id)) renumber(id, run);
      }
    }
  }

  void renumber(FieldId id, Values& run) const {
    const Value start = first_place(id) + static_cast<Value>(part_.first);
    for (Value& value : run) {
      if (value >= start) value = std::max(value - static_cast<Value>(part_.size()), start - 1);
    }
  }

  // Each vertex that goes is merged into a neighbour, so that paths stay paths.
  void contract_tree(Section& section, std::size_t block) const {
    const FieldId id = shape_.blocks[block].first_field();
    Values& starts = section.columns[id][0];
    Values& ends = section.columns[id + 1][0];
    Components merged(starts.size() + 2);
    const auto leader = [&](Value vertex) {
      return static_cast<Value>(
          merged.leader(std::clamp<Value>(vertex, 0, static_cast<Value>(starts.size()) + 1)));
    };
    // The edges that stay move to the front, each with the rest of its line.
    std::size_t staying = 0;
    for (std::size_t row = 0; row < starts.size(); ++row) {
      Value kept = leader(starts[row]);
      Value gone = leader(ends[row]);
      if (!is_removed(id, gone)) std::swap(kept, gone);
      if (is_removed(id, gone) && merged.join(kept, gone)) continue;
      swap_lines(shape_, section, shape_.blocks[block].kinds[0], staying++, row);
    }
    for (Values* run : {&starts, &ends}) std::ranges::transform(*run, run->begin(), leader);
    erase_rows(shape_, section, block, {staying, starts.size()});
  }

  // The edges go with their vertices, or else a large graph would only get denser.
  void drop_edges(Section& section, std::size_t index) const {
    const Block& block = shape_.blocks[index];
    const std::optional<FieldId> count = block.rows.value().low.value.field;
    if (!count || count_values(section.columns[*count]) == 0) return;
    const std::size_t rows = section.rows[index].size();
    std::size_t staying = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const auto goes = [&](FieldId id) {
        return is_place(id) && is_removed(id, section.columns[id][0][row]);
      };
      if (goes(block.first_field()) || goes(block.first_field() + 1)) continue;
      swap_lines(shape_, section, block.kinds[0], staying++, row);
    }
    section.columns[*count][0][0] -= static_cast<Value>(rows - staying);
    erase_rows(shape_, section, index, {staying, rows});
  }

  const Shape& shape_;
  Instance& instance_;
  FieldId size_;
  Part part_;
};

// Takes items out of a list or a text that has a length of its own on each line.
void add_item_removals(const Shape& shape, const Section& section, std::size_t index, FieldId id,
                       int level, std::vector<Edit>& edits) {
  constexpr std::size_t most_rows = 100;
  const Range& length = shape.fields[id].length.value();
  const std::optional<FieldId> count = length.low.value.field;
  const bool has_own_count = count >= shape.block_of(id).first_field() && count != item_number &&
                             shape.fields[*count].is_scalar();
  if (!has_own_count && length.is_exact()) return;
  for (std::size_t row = 0; row < std::min(section.columns[id].size(), most_rows); ++row) {
    const std::size_t size = section.columns[id][row].size();
    for (Part part : parts_of(size, level)) {
      if (part.size() == size) ++part.first;
      edits.emplace_back(
          [=, times = std::max<Value>(length.low.value.factor(), 1)](Instance& edited) {
            erase_part(edited[index].columns[id][row], part);
            if (has_own_count) {
              edited[index].columns[*count][0][row] -= static_cast<Value>(part.size()) / times;
            }
          });
    }
  }
}

// Takes out lines that have no count, and items within lines.
void add_line_removals(const Shape& shape, const Section& section, std::size_t index, int level,
                       std::vector<Edit>& edits) {
  for (auto [block, end] = shape.blocks_of(index); block < end; ++block) {
    const Block& lines = shape.blocks[block];
    if (!lines.rows) continue;
    const bool has_count = lines.rows->is_exact();
    for (const Part part :
         parts_of(has_count || level == 0 ? 0 : section.rows[block].size(), level)) {
      edits.emplace_back([&shape, index, at = block, part](Instance& edited) {
        erase_rows(shape, edited[index], at, part);
      });
    }
    for (FieldId id = lines.first_field(); id <= lines.last_field(); ++id) {
      if (shape.fields[id].length) add_item_removals(shape, section, index, id, level, edits);
    }
  }
}

}  // namespace

std::vector<Part> parts_of(std::size_t size, int level) {
  std::vector<Part> parts;
  if (size == 0 || level > 20 || (level > 0 && (std::size_t{1} << (level - 1)) >= size)) {
    return parts;
  }
  const std::size_t count = std::min(size, std::size_t{1} << level);
  const auto boundary = [&](std::size_t index) {
    return size / count * index + size % count * index / count;
  };
  for (std::size_t index = count; index-- > 0;) {
    parts.push_back({boundary(index), boundary(index + 1)});
  }
  return parts;
}

std::vector<Edit> removals(const Shape& shape, const Instance& instance, int level) {
  std::vector<Edit> edits;
  for (const Part part : parts_of(level > 0 ? instance.size() - 1 : 0, level)) {
    edits.emplace_back([&shape, part](Instance& edited) {
      erase_part(edited, {part.first + 1, part.last + 1});
      if (shape.tests->field) {
        edited[0].columns[*shape.tests->field][0][0] -= static_cast<Value>(part.size());
      }
    });
  }
  // Among very many tests, an edit inside one gains little until most of them are gone.
  if (instance.size() > most_edited_sections && level < 3) return edits;
  for (std::size_t index = 0; index < std::min(instance.size(), most_edited_sections); ++index) {
    const Scope scope = scope_of(shape, instance, index);
    for (const FieldId size : sizes_in(shape, index)) {
      const Value spare = scope.values[size] - scope(shape.fields[size].measure().low);
      for (Part part : parts_of(std::max<Value>(scope.values[size], 0), level)) {
        part.first = part.last - std::min<std::size_t>(part.size(), std::max<Value>(spare, 0));
        if (part.size() > 0) {
          edits.emplace_back([&shape, index, size, part](Instance& edited) {
            ItemRemoval(shape, edited, size, part).apply(index);
          });
        }
      }
    }
    add_line_removals(shape, instance[index], index, level, edits);
  }
  return edits;
}

std::optional<Instance> cut_down(const Shape& shape, Instance instance,
                                 const std::function<Value(Value)>& lesser) {
  for (std::size_t index = 0; index < instance.size(); ++index) {
    const Scope before = scope_of(shape, instance, index);
    for (const FieldId size : sizes_in(shape, index)) {
      const Value now = scope_of(shape, instance, index).values[size];
      const Value wanted = lesser(before.values[size]);
      if (wanted > 0 && now > wanted) {
        ItemRemoval(shape, instance, size,
                    {static_cast<std::size_t>(wanted), static_cast<std::size_t>(now)})
            .apply(index);
      }
    }
  }
  Random random(0);
  return conform(shape, instance, random) ? std::optional(std::move(instance)) : std::nullopt;
}

}  // namespace judge
