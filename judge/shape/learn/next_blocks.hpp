#pragma once

#include <vector>

#include "shape/learn/layout_reader.hpp"

namespace judge {

constexpr std::size_t most_blocks = 16;
// Costs are rough numbers of symbols. Nothing that costs this much is taken.
constexpr double unexplained = 1000;

// A token that later blocks may take their size from.
struct Variable {
  FieldId place;
  bool is_text;
  bool is_used = false;
};

// One way to read the start of all the examples.
struct Reading {
  std::vector<LayoutBlock> blocks{};
  std::vector<Variable> variables{};
  double cost = 0;
};

struct Step {
  Reading reading;
  std::vector<Cursor> cursors;
  std::size_t lines;  // That its last block explains.
};

// The reading with each block that could come next. With `sees_part`, the cursors are on first
// tests, which may be too small to tell much. It may leave out those that reach `cost_to_beat`, and
// adds to `work` about the number of lines that it read.
std::vector<Step> next_steps(const Reading& reading, const std::vector<Cursor>& cursors,
                             bool sees_part, double cost_to_beat, std::size_t& work);

}  // namespace judge
