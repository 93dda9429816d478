#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/text.hpp"
#include "execution/capture.hpp"
#include "platform/interrupt.hpp"

namespace judge {
namespace {

class OriginalFile {
 public:
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  explicit OriginalFile(const std::string& path)
      : path_(path), file_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status {};
    if (!file_.is_open() || fstat(file_.number(), &status) != 0) throw_system_error("read " + path);
    if (!S_ISREG(status.st_mode) && path != "/dev/null") {
      throw Error("cannot read {}: it is no ordinary file", path);
    }
    size_ = status.st_size;
  }

  std::int64_t size() const { return size_; }
  bool is_sealed() const {
    const int seals = fcntl(file_.number(), F_GET_SEALS);
    return seals > 0 && (seals & F_SEAL_WRITE) != 0;
  }
  Descriptor release() { return std::move(file_); }

  // Calls `visit` with each piece, and whether that is the first.
  template <class Visit>
  void for_each_chunk(const Visit& visit) const {
    std::array<char, 65536> chunk;
    for (off_t offset = 0; offset < size_;) {
      if (offset > 0) throw_if_interrupted();
      const ssize_t count = pread(file_.number(), chunk.data(), chunk.size(), offset);
      if (count < 0) throw_system_error("read " + path_);
      if (count == 0) throw Error("{} was cut short while it was read", path_);
      visit(std::string_view(chunk.data(), count), offset == 0);
      offset += count;
    }
  }

 private:
  const std::string& path_;
  Descriptor file_;
  std::int64_t size_ = 0;
};

enum class Repair { none, crlf_and_mark, bare_cr };

// A binary file stays as it is. In a file with no LF at all, each CR is a line end.
Repair repair_for(const OriginalFile& original, const std::string& name) {
  bool is_untidy = false;
  bool has_lf = false;
  bool is_binary = false;
  original.for_each_chunk([&](std::string_view bytes, bool is_first) {
    if (is_first) refuse_utf16(bytes, name);
    is_untidy =
        is_untidy || contains(bytes, "\r") || (is_first && bytes.starts_with(byte_order_mark));
    has_lf = has_lf || contains(bytes, "\n");
    is_binary = is_binary || bytes.find('\0') != std::string_view::npos;
  });
  if (!is_untidy || is_binary) return Repair::none;
  return has_lf ? Repair::crlf_and_mark : Repair::bare_cr;
}

void copy_tidied(const OriginalFile& original, const Capture& copy, Repair repair) {
  std::string text;
  original.for_each_chunk([&](std::string_view bytes, bool is_first) {
    text += is_first ? without_bom(bytes) : bytes;
    if (repair == Repair::bare_cr) std::ranges::replace(text, '\r', '\n');
    // A final CR may be half of a pair, so it waits for the next chunk.
    const std::size_t ready = text.size() - (text.ends_with('\r') ? 1 : 0);
    copy.append(replace_all(text.substr(0, ready), "\r\n", "\n"));
    text.erase(0, ready);
  });
  copy.append(text);
}

}  // namespace

InputFile::InputFile(const std::string& file, Form form) {
  OriginalFile original(file);
  const Repair repair = form == Form::tidied ? repair_for(original, file) : Repair::none;
  if (repair == Repair::none && original.is_sealed()) {
    path_ = file;
    descriptor_ = original.release();
    return;
  }
  const Capture& copy = copy_.emplace(original.size());
  if (repair != Repair::none) {
    copy_tidied(original, copy, repair);
  } else {
    original.for_each_chunk([&](std::string_view bytes, bool) { copy.append(bytes); });
  }
  const bool is_sealed = copy.seal();
  path_ = copy.path();
  // A sealed copy can serve as it is, which is quicker than opening it again through /proc.
  const int number = copy.descriptor().number();
  descriptor_ = is_sealed && lseek(number, 0, SEEK_SET) == 0
                    ? opened(fcntl(number, F_DUPFD_CLOEXEC, 0), "read the copy of an input")
                    : open_for_reading(path_);
}

}  // namespace judge
