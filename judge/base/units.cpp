#include "base/units.hpp"

#include <fmt/core.h>
#include <cmath>

namespace judge {

std::string duration_text(double ms) {
  if (ms >= 1000) return fmt::format("{:.2f} s", ms / 1000);
  return fmt::format("{:.{}f} ms", ms, ms < 10 ? 1 : 0);
}

std::string memory_text(std::int64_t kib) {
  const double mebibytes = static_cast<double>(kib) / 1024;
  return fmt::format("{:.{}f} MiB", mebibytes, mebibytes < 100 ? 1 : 0);
}

std::string number_text(double value) {
  return fmt::format("{:g}", value);
}

std::string score_text(double score) {
  if (std::abs(score) <= 1e-9) return "0";
  if (std::abs(score) < 1e-3) return fmt::format("{:g}", score);
  std::string text = fmt::format("{:.6f}", score);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

}  // namespace judge
