#include "execution/capture.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace judge {

Capture::Capture(std::int64_t largest_size) {
  if (largest_size <= largest_in_memory) {
    file_ =
        opened(memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING), "create a file in memory");
    return;
  }
  std::string name = temporary_root() / "judge-XXXXXX";
  file_ = opened(mkostemp(name.data(), O_CLOEXEC), "create a temporary file");
  unlink(name.c_str());
}

Capture Capture::of(std::string_view text) {
  Capture capture;
  capture.append(text);
  return capture;
}

std::string Capture::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), file_.number());
}

std::optional<int> Capture::number_at(std::string_view path) {
  const std::string folder = fmt::format("/proc/{}/fd/", getpid());
  return path.starts_with(folder) ? parse_number<int>(path.substr(folder.size())) : std::nullopt;
}

void Capture::append(std::string_view bytes) const {
  if (!write_all(file_, bytes)) throw_system_error("write a temporary file");
}

bool Capture::seal() const {
  return fcntl(file_.number(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) == 0;
}

std::size_t Capture::size() const {
  struct stat status {};
  fstat(file_.number(), &status);
  return status.st_size;
}

std::string Capture::abridged(std::size_t kept) const {
  const std::size_t total = size();
  if (total <= 2 * kept) return read(0, total);
  return fmt::format("{}\n[{} bytes left out]\n{}", read(0, kept), total - 2 * kept,
                     read(total - kept, kept));
}

std::string Capture::read(std::size_t offset, std::size_t bytes) const {
  if (bytes == 0) return {};
  std::string text(bytes, '\0');
  const ssize_t count = pread(file_.number(), text.data(), bytes, static_cast<off_t>(offset));
  text.resize(std::max<ssize_t>(count, 0));
  return text;
}

}  // namespace judge
