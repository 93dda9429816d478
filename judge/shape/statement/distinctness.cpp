#include "shape/patterns.hpp"
#include "shape/statement/mark_reader.hpp"

namespace judge {
namespace {

class DistinctnessReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for_each_mark([&](const Mark& mark) {
      if (mark.kind != "distinct") return true;
      return sentence().is_story ? read_story_distinct(run_subjects(mark[0]))
                                 : read_distinct(distinct_subjects(mark));
    });
  }

 private:
  // Single numbers only if the sentence declares or names several, since "all n points" names n.
  std::vector<FieldId> distinct_subjects(const Mark& mark) const {
    std::vector<FieldId> numbers = number_subjects(mark[0]);
    const bool is_own = !numbers.empty() && draft_.declared[numbers[0]].sentence == sentence_;
    const bool has_names = !mark[0].empty() || sentence().has("name") || sentence().has("list");
    if (numbers.size() > 1 && (is_own || has_names)) return numbers;
    const auto suits = [&](FieldId id) {
      return sentence().has("texts") ? draft_.is_text(id) && shape_.block_of(id).rows
                                     : draft_.is_run(id);
    };
    const std::vector<FieldId> runs = subjects(mark[0], suits);
    return runs.empty() ? subjects(mark[0], [&](FieldId id) { return shape_.has_sum(id); }) : runs;
  }

  // Of one list's items, of single numbers, or of the lines that some columns make.
  bool read_distinct(const std::vector<FieldId>& ids) {
    const auto make_distinct = [](Field& field) { field.is_distinct = !field.is_permutation; };
    if (ids.empty()) return false;
    const Block& block = shape_.block_of(ids[0]);
    const std::string how = current_mark()[1];
    const std::vector<FieldId> runs = filtered(ids, [&](FieldId id) { return draft_.is_run(id); });
    const bool has_list =
        std::ranges::any_of(runs, [&](FieldId id) { return shape_.fields[id].length.has_value(); });
    if (ids.size() == 1 && !runs.empty()) {
      if (!block.rows || !has_list || draft_.declared[ids[0]].sentence == sentence_) {
        return change_each(ids, make_distinct);
      }
      // Of a matrix, it may be said of the items of each row, of all items, or of the rows.
      if (!change_each(ids, make_distinct) && block.kinds.size() == 1) adopt_key(ids);
      return false;
    }
    if (has_list) {
      // They may also have to differ from each other, which no shape can say.
      change_each(runs, make_distinct);
      return false;
    }
    if (!block.rows || how == "pair") return read_different_numbers(ids);
    const LineKind key = filtered(ids, [&](FieldId id) { return contains(block.kinds[0], id); });
    // A function's statement names its list of tuples or of strings.
    if (shape_.signature && key == ids && block.kinds.size() == 1 &&
        (sentence().has("name") || sentence().has("mention"))) {
      return adopt_key(key);
    }
    const bool is_about_lines = sentence().has("points") || draft_.is_text(ids[0]) ||
                                (how == "hint" && starts_edge(shape_, ids[0]));
    // Otherwise it may be about any of the columns, so each that can is made distinct.
    const auto narrows = [&](FieldId id) { return change_each({id}, make_distinct); };
    if ((!is_about_lines && std::ranges::count_if(runs, narrows) > 0) || block.kinds.size() > 1) {
      return false;
    }
    return adopt_key(key) && is_about_lines && is_only_candidate(ids[0]) && key == ids &&
           (key.size() == (draft_.is_text(ids[0]) ? 1 : 2) || sentence().has("lines"));
  }

  // Points that differ in their first two coordinates are distinct, however many they have.
  bool adopt_key(const LineKind& key) {
    const Block& block = shape_.block_of(key.at(0));
    const std::size_t index = &block - shape_.blocks.data();
    const bool is_pair = shape_.has_pairs(block) && key[0] == block.first_field() &&
                         key.size() > 1 && !sentence().has("lines");
    const auto as_pairs = [&](Shape& shape) {
      shape.blocks[index].pairs = std::max(block.pairs, Block::Pairs::distinct);
    };
    return (is_pair && adopt(as_pairs)) ||
           (block.key.empty() && adopt([&](Shape& shape) { shape.blocks[index].key = key; }));
  }

  // Points may also be on other lines, unless the sentence declares or names these.
  bool is_only_candidate(FieldId id) const {
    const auto is_rival = [&](FieldId other) {
      return &shape_.block_of(other) != &shape_.block_of(id) &&
             draft_.declared[other].sentence <= sentence_ &&
             (draft_.is_text(id) ? draft_.is_text(other) : draft_.is_run(other));
    };
    return draft_.declared[id].sentence == sentence_ || !current_mark()[0].empty() ||
           sentence().is_story || draft_.fields_where(is_rival).empty();
  }

  bool read_different_numbers(const std::vector<FieldId>& ids) {
    const auto is_whole_number = [&](FieldId id) {
      return draft_.is_number(id) && shape_.fields[id].is_scalar() &&
             shape_.fields[id].decimals == 0;
    };
    bool is_read = ids.size() > 1 && !sentence().has("points");
    for (const FieldId later : ids) {
      for (const FieldId earlier : filtered(ids, [&](FieldId id) { return id < later; })) {
        const auto differs = [&](Field& field) { field.must_differ_from({0, earlier}); };
        is_read = is_whole_number(earlier) && is_whole_number(later) &&
                  draft_.sees(later, earlier) && change_each({later}, differs) && is_read;
      }
    }
    return is_read;
  }

  // If the samples bear it out, it may be about the input. Only a name makes that sure.
  bool read_story_distinct(std::vector<FieldId> ids) {
    const auto is_vertex = [&](FieldId id) {
      return starts_edge(shape_, id) || (id > 0 && starts_edge(shape_, id - 1));
    };
    if (!sentence().has("points")) std::erase_if(ids, is_vertex);
    const std::string before = shape_text(shape_);
    const bool is_read = !ids.empty() && read_distinct(ids);
    const bool is_named = is_read && (sentence().has("list") || sentence().has("points") ||
                                      !current_mark()[0].empty());
    if (!is_named && shape_text(shape_) != before) draft_.unread.insert(sentence_);
    return is_read;
  }
};

}  // namespace

void apply_distinctness(ShapeDraft& draft, const Grounds& grounds) {
  DistinctnessReader(draft, grounds).read();
}

}  // namespace judge
