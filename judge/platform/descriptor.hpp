#pragma once

#include <string>
#include <utility>

namespace judge {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe();
  Descriptor read_end;
  Descriptor write_end;
};

// Takes the result of a call that opens a descriptor, or throws.
Descriptor opened(int number, const char* action);

Descriptor open_for_reading(const std::string& path);

// Writes to a pipe or a device.
void feed_stream(const std::string& path, std::string_view bytes);

// Writes all of it, and says whether it could.
bool write_all(const Descriptor& file, std::string_view bytes);

}  // namespace judge
