#pragma once

// Counts the literal algorithm's marking passes some ten times faster than running it. A pass can
// only act at a cell that rests on something, so it goes over a list of those, in scan order.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

class PassCounter {
 public:
  explicit PassCounter(const std::vector<std::string>& rows)
      : height_(static_cast<int>(rows.size())), width_(static_cast<int>(rows[0].size())) {
    for (const std::string& row : rows) cells_ += row;
    cells_.append(width_, '#');
    list_letters();
  }

  int count() {
    do {
      while (fall(mark())) {
      }
    } while (clear());
    return passes_;
  }

 private:
  using Pieces = std::uint32_t;
  static constexpr Pieces ground = 1U << 31;

  static Pieces bit_of(char cell) { return cell == '#' ? ground : 1U << (cell - 'A'); }

  void list_letters() {
    letters_.clear();
    for (int i = 0; i < height_ * width_; ++i) {
      if (cells_[i] >= 'A') letters_.push_back(i);
    }
  }

  Pieces mark() {
    contacts_.clear();
    for (const int i : letters_) {
      if (cells_[i + width_] != '.') {
        contacts_.push_back({bit_of(cells_[i]), bit_of(cells_[i + width_])});
      }
    }
    Pieces held = ground;
    for (Pieces before = 0; held != before; ++passes_) {
      before = held;
      for (const auto& [upper, lower] : contacts_) held |= (held & lower) != 0 ? upper : 0;
    }
    return held;
  }

  bool fall(Pieces held) {
    bool moved = false;
    for (auto i = letters_.rbegin(); i != letters_.rend(); ++i) {
      if ((held & bit_of(cells_[*i])) != 0) continue;
      std::swap(cells_[*i], cells_[*i + width_]);
      moved = true;
    }
    if (moved) list_letters();
    return moved;
  }

  bool clear() {
    std::array<bool, 32> full{};
    for (int row = 0; row < height_; ++row) {
      full.at(row) =
          std::string_view(cells_).substr(row * width_, width_).find('.') == std::string_view::npos;
    }
    const std::size_t before = letters_.size();
    for (const int i : letters_) {
      if (full.at(i / width_)) cells_[i] = '.';
    }
    list_letters();
    return letters_.size() < before;
  }

  int height_;
  int width_;
  std::string cells_;
  std::vector<int> letters_;
  std::vector<std::array<Pieces, 2>> contacts_;
  int passes_ = 0;
};

}  // namespace bench
