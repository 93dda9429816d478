#include "execution/input_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

void copy_tidied(const Descriptor& source, const Capture& copy) {
  std::array<char, 65536> chunk;
  std::string text;
  ssize_t count = 0;
  for (bool first = true; (count = read(source.number(), chunk.data(), chunk.size())) > 0;
       first = false) {
    const std::string_view bytes(chunk.data(), count);
    text += first ? without_bom(bytes) : bytes;
    // A final CR may be half of a pair, so it waits for the next chunk.
    const std::size_t ready = text.size() - (text.ends_with('\r') ? 1 : 0);
    copy.append(replace_all(text.substr(0, ready), "\r\n", "\n"));
    text.erase(0, ready);
  }
  copy.append(text);
}

}  // namespace

InputFile::InputFile(const std::string& file, Form form)
    : path_(file), descriptor_(open_for_reading(file)) {
  if (form == Form::as_saved) return;
  std::array<char, 16384> buffer;
  const ssize_t count = pread(descriptor_.number(), buffer.data(), buffer.size(), 0);
  const std::string_view start(buffer.data(), std::max<ssize_t>(count, 0));
  refuse_utf16(start, file);
  if (!start.starts_with(byte_order_mark) && !contains(start, "\r\n")) return;
  if (start.find('\0') != std::string_view::npos) return;
  copy_tidied(descriptor_, tidy_copy_.emplace(fs::file_size(file)));
  path_ = tidy_copy_->path();
  descriptor_ = open_for_reading(path_);
}

}  // namespace judge
