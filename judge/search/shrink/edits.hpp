#pragma once

#include <cstddef>
#include <functional>
#include <random>
#include <vector>

#include "search/shrink/document.hpp"

namespace judge::shrink {

// Changes the document that it was made for, and keeps every count true.
using Edit = std::function<void(Document&)>;

struct Range {
  std::size_t first;
  std::size_t last;  // One past the end.

  std::size_t size() const { return last - first; }
  bool holds(std::size_t index) const { return index >= first && index < last; }
};

// `size` things in 2^level parts, the last part first; none once single things have had their turn.
std::vector<Range> parts_of(std::size_t size, int level);

// Without a validator to catch them, only edits that are likely to keep an input valid are made.
enum class Care { careful, bold };

// Each takes out one part of the tests, rows, columns or vertices.
std::vector<Edit> removals(const Document& document, int level, Care care);

// Each makes one part of the numbers smaller, or of the characters plainer.
std::vector<Edit> simplifications(const Document& document, int level, Care care);

// Copies or swaps a few cells at random, to leave a dead end.
void perturb(Document& document, std::mt19937_64& random);

}  // namespace judge::shrink
