#include "execution/faults.hpp"

#include <csignal>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "segmentation fault (SIGSEGV): a bad pointer or index, or a stack overflow";
    case SIGABRT:
      return "aborted (SIGABRT): a failed assertion or an uncaught exception";
    case SIGFPE:
      return "arithmetic error (SIGFPE): an integer division by zero, or one that overflows";
    case SIGILL:
      return "illegal instruction (SIGILL): a missing return, or code for another processor";
    case SIGTRAP:
      return "trap (SIGTRAP): undefined behaviour or a breakpoint";
    case SIGBUS:
      return "bus error (SIGBUS): a bad memory access";
    case SIGPIPE:
      return "broken pipe (SIGPIPE): it wrote where nobody reads";
    case SIGSYS:
      return "bad system call (SIGSYS)";
    case SIGKILL:
      return "killed (SIGKILL)";
    case SIGTERM:
      return "terminated (SIGTERM)";
    default:
      return "ended by signal " + std::to_string(signal);
  }
}

}  // namespace

std::optional<Ruling> find_excess(const Execution& execution, const Limits& limits) {
  const auto& [cpu_ms, wall_ms, memory_kib] = execution.usage;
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

bool has_crashed_thread(const Execution& execution) {
  return execution.says(&CrashWords::in_thread);
}

std::optional<std::string> helper_failure(const Execution& execution, const Limits& limits) {
  const std::optional<Ruling> fault = find_fault(execution, limits);
  if (!fault) return std::nullopt;
  const std::string said = shortened(execution.errors, longest_quote);
  return fault->message + (said.empty() ? "" : ": " + said);
}

}  // namespace judge
