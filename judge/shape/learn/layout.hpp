#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shape/instance.hpp"

namespace judge {

// The first step of learning: which lines are counted by which numbers.

// A line of up to this many tokens may be a tuple, whose tokens each have a meaning of their own.
constexpr std::size_t longest_tuple = 8;

// A layout has no fields yet, so its expressions refer to a token by its block and column.
constexpr FieldId place_of(std::size_t block, std::size_t column) {
  return block * longest_tuple + column;
}

struct LayoutBlock {
  enum class Rows { one, counted, between_commas, to_the_end };
  enum class Form {
    tuple,
    list,    // After `scalars` single tokens.
    tagged,  // The first token says how many follow.
  };

  Rows rows = Rows::one;
  Expression count{};
  Form form = Form::tuple;
  std::size_t scalars = 0;
  std::optional<Expression> length{};  // Of the list; none if it goes on to the end of the line.
  std::optional<FieldId> width{};      // In a grid, the place that gives the length of each line.
};

// A line, and the values that were known when it was read.
struct SeenLine {
  std::string_view text;
  const Scope* scope;
};

struct Layout {
  std::vector<LayoutBlock> blocks;
  std::optional<Expression> tests{};           // How often all blocks but the first are repeated.
  std::vector<std::vector<SeenLine>> lines{};  // By block.
  std::vector<Scope> scopes{};
};

// The simplest layout that all the examples have. It refers to their text.
std::optional<Layout> learn_layout(std::span<const std::string_view> examples);

// The second step of learning: a field for each token of the layout, as a number, a text or one of
// a few words. Its ranges are still open.
Shape shape_with_fields(const Layout& layout);

}  // namespace judge
