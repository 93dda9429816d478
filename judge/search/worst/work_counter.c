// Linked into a solution that is built with -fsanitize-coverage=trace-pc. It counts how often each
// block of code runs, and at the end writes the addresses and counts to the file `judge-work`.
// It must compile as C and as C++.
//
// Where the assembler allows it, blocks count themselves in slots of their own, with the macro in
// work_meter.cpp. The others call __sanitizer_cov_trace_pc, which finds them a slot in a table.

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __clang__
#define UNCOUNTED __attribute__((no_sanitize("coverage")))
#else
#define UNCOUNTED __attribute__((no_sanitize_coverage))
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { slot_count = 1 << 16 };

struct Slot {
  uint64_t address;
  uint64_t count;
};

static struct Slot slots[slot_count];
static struct Slot* used[slot_count];
static size_t used_count;
struct Slot* judge_latest_slot;

// The linker defines these if there is a section called judge_slots.
extern struct Slot __start_judge_slots[] __attribute__((weak));
extern struct Slot __stop_judge_slots[] __attribute__((weak));

UNCOUNTED void __sanitizer_cov_trace_pc(void) {
  const uintptr_t address = (uintptr_t)__builtin_return_address(0);
  struct Slot* slot = &slots[address / 4 % slot_count];
  judge_latest_slot = slot;
  if (slot->count++ != 0) return;
  slot->address = address;
  used[used_count++ % slot_count] = slot;
}

// The library's loops are not counted as code, so their bytes are charged to the block that called.
UNCOUNTED static void charge(size_t bytes) {
  if (judge_latest_slot) judge_latest_slot->count += bytes / 32;
}

void* __real_memmove(void* to, const void* from, size_t bytes);
void* __real_memcpy(void* to, const void* from, size_t bytes);
void* __real_memset(void* to, int value, size_t bytes);
size_t __real_strlen(const char* text);

UNCOUNTED void* __wrap_memmove(void* to, const void* from, size_t bytes) {
  charge(bytes);
  return __real_memmove(to, from, bytes);
}

UNCOUNTED void* __wrap_memcpy(void* to, const void* from, size_t bytes) {
  charge(bytes);
  return __real_memcpy(to, from, bytes);
}

UNCOUNTED void* __wrap_memset(void* to, int value, size_t bytes) {
  charge(bytes);
  return __real_memset(to, value, bytes);
}

UNCOUNTED size_t __wrap_strlen(const char* text) {
  const size_t bytes = __real_strlen(text);
  charge(bytes);
  return bytes;
}

UNCOUNTED __attribute__((destructor)) static void write_counts(void) {
  judge_latest_slot = NULL;
  FILE* file = fopen("judge-work", "wb");
  if (!file) return;
  for (size_t i = 0; i < used_count && i < slot_count; ++i) fwrite(used[i], sizeof *used[i], 1, file);
  for (const struct Slot* slot = __start_judge_slots; slot < __stop_judge_slots; ++slot) {
    if (slot->count != 0) fwrite(slot, sizeof *slot, 1, file);
  }
  fclose(file);
}

#ifdef __cplusplus
}
#endif
