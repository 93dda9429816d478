#pragma once

#include <cstdint>

namespace judge {

struct Usage {
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
};

// Why a program was stopped before it ended by itself.
enum class Stop { none, cpu, wall, memory, stack, huge_request, output, disk, processes, asked };

}  // namespace judge
