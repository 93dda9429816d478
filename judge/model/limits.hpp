#pragma once

#include <cstdint>

#include "base/units.hpp"

namespace judge {

struct Limits {
  double cpu_seconds = 2;
  std::int64_t memory_mib = 256;
  std::int64_t output_bytes = 64 * mib;
  std::int64_t stack_mib = 0;    // With 0, only the memory limit bounds the stack.
  bool may_create_files = true;  // In its working folder.

  // A slow run may go a little past the limit, so that a near miss still gets its figure.
  double stop_cpu_seconds() const { return cpu_seconds * 1.5; }

  // For programs that sleep or block. Time spent waiting for a free core does not count.
  double wall_seconds() const { return cpu_seconds * 2 + 1; }
  // For passing messages to and from an interactor, which takes time that is neither one's fault.
  double talking_seconds() const { return wall_seconds() * 4; }
};

// Processes and threads together, at one time.
constexpr int most_sandboxed_tasks = 256;

// For the programs around a solution: generators, validators and references.
constexpr Limits helper_limits{.cpu_seconds = 60, .memory_mib = 2048, .output_bytes = 256 * mib};

struct Usage {
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
  std::uint64_t events = 0;  // Such as cycles, where a count was wanted and could be had.
};

// Why a program was stopped before it ended by itself.
enum class Stop { none, cpu, wall, memory, stack, huge_request, output, disk, processes, asked };

}  // namespace judge
