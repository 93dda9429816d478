#include <csignal>

#include "base/text.hpp"
#include "execution/faults.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

bool is_capped_below(Resource resource, std::int64_t needed) {
  return inherited_limit(resource).value_or(needed) < needed;
}

std::optional<Resource> memory_cap() {
  for (const Resource resource : {Resource::address_space, Resource::data}) {
    if (inherited_limit(resource)) return resource;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> machine_fault(const Execution& execution, const Limits& limits) {
  if (execution.stop == Stop::disk || execution.stop == Stop::processes) return std::nullopt;
  const std::string said = lowercase(execution.errors);
  const auto under = [](Resource resource) {
    return "it ran into " + inherited_limit_text(resource);
  };
  if (is_capped_below(Resource::file_size, limits.output_bytes + 1) &&
      (execution.stop == Stop::output ||
       contains_any(said, {"file too large", "file size limit"}))) {
    return under(Resource::file_size);
  }
  // The kernel enforces the cap by sampling, which on a busy machine runs well ahead of the
  // time that it reports.
  if (const double used = execution.usage.cpu_ms / 1000;
      execution.signal == SIGKILL && execution.stop == Stop::none && used <= limits.cpu_seconds &&
      is_capped_below(Resource::cpu_time, static_cast<std::int64_t>(1.5 * used + 1.1))) {
    return under(Resource::cpu_time);
  }
  // A virtual machine reserves up to this much more than it uses. Under a looser cap, a
  // program that was refused memory has asked for more than its share.
  const std::int64_t needed = (limits.memory_mib + 2048) * mib;
  const std::optional<Resource> cap = memory_cap();
  if (cap && is_capped_below(*cap, needed) && execution.stop == Stop::none &&
      execution.usage.memory_kib <= limits.memory_mib * 1024 &&
      contains_any(said, {"alloc", "memory", "reserve", "resource temporarily unavailable",
                          "start new thread", "failed to map"})) {
    return under(*cap);
  }
  return std::nullopt;
}

std::string inherited_limit_hint(const Execution& execution, const Limits& limits) {
  std::optional<Resource> cap = memory_cap();
  if (execution.signal == SIGSEGV && is_capped_below(Resource::stack, limits.memory_mib * mib)) {
    cap = Resource::stack;
  }
  return cap ? "; it ran under " + inherited_limit_text(*cap) : "";
}

}  // namespace judge
