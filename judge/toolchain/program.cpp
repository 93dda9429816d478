#include "toolchain/program.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {

Command Program::command(const Limits& limits) const {
  constexpr std::int64_t largest_runtime_stack_mib = 1024;
  const std::int64_t stack_kib = std::min(limits.memory_mib, largest_runtime_stack_mib) * 1024;
  Command command = pattern;
  for (std::string& word : command.words) {
    word = replace_all(word, "{memory}", std::to_string(limits.memory_mib));
    word = replace_all(word, "{stack}", std::to_string(stack_kib));
  }
  return command;
}

Limits Program::allowed(Limits limits) const {
  limits.memory_mib += runtime_memory_mib;
  if (instrumented) {
    limits.cpu_seconds *= 10;
    // A sanitizer says where a stack overflowed only if the stack ends before the memory does.
    limits.stack_mib = limits.memory_mib * 2;
    limits.memory_mib = limits.memory_mib * 3 + 128;
  }
  limits.cpu_seconds = std::min(limits.cpu_seconds, most_seconds.value_or(limits.cpu_seconds));
  return limits;
}

}  // namespace judge
