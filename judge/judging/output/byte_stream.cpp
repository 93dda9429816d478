#include "judging/output/byte_stream.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

ByteStream::ByteStream(const std::string& path)
    : path_(path), file_(std::fopen(path.c_str(), "rbe"), std::fclose) {
  if (!file_) throw_system_error("read " + shown_path(path));
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

void ByteStream::refill() {
  if (std::feof(file_.get()) != 0) return;
  rest_ = {buffer_.data(), std::fread(buffer_.data(), 1, buffer_.size(), file_.get())};
  if (std::ferror(file_.get()) != 0) throw_system_error("read " + shown_path(path_));
}

void ByteStream::skip(std::size_t bytes) {
  const std::string_view skipped = rest_.substr(0, bytes);
  const auto lines = static_cast<std::size_t>(std::ranges::count(skipped, '\n'));
  position_ = lines == 0 ? Position{position_.line, position_.column + bytes}
                         : Position{position_.line + lines, bytes - skipped.rfind('\n')};
  rest_.remove_prefix(bytes);
}

bool ByteStream::skip_byte_order_mark() {
  const bool marked = ahead().starts_with(byte_order_mark);
  rest_ = without_bom(rest_);
  return marked;
}

}  // namespace judge
