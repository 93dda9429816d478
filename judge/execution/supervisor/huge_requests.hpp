#pragma once

#include <cstdint>

namespace judge::supervisor {

// The kernel refuses a request for more memory than the machine has, and the program then crashes
// with a tiny peak. These let that be told from any other crash.

std::uint64_t machine_memory_bytes();

// From now on such a request ends this process or its descendant with SIGSYS.
// It does nothing where the system has no seccomp.
void trap_huge_requests();

// Whether the program's static arrays alone are such a request.
bool has_huge_image(const char* program);

}  // namespace judge::supervisor
