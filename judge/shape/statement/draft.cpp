#include "shape/statement/draft.hpp"

#include <numeric>

#include "shape/instance.hpp"

namespace judge {

bool all_have(const Samples& samples, const Shape& shape) {
  return std::ranges::all_of(samples,
                             [&](std::string_view sample) { return check(shape, sample).empty(); });
}

FieldId ShapeDraft::add_field(Field field, const Declared& variable) {
  const FieldId id = shape.fields.size();
  shape.blocks.back().kinds.back().push_back(id);
  shape.fields.push_back(std::move(field));
  declared.push_back(variable);
  return id;
}

void ShapeDraft::add_kind(const std::string& tag, const Declared& variable) {
  Field word{.type = Field::Type::word};
  word.set_symbols({tag});
  shape.blocks.back().kinds.emplace_back();
  add_field(std::move(word), variable);
}

std::vector<FieldId> ShapeDraft::fields_where(const FieldTest& test) const {
  std::vector<FieldId> ids(declared.size());
  std::iota(ids.begin(), ids.end(), 0);
  return filtered(std::move(ids), test);
}

bool ShapeDraft::sees(FieldId at, FieldId other) const {
  for (const Block& block : shape.blocks) {
    for (const LineKind& kind : block.kinds) {
      const bool is_open =
          at == declared.size() && &kind == &shape.blocks.back().kinds.back() && is_line_open;
      if (contains(kind, other)) {
        return other <= at && (!block.rows || contains(kind, at) || is_open);
      }
    }
  }
  return false;
}

bool ShapeDraft::may_be_called(FieldId id, const Symbol& symbol) const {
  const std::string& key = declared[id].key;
  const std::string& base = symbol.base;
  if (symbol.subscripts.empty()) {
    return lowercase(key) == lowercase(base) && !contains(declared, base, &Declared::key) &&
           !is_index_name(base);
  }
  const std::string& first = symbol.subscripts[0];
  const bool is_any_index = symbol.subscripts.size() == 1 && first.size() == 1 &&
                            is_letter(first[0]) && !contains(declared, first, &Declared::key);
  if (key == base) {
    return (is_any_index || is_one_of(first, {"u", "v", "w", "e"})) &&
           !contains(declared, symbol.key(), &Declared::key);
  }
  return symbol.is_indexed() && key.size() == symbol.key().size() + 1 &&
         key.starts_with(symbol.key()) && is_digit(key.back());
}

std::vector<FieldId> ShapeDraft::fields_named(const Symbol& symbol, std::size_t sentence) const {
  const std::string key = symbol.key();
  if (lengths.contains(key)) return {lengths.at(key)};
  std::vector<FieldId> ids = fields_where([&](FieldId id) { return declared[id].key == key; });
  if (ids.empty()) ids = fields_where([&](FieldId id) { return may_be_called(id, symbol); });
  prefer(ids, [&](FieldId id) { return declared[id].sentence == sentence; });
  prefer(ids, [&](FieldId id) { return declared[id].sentence + 1 == sentence; });
  prefer(ids, [&](FieldId id) {
    return declared[id].is_indexed == symbol.is_indexed() || !declared[id].has_own_bounds;
  });
  return ids;
}

bool ShapeDraft::adopt(const Samples& samples, const std::function<void(Shape&)>& change) {
  Shape changed = shape;
  change(changed);
  if (!all_have(samples, changed)) return false;
  shape = changed;
  return true;
}

bool ShapeDraft::is_run(FieldId id) const {
  return is_number(id) && (shape.fields[id].length || shape.block_of(id).rows);
}

Range ShapeDraft::size_of(FieldId run) const {
  return shape.fields[run].length.value_or(shape.block_of(run).rows.value_or(Range()));
}

}  // namespace judge
