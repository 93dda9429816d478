#pragma once

#include <cstdint>
#include <string>

namespace judge {

constexpr std::int64_t mib = 1 << 20;

// "0.4 ms", "31 ms", "1.25 s".
std::string duration_text(double ms);

// "1.2 MiB", "256 MiB".
std::string memory_text(std::int64_t kib);

// "100", "33.333333", "1234567890".
std::string score_text(double score);
// As a user would type it: "2", "0.5".
std::string number_text(double value);

}  // namespace judge
