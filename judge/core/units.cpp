#include "core/units.hpp"

#include <array>
#include <charconv>

namespace judge {
namespace {

std::string decimal(double value, std::chars_format format, int precision) {
  std::array<char, 400> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value, format, precision).ptr};
}

}  // namespace

std::string duration_text(double ms) {
  if (ms >= 1000) return decimal(ms / 1000, std::chars_format::fixed, 2) + " s";
  return decimal(ms, std::chars_format::fixed, ms < 10 ? 1 : 0) + " ms";
}

std::string memory_text(std::int64_t kib) {
  const double mebibytes = static_cast<double>(kib) / 1024;
  return decimal(mebibytes, std::chars_format::fixed, mebibytes < 100 ? 1 : 0) + " MiB";
}

std::string number_text(double value) {
  return decimal(value, std::chars_format::general, 6);
}

}  // namespace judge
