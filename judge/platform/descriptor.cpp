#include "platform/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"

namespace judge {

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("create a pipe");
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

Descriptor opened(int number, const char* action) {
  if (number < 0) throw_system_error(action);
  return Descriptor(number);
}

Descriptor open_for_reading(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw_system_error("read " + path);
  return file;
}

void feed_stream(const std::string& path, std::string_view bytes) {
  const Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!stream.is_open() || !write_all(stream, bytes)) throw_system_error("write " + path);
}

bool write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.number(), bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace judge
