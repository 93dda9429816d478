#include <span>

#include "shape/patterns.hpp"
#include "shape/statement/mark_reader.hpp"

namespace judge {
namespace {

class GraphReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for_each_mark([&](const Mark& mark) { return mark.kind != "tree" || read_graph(mark.kind); });
    // A story may explain what a tree is. That is not about the queries on a list of parents.
    for_each_mark([&](const Mark& mark) {
      return !is_one_of(mark.kind, {"connected", "acyclic", "no-loops", "no-repeats"}) ||
             (has_parents_ && sentence().is_story) || read_graph(mark.kind);
    });
    keep_telling_guesses();
  }

 private:
  // The edges are the last pairs that were declared before the sentence, or else the first that
  // suit.
  bool read_graph(const std::string& kind) {
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      const bool is_before =
          draft_.declared[shape_.blocks[index].first_field()].sentence <= sentence_ &&
          !sentence().is_story && !is_in_format(index);
      if (shape_.has_pairs(shape_.blocks[index])) {
        order.insert(is_before ? order.begin() : order.end(), index);
      }
    }
    // The two ends of an edge have one bound, which the numbers of a query seldom have.
    std::stable_partition(order.begin(), order.end(), [&](std::size_t index) {
      return starts_edge(shape_, shape_.blocks[index].first_field());
    });
    const auto has_trait = [&](std::size_t index) { return add_graph_trait(index, kind); };
    if (std::ranges::any_of(order, has_trait)) {
      const auto is_tree = [](const Block& block) { return block.pairs == Block::Pairs::tree; };
      if (misreads_direction(std::ranges::any_of(shape_.blocks, is_tree) ? "tree" : kind)) {
        draft_.unread.insert(sentence_);
      }
      return true;
    }
    return kind == "tree" && read_parents();
  }

  // A list of parents is a tree already if each is less than its child.
  bool read_parents() {
    if (contains(shape_.blocks, Block::Pairs::tree, &Block::pairs)) return true;
    const auto has_vertices = [&](FieldId id) {
      const Expression& high = shape_.fields[id].range.high.value;
      const Expression size = draft_.size_of(id).high.value;
      return high.uses(item_number) ||
             (high.field && high.field == size.field && shape_.block_of(id).kinds.size() == 1 &&
              (size.addend == -1 || (lowercase(draft_.declared[id].key).starts_with('p') &&
                                     !shape_.fields[id].is_permutation)));
    };
    const auto is_tree = [&](FieldId id) {
      if (shape_.fields[id].range.high.value.uses(item_number)) return true;
      if (change_each({id}, [](Field& field) { field.is_tree = true; })) return true;
      change_each({id}, [](Field& field) { field.range.high.value.field = item_number; });
      return false;
    };
    const std::vector<FieldId> lists = filtered(every_run(), has_vertices);
    has_parents_ = !lists.empty();
    return has_parents_ && std::ranges::count_if(lists, is_tree) == std::ssize(lists);
  }

  // A shape's tree has edges in any direction, and only its cycles are directed.
  bool misreads_direction(const std::string& kind) const {
    const auto directs = [&](const Sentence& sentence) {
      return sentence.has("directed") && (kind != "tree" || !sentence.is_story);
    };
    return std::ranges::any_of(sentences_, directs) ? is_one_of(kind, {"tree", "connected"})
                                                    : kind == "acyclic";
  }

  bool is_in_format(std::size_t block) const {
    return sentences_[draft_.declared[shape_.blocks[block].first_field()].sentence].has("format");
  }

  bool add_graph_trait(std::size_t index, const std::string& kind) {
    using enum Block::Pairs;
    const Block block = shape_.blocks[index];
    const FieldId first = block.first_field();
    if (block.pairs == tree) return true;
    const Expression& rows = block.rows.value().low.value;
    const Bound& last_vertex = shape_.fields[first + 1].range.high;
    const bool is_one_short = rows == Expression{-1, rows.field} && rows.field;
    if (is_one_short && last_vertex.source == Source::guessed && kind == "tree") {
      change_each({first, first + 1}, [&](Field& field) {
        field.range = stated_range({1}, {0, rows.field});
      });
    }
    if (!shape_.fields[first + 1].range.high.value.field || (kind == "tree" && !is_one_short)) {
      return false;
    }
    const auto set = [&](Block::Pairs pairs) {
      return adopt([&](Shape& shape) { shape.blocks[index].pairs = std::max(block.pairs, pairs); });
    };
    if (is_one_short && is_one_of(kind, {"tree", "connected"})) return set(tree);
    if (kind == "no-repeats") return set(simple) || set(distinct);
    return adopt([&](Shape& shape) {
      if (kind == "connected") shape.blocks[index].is_connected = true;
      if (kind == "acyclic") shape.blocks[index].is_acyclic = true;
      if (kind == "no-loops") shape.fields[first + 1].must_differ_from({0, first});
    });
  }

  // Samples are seldom trees by chance. While some sentence is unread, the other traits of their
  // first graph are kept too, since that sentence may be what asks for them.
  void keep_telling_guesses() {
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      const Block& guess = guessed_.blocks[index];
      const Block& block = shape_.blocks[index];
      if (guess.pairs == Block::Pairs::tree && block.pairs != guess.pairs &&
          add_graph_trait(index, "tree")) {
        shape_.fields[guess.first_field()].range.high.source = Source::guessed;
      }
      if (draft_.unread.empty() ||
          std::ranges::any_of(std::span(shape_.blocks).first(index), &Block::has_pair_rule)) {
        continue;
      }
      if (guess.is_connected) add_graph_trait(index, "connected");
      if (guess.pairs == Block::Pairs::simple) add_graph_trait(index, "no-repeats");
    }
  }

  bool has_parents_ = false;
};

}  // namespace

void apply_graphs(ShapeDraft& draft, const Grounds& grounds) {
  GraphReader(draft, grounds).read();
}

}  // namespace judge
