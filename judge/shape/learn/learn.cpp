#include "shape/learn/learn.hpp"

#include <set>

namespace judge {
namespace {

const char* usual_names(const Shape& shape, FieldId id) {
  const Field& field = shape.fields[id];
  const Block& block = shape.block_of(id);
  if (field.type == Field::Type::text) return "s t p";
  if (field.type == Field::Type::word) return "word kind";
  if (shape.tests && shape.tests->uses(id)) return "t";
  if (field.is_permutation || field.range.high.value.uses(item_number)) return "p perm";
  if (field.length) return "a b c d e";
  if (shape.is_size(id)) return block.rows ? "k len1" : "n m q k";
  if (!block.rows) return field.range.high.value.field ? "k x y z" : "x y z w";
  if (block.kinds.size() == 1 && block.kinds[0].size() == 1) return "a b c";
  const bool is_graph = block.is_connected || block.pairs == Block::Pairs::simple ||
                        block.pairs == Block::Pairs::tree;
  if (is_graph) return "u v w x y";
  if (id + 1 < shape.fields.size() && shape.fields[id + 1].range.low.value.uses(id)) return "l a";
  return id > 0 && field.range.low.value.uses(id - 1) ? "r b" : "x y z w";
}

// Gives the fields the names that a statement would: n, m, a, s, u, v, l, r.
void name_fields(Shape& shape) {
  std::set<std::string> taken{"i"};
  for (const Block& block : shape.blocks) {
    for (const LineKind& kind : block.kinds) {
      std::set<std::string> used = taken;
      for (const FieldId id : kind) {
        const Words usual = split_words(usual_names(shape, id));
        const auto free = std::ranges::find_if(
            usual, [&](const std::string& name) { return !used.contains(name); });
        used.insert(shape.fields[id].name =
                        free == usual.end() ? usual[0] + std::to_string(id) : *free);
      }
      if (!block.rows) taken = used;
    }
  }
}

}  // namespace

std::optional<Shape> learn_shape(std::vector<std::string_view> examples) {
  if (examples.empty()) return std::nullopt;
  std::ranges::stable_sort(examples, {}, &std::string_view::size);
  // The layout comes from a few small examples. Any other that it does not fit joins them.
  constexpr std::size_t few = 12;
  std::set<std::string_view> chosen{examples[0]};
  for (std::size_t step = 1; step < few; ++step) {
    const std::string_view example = examples[step * (examples.size() - 1) / (few - 1)];
    if (example.size() < 20'000) chosen.insert(example);
  }
  for (std::size_t round = 0; round < few; ++round) {
    const std::optional<Shape> open = learn_open_shape({chosen.begin(), chosen.end()});
    if (!open) break;
    Observations seen(*open);
    const auto misfit = std::ranges::find_if(examples, [&](std::string_view example) {
      const std::optional<Instance> instance = read_instance(*open, example);
      if (instance) seen.add(*open, *instance);
      return !instance;
    });
    if (misfit == examples.end()) {
      Shape shape = constrained(*open, seen);
      name_fields(shape);
      return shape;
    }
    if (!chosen.insert(*misfit).second) break;
  }
  return std::nullopt;
}

}  // namespace judge
