#include "shape/statement/mark_reader.hpp"

#include <span>

namespace judge {

void MarkReader::for_each_mark(const std::function<bool(const Mark&)>& reads) {
  const std::size_t stories = std::ranges::count(sentences_, true, &Sentence::is_story);
  for (std::size_t count = 0; count < sentences_.size(); ++count) {
    sentence_ = (stories + count) % sentences_.size();
    const std::span<const Mark> marks = sentence().marks;
    for (mark_ = 0; mark_ < marks.size(); ++mark_) {
      // As in "n, the length of the permutation that you must find".
      const bool is_in_passing =
          sentence().is_story ||
          (is_one_of(marks[mark_].kind, {"tree", "permutation"}) && is_describing());
      if (!reads(marks[mark_]) && (!is_in_passing || sentence().has("promise"))) {
        draft_.unread.insert(sentence_);
      }
    }
  }
}

bool MarkReader::is_describing() const {
  return contains(std::span(sentence().marks).first(mark_), "description", &Mark::kind);
}

std::vector<FieldId> MarkReader::subjects(const std::string& names, const FieldTest& suits) const {
  if (trim(names).empty()) return implied_subjects(suits);
  std::vector<FieldId> named;
  for (const Symbol& symbol : symbols_in(names)) {
    append(named, draft_.fields_named(symbol, sentence_));
  }
  return filtered(named, suits);
}

std::vector<FieldId> MarkReader::mentioned(const FieldTest& suits) const {
  std::vector<FieldId> ids;
  for (const Mark& other : sentence().marks) {
    if (!is_one_of(other.kind, {"name", "mention", "list"})) continue;
    const Symbol symbol =
        other.kind == "list" ? Series::of(other[0], other[1]).item : Symbol::of(other[0]);
    for (const FieldId id : draft_.fields_named(symbol, sentence_)) {
      if (suits(id) && !contains(ids, id)) ids.push_back(id);
    }
  }
  return ids;
}

std::vector<FieldId> MarkReader::implied_subjects(const FieldTest& suits) const {
  const std::vector<Declared>& declared = draft_.declared;
  std::vector<FieldId> ids = draft_.fields_where(
      [&](FieldId id) { return declared[id].sentence == sentence_ && suits(id); });
  if (!ids.empty()) {
    prefer(ids, [&](FieldId id) { return declared[id].mark <= mark_; });
    return filtered(ids,
                    [&](FieldId id) { return declared[id].mark == declared[ids.back()].mark; });
  }
  ids = mentioned(suits);
  if (!ids.empty()) return ids;
  ids = draft_.fields_where(suits);
  prefer(ids, [&](FieldId id) { return declared[id].sentence < sentence_; });
  if (sentence().is_story || sentence().has("all")) return ids;
  return filtered(
      ids, [&](FieldId id) { return declared[id].sentence == declared[ids.back()].sentence; });
}

bool MarkReader::change_each(const std::vector<FieldId>& ids,
                             const std::function<void(Field&)>& change) {
  bool is_read = !ids.empty();
  for (const FieldId id : ids) {
    is_read = adopt([&](Shape& shape) { change(shape.fields[id]); }) && is_read;
  }
  return is_read;
}

}  // namespace judge
