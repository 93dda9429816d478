#include "execution/faults.hpp"

#include <csignal>
#include <map>

#include "base/text.hpp"
#include "base/units.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

std::string describe_signal(int signal) {
  static const std::map<int, const char*> meanings{
      {SIGSEGV, "segmentation fault (SIGSEGV): a bad pointer or index, or a stack overflow"},
      {SIGABRT, "aborted (SIGABRT): a failed assertion or an uncaught exception"},
      {SIGFPE, "arithmetic error (SIGFPE): an integer division by zero, or one that overflows"},
      {SIGILL, "illegal instruction (SIGILL): a missing return, or code for another processor"},
      {SIGTRAP, "trap (SIGTRAP): undefined behaviour or a breakpoint"},
      {SIGBUS, "bus error (SIGBUS): a bad memory access"},
      {SIGPIPE, "broken pipe (SIGPIPE): it wrote where nobody reads"},
      {SIGSYS, "bad system call (SIGSYS)"},
      {SIGKILL, "killed (SIGKILL)"},
      {SIGTERM, "terminated (SIGTERM)"}};
  return meanings.contains(signal) ? meanings.at(signal)
                                   : "ended by signal " + std::to_string(signal);
}

bool is_capped_below(Resource resource, std::int64_t needed) {
  return inherited_limit(resource).value_or(needed) < needed;
}

std::optional<Resource> memory_cap() {
  for (const Resource resource : {Resource::address_space, Resource::data}) {
    if (inherited_limit(resource)) return resource;
  }
  return std::nullopt;
}

// For a crash that an inherited limit may have caused: "; it ran under ...". Usually empty.
std::string inherited_limit_hint(const Execution& execution, const Limits& limits) {
  std::optional<Resource> cap = memory_cap();
  if (execution.signal == SIGSEGV && is_capped_below(Resource::stack, limits.memory_mib * mib)) {
    cap = Resource::stack;
  }
  return cap ? "; it ran under " + inherited_limit_text(*cap) : "";
}

}  // namespace

std::optional<Ruling> find_excess(const Execution& execution, const Limits& limits) {
  const auto& [cpu_ms, wall_ms, memory_kib, events] = execution.usage;
  if (execution.stop == Stop::huge_request) {
    return Ruling{Verdict::MLE, "asked for more memory than this machine has"};
  }
  if (execution.stop == Stop::stack ||
      (!execution.succeeded() && execution.says(&CrashWords::stack_overflow))) {
    return Ruling{Verdict::MLE,
                  "the stack overflowed; is a recursion endless, or a local array huge?"};
  }
  if (execution.stop == Stop::memory || memory_kib > limits.memory_mib * 1024) {
    return Ruling{Verdict::MLE, "used more than " + std::to_string(limits.memory_mib) + " MiB"};
  }
  if (execution.stop == Stop::output) {
    return Ruling{
        Verdict::OLE,
        "wrote more than " + number_text(static_cast<double>(limits.output_bytes) / mib) + " MiB"};
  }
  if (execution.stop == Stop::disk) {
    return Ruling{Verdict::OLE, "its files took more room than the sandbox has"};
  }
  if (execution.stop == Stop::processes) {
    return Ruling{Verdict::RTE, "had more than " + std::to_string(most_sandboxed_tasks) +
                                    " processes and threads"};
  }
  if (execution.stop == Stop::cpu || cpu_ms > limits.cpu_seconds * 1000) {
    return Ruling{Verdict::TLE, "used more than " + number_text(limits.cpu_seconds) + " s of CPU" +
                                    (execution.stop == Stop::cpu ? ", and was stopped" : "")};
  }
  if (execution.stop == Stop::wall) {
    return Ruling{Verdict::TLE, "still asleep or blocked after " + duration_text(wall_ms)};
  }
  return std::nullopt;
}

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

std::optional<Ruling> find_fault(const Execution& execution, const Limits& limits) {
  std::optional<Ruling> excess = find_excess(execution, limits);
  if (!excess && execution.succeeded()) return std::nullopt;
  if (const auto cause = machine_fault(execution, limits)) {
    return Ruling{Verdict::JE, "could not finish: " + *cause};
  }
  if (excess) return excess;
  if (!execution.start_failure.empty()) {
    return Ruling{Verdict::JE, "could not be started: " + execution.start_failure};
  }
  if (execution.says(&CrashWords::out_of_memory)) return Ruling{Verdict::MLE, "ran out of memory"};
  const std::string ending = execution.signal != 0
                                 ? describe_signal(execution.signal)
                                 : "exit status " + std::to_string(execution.exit_status);
  return Ruling{Verdict::RTE, ending + inherited_limit_hint(execution, limits)};
}

std::optional<std::string> helper_failure(const Execution& execution, const Limits& limits) {
  const std::optional<Ruling> fault = find_fault(execution, limits);
  if (!fault) return std::nullopt;
  return fault->message + preceded(": ", shortened(execution.errors, longest_quote));
}

}  // namespace judge
