#pragma once

#include "shape/statement/mark_reader.hpp"

namespace judge {

// What the steps that read relations share. A relation becomes a bound of the last field in it.
class BoundReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

 protected:
  // `fields` are those that @ stands for. The reading fails if no shape can say it, or a sample
  // contradicts it.
  bool read_relation(const Relation& relation, std::vector<FieldId> fields);
  // Nothing if this is not the last field in the relation.
  std::optional<bool> read_at(FieldId id, const Relation& relation);
  std::optional<Expression> side_at(FieldId id, const std::string& formula) const;
  // Adds them to the field's, unless a sample breaks one.
  bool adopt_ends(FieldId id, const Ends& ends);

  std::vector<Ends>& ends_ = draft_.ends;
  bool is_past_subtask_ = false;

 private:
  bool read_difference(FieldId id, const Expression& other, const Expression& own);
  bool adopt_sum(FieldId id, const Ends& ends);
};

}  // namespace judge
