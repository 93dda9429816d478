#pragma once

#include <cstdint>

namespace judge::supervisor {

// The kernel refuses a request for more memory than the machine has, and the program then crashes
// with a tiny peak. These let that be told from any other crash.

std::uint64_t machine_memory_bytes();

// From now on such a request by a descendant blocks, and makes the returned descriptor readable.
// Where the system cannot do that, it returns -1.
int trap_huge_requests();

// Whether the program's static arrays alone are such a request.
bool has_huge_image(const char* program);

}  // namespace judge::supervisor
