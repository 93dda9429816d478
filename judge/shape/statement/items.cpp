#include "shape/statement/bound_reader.hpp"

namespace judge {
namespace {

class ItemReader : public BoundReader {
 public:
  using BoundReader::BoundReader;

  // An item that equals some value may lie outside the range of the others, so that comes before
  // the ranges. One that must exceed a value narrows the range, and comes after them.
  void read(bool are_equal) {
    for_each_mark([&](const Mark& mark) {
      if (mark.kind != "item" || sentence().is_story) return true;
      const auto item = item_named(mark[0]);
      // It may also be a number of its own, such as x1.
      if (!item) {
        return !are_equal || read_relation(relations_in(mark[0] + mark[1] + mark[2]).at(0), {});
      }
      if ((mark[1] == "=") != are_equal) return true;
      const auto& [id, member] = *item;
      const std::optional<Expression> value = draft_.expression(mark[2], id);
      const Range all = shape_.fields[id].range;
      if (!value || value->uses(id) || !draft_.is_number(id) || shape_.fields[id].decimals > 0 ||
          (mark[1] == "!=" && all.low.value != *value)) {
        return false;
      }
      // What is said of one row of a matrix is kept in all.
      const Words indexes = Symbol::of(mark[0]).subscripts;
      return adopt([&, id = id, member = member](Shape& shape) {
               shape.fields[id].*member =
                   are_equal ? stated_range(*value, *value)
                             : stated_range(*value + Expression{1}, all.high.value);
             }) &&
             (indexes.size() == 1 || indexes[0] == "i");
    });
  }

 private:
  // The list whose first item, last item or diagonal a name such as a[1], a[n] or a[i,i] stands
  // for.
  std::optional<std::pair<FieldId, std::optional<Range> Field::*>> item_named(
      const std::string& name) const {
    const Symbol symbol = Symbol::of(name);
    const std::vector<FieldId> ids = draft_.fields_named({symbol.base, {"i"}}, sentence_);
    if (ids.size() != 1 || shape_.block_of(ids[0]).kinds.size() > 1) return std::nullopt;
    const FieldId id = ids[0];
    const bool is_matrix = draft_.is_matrix(id);
    const Words& indexes = symbol.subscripts;
    if (indexes.size() != (is_matrix ? 2 : 1) ||
        (!symbol.is_indexed() && contains(draft_.declared, symbol.key(), &Declared::key))) {
      return std::nullopt;
    }
    if (is_matrix && indexes[0] == "i" && indexes[1] == "i") return std::pair(id, &Field::diagonal);
    if (indexes.back() == "last") return std::pair(id, &Field::end);
    const std::optional<Expression> index = draft_.expression(indexes.back(), id);
    if (!index || !draft_.is_run(id)) return std::nullopt;
    const Expression place = *index - Expression{draft_.declared[id].first_index - 1};
    if (place == draft_.size_of(id).high.value) return std::pair(id, &Field::end);
    if (place == Expression{1} || *index == Expression{0}) return std::pair(id, &Field::start);
    return std::nullopt;
  }
};

}  // namespace

void apply_fixed_items(ShapeDraft& draft, const Grounds& grounds) {
  ItemReader(draft, grounds).read(true);
}

void apply_other_items(ShapeDraft& draft, const Grounds& grounds) {
  ItemReader(draft, grounds).read(false);
}

}  // namespace judge
