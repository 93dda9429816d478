#pragma once

// In a sandbox a job writes to a folder in memory, whose size bounds what it can write. That folder
// is filled from one outside, which the job never sees.

#include <cstdint>
#include <vector>

namespace judge::supervisor {

// Each says whether all could be copied. No more is copied than the folder inside can hold.
bool copy_in(const char* own_folder);
bool copy_out(const char* own_folder);

// Whether that folder or a temporary one has no room left.
bool has_filled_a_folder(const char* own_folder);

// What the sandbox's System V segments and message queues hold, which needs no process to hold it.
std::int64_t system_v_kib();

// Differs once anything has been left in these folders, or among the System V objects.
std::vector<std::int64_t> traces(const char* own_folder);

}  // namespace judge::supervisor
