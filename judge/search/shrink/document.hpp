#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace judge::shrink {

// An input as the shrinker sees it: tables, and the numbers that give their sizes.
// A header, an array, a string, a grid and a list of edges are all tables.

using CountId = std::size_t;

// A line of up to this many numbers is a tuple, such as a header or an edge, and not an array.
constexpr std::size_t longest_tuple = 5;

// One line, kept as its text: a string for each token would take several times the memory.
class Row {
 public:
  explicit Row(const Words& tokens) : text_(join(tokens, " ")), size_(tokens.size()) {}
  static Row of_line(std::string_view line);

  const std::string& text() const { return text_; }
  std::size_t size() const { return size_; }
  std::string_view operator[](std::size_t index) const;
  Words tokens() const;

  template <class Change>
  void edit(const Change& change) {
    Words all = tokens();
    change(all);
    *this = Row(all);
  }

 private:
  std::string text_;
  std::size_t size_;
};

// How many rows or columns a count of n stands for: n * times - less.
struct Scale {
  std::size_t times = 1;
  std::size_t less = 0;
};

struct Table {
  std::vector<Row> rows;
  bool by_character = false;  // Each row is one token, and its characters are the cells.
  std::string row_separator = "\n";
  bool is_header = false;
  bool is_tree = false;  // It has one row less than its height says.
  std::optional<CountId> height;
  std::optional<CountId> width;
  Scale scale;              // Only for a table that has just one of the two.
  std::size_t section = 0;  // Which test of a file of several, from 1.

  std::size_t columns() const;
  std::size_t cell_count() const;
  bool rows_count_themselves() const;  // Each starts with the number of items that follow.
  bool is_triangle() const;            // Each row is one longer than the one before.
};

struct Column {
  std::size_t table;
  std::size_t index;

  bool operator==(const Column&) const = default;
};

// A number in a header.
struct Count {
  Column place;
  std::vector<Column> indexes;  // Columns that name one of the things counted, such as vertices,
  std::size_t first_index = 1;  // starting from this.
};

struct Document {
  std::vector<Table> tables;
  std::vector<Count> counts;
  std::optional<CountId> sections;

  std::size_t value(CountId count) const;
  void set(CountId count, std::size_t value);

  // Whether it is the size of anything, and so no number to change freely.
  bool is_structural(CountId count) const;

  std::size_t cell_count() const;  // Outside headers.
  std::string text() const;
};

// The likeliest reading. Whatever the reading, text() gives the same tokens on the same lines.
Document parse(std::string_view text);

}  // namespace judge::shrink
