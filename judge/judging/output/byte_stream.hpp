#pragma once

#include <array>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "model/result.hpp"

namespace judge {

// Reads a file of any size through one buffer, and knows its line and column.
class ByteStream {
 public:
  static constexpr int end = -1;

  explicit ByteStream(const std::string& path);

  // The bytes at hand; empty only at the end of the file.
  std::string_view ahead() {
    if (rest_.empty()) refill();
    return rest_;
  }

  int peek() { return ahead().empty() ? end : static_cast<unsigned char>(rest_[0]); }

  void advance() {
    position_ = rest_[0] == '\n' ? Position{position_.line + 1, 1}
                                 : Position{position_.line, position_.column + 1};
    rest_.remove_prefix(1);
  }

  // At most as many as are at hand.
  void skip(std::size_t bytes);

  // Says whether there was one. Columns do not count it.
  bool skip_byte_order_mark();

  Position position() const { return position_; }

 private:
  void refill();

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::array<char, 65536> buffer_;
  std::string_view rest_;
  Position position_;
};

}  // namespace judge
