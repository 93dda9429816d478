#include "shape/statement/draft.hpp"

#include <numeric>

#include "shape/instance.hpp"

namespace judge {

std::vector<FieldId> ShapeDraft::fields_where(const FieldTest& test) const {
  std::vector<FieldId> ids(declared.size());
  std::iota(ids.begin(), ids.end(), 0);
  return filtered(std::move(ids), test);
}

bool ShapeDraft::sees(FieldId at, FieldId other) const {
  const auto holds = [](const LineKind& kind, FieldId id) { return contains(kind, id); };
  for (const Block& block : shape.blocks) {
    for (const LineKind& kind : block.kinds) {
      const bool is_open =
          at == declared.size() && &kind == &shape.blocks.back().kinds.back() && is_line_open;
      if (holds(kind, other)) return other <= at && (!block.rows || holds(kind, at) || is_open);
    }
  }
  return false;
}

bool ShapeDraft::may_be_called(FieldId id, const Symbol& symbol) const {
  const std::string& key = declared[id].key;
  const std::string& base = symbol.base;
  if (symbol.subscripts.empty()) {
    return lowercase(key) == lowercase(base) && !contains(declared, base, &Declared::key) &&
           !is_one_of(base, {"i", "j"});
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

std::vector<FieldId> ShapeDraft::subjects(const Sentences& sentences, std::size_t sentence,
                                          std::size_t mark, const FieldTest& suits) const {
  std::vector<FieldId> ids =
      fields_where([&](FieldId id) { return declared[id].sentence == sentence && suits(id); });
  if (!ids.empty()) {
    prefer(ids, [&](FieldId id) { return declared[id].mark <= mark; });
    return filtered(ids,
                    [&](FieldId id) { return declared[id].mark == declared[ids.back()].mark; });
  }
  for (const Mark& other : sentences[sentence].marks) {
    if (!is_one_of(other.kind, {"name", "mention", "list"})) continue;
    const Symbol symbol =
        other.kind == "list" ? Series::of(other[0], other[1]).item : Symbol::of(other[0]);
    for (const FieldId id : fields_named(symbol, sentence)) {
      if (suits(id) && !contains(ids, id)) ids.push_back(id);
    }
  }
  if (!ids.empty()) return ids;
  ids = fields_where(suits);
  prefer(ids, [&](FieldId id) { return declared[id].sentence < sentence; });
  if (sentences[sentence].is_story || sentences[sentence].has("all")) return ids;
  return filtered(
      ids, [&](FieldId id) { return declared[id].sentence == declared[ids.back()].sentence; });
}

bool ShapeDraft::adopt(const Samples& samples, const std::function<void(Shape&)>& change) {
  Shape changed = shape;
  change(changed);
  const auto fits = [&](std::string_view sample) { return check(changed, sample).empty(); };
  if (!std::ranges::all_of(samples, fits)) return false;
  shape = changed;
  return true;
}

}  // namespace judge
