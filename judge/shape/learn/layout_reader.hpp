#pragma once

#include <functional>
#include <map>

#include "shape/learn/layout.hpp"

namespace judge {

struct InputLine {
  std::string_view text;
  std::size_t size;       // In tokens.
  unsigned word_columns;  // A bit for each of the first tokens that is no whole number.

  static InputLine of(std::string_view text);
  std::string_view token(std::size_t column) const;
};

// A place in one example.
struct Cursor {
  std::span<const InputLine> rest;
  Scope scope;
};

// Reads blocks from the examples, and keeps what it sees of their lines.
class BlockReader {
 public:
  BlockReader(const LayoutBlock& block, std::size_t index) : block_(block), index_(index) {}

  // Moves the cursor past the block. False if the lines do not fit it.
  bool read(Cursor& cursor, const std::function<void(const InputLine&)>& on_line = {});

  std::size_t lines = 0;
  std::size_t most_rows = 0;
  std::size_t most_tokens = 0;
  std::size_t fewest_tokens = SIZE_MAX;
  unsigned ever_words = 0;
  unsigned ever_numbers = 0;
  bool has_commas = false;

 private:
  bool fits(const InputLine& line, Scope& scope);

  const LayoutBlock& block_;
  std::size_t index_;
  std::map<std::string_view, std::size_t> sizes_;  // By the first token.
};

}  // namespace judge
