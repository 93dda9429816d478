#pragma once

#include "base/notation.hpp"
#include "shape/expression.hpp"

namespace judge {

// A binary tree as two lists, so that any edit of either is a tree again.
struct TreeLists {
  Words values;     // From left to right, so a search tree's are sorted.
  Values children;  // Level by level: 0 for a leaf, plus 1 for a left and 2 for a right child.
};

// From a list such as [1,null,2].
TreeLists tree_lists(std::string_view json);

// Children for which no values are left are dropped, and a tree that would end early goes on left.
std::string tree_json(const TreeLists& tree);

}  // namespace judge
