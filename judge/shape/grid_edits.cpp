#include "shape/grid_edits.hpp"

#include <algorithm>
#include <cassert>
#include <span>

namespace judge {
namespace {

Column transposed(const Column& rows) {
  Column columns(rows[0].size(), Values(rows.size()));
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < columns.size(); ++x) columns[x][y] = rows[y][x];
  }
  return columns;
}

class GridEdit {
 public:
  GridEdit(Column& rows, Value symbol, Interval bounds, Random& random)
      : rows_(rows),
        symbol_(symbol),
        bounds_(bounds),
        random_(random),
        height_(rows.size()),
        width_(rows[0].size()) {}

  void repeat() {
    switch (random_.below(4)) {
      case 0:
        insert_copies(1, 1);
        return;
      case 1:
        insert_copies(1, few_rows());
        return;
      case 2:
        insert_copies(few_rows(), 1);
        return;
      default:
        Values& copy = insert_copies(1, 1);
        const Value replaced = any_of(copy);
        std::ranges::replace(copy, replaced, new_symbol());
    }
  }

  void paint() {
    switch (random_.below(4)) {
      case 0:
        return split_symbol();
      case 1:
        return flood();
      case 2:
        return fill_rectangle();
      default:
        any_of(rows_[random_.below(height_)]) = new_symbol();
    }
  }

 private:
  struct Stretch {
    std::size_t first;
    std::size_t length;
  };

  Stretch any_stretch(std::size_t room) {
    const std::size_t length = random_.length(room);
    return {random_.below(room - length + 1), length};
  }

  std::size_t few_rows() { return random_.length(1 + height_ / 4); }
  Value& any_of(Values& row) { return row[random_.below(width_)]; }

  Value new_symbol() {
    constexpr std::size_t draws = 24;  // Enough to find most unused letters of an alphabet.
    return rare_value(rows_, bounds_, draws, random_);
  }

  // Inserts copies of a band of rows and drops as many rows elsewhere, so those between them move.
  // It returns the first copy.
  Values& insert_copies(std::size_t band, std::size_t copies) {
    const std::size_t count = band * copies;
    const std::size_t source = random_.below(height_ - band + 1);
    const std::size_t dropped = random_.below(height_ - count + 1);
    Column added;
    for (std::size_t row = 0; row < count; ++row) added.push_back(rows_[source + row % band]);
    rows_.erase(row_at(dropped), row_at(dropped + count));
    const std::size_t place =
        source <= dropped ? source : std::max(source, dropped + count) - count;
    return *rows_.insert(row_at(place), added.begin(), added.end());
  }

  Column::iterator row_at(std::size_t y) { return rows_.begin() + static_cast<std::ptrdiff_t>(y); }

  // Replaces one symbol in a part of the grid, and leaves it in the rest.
  void split_symbol() {
    const Stretch across = random_.one_in(3) ? any_stretch(width_) : Stretch{0, width_};
    const Stretch down = any_stretch(height_);
    const Value replaced = rows_[down.first][across.first + random_.below(across.length)];
    const Value symbol = random_.one_in(3) ? symbol_ : new_symbol();
    for (Values& row : std::span(rows_).subspan(down.first, down.length)) {
      std::ranges::replace(std::span(row).subspan(across.first, across.length), replaced, symbol);
    }
  }

  void fill_rectangle() {
    const Stretch down = any_stretch(height_);
    const Stretch across = any_stretch(width_);
    for (Values& row : std::span(rows_).subspan(down.first, down.length)) {
      std::ranges::fill(std::span(row).subspan(across.first, across.length), symbol_);
    }
  }

  // Paints a connected area of equal cells.
  void flood() {
    std::vector<std::pair<std::size_t, std::size_t>> open{
        {random_.below(height_), random_.below(width_)}};
    const Value replaced = rows_[open[0].first][open[0].second];
    while (!open.empty() && replaced != symbol_) {
      const auto [y, x] = open.back();
      open.pop_back();
      if (y >= height_ || x >= width_ || rows_[y][x] != replaced) continue;
      rows_[y][x] = symbol_;
      open.insert(open.end(), {{y - 1, x}, {y + 1, x}, {y, x - 1}, {y, x + 1}});
    }
  }

  Column& rows_;
  Value symbol_;
  Interval bounds_;
  Random& random_;
  std::size_t height_;
  std::size_t width_;
};

}  // namespace

bool is_grid(const Column& rows) {
  return rows.size() > 1 && std::ranges::all_of(rows, [&](const Values& row) {
           return !row.empty() && row.size() == rows[0].size();
         });
}

void edit_grid(Column& rows, Value symbol, Interval bounds, Random& random) {
  assert(is_grid(rows));
  const bool goes_by_columns = random.one_in(2);
  if (goes_by_columns) rows = transposed(rows);
  GridEdit edit(rows, symbol, bounds, random);
  // Repeating is the likelier, since more of what is costly already tends to cost more.
  if (random.one_in(3)) {
    edit.paint();
  } else {
    edit.repeat();
  }
  if (goes_by_columns) rows = transposed(rows);
}

Value rare_value(const Column& rows, Interval bounds, std::size_t draws, Random& random) {
  std::pair<std::size_t, Value> rarest{SIZE_MAX, bounds.low};
  for (; draws > 0 && rarest.first > 0; --draws) {
    const Value value = random.between(bounds.low, bounds.high);
    std::size_t count = 0;
    for (const Values& row : rows) count += std::ranges::count(row, value);
    if (count < rarest.first) rarest = {count, value};
  }
  return rarest.second;
}

}  // namespace judge
