#include "judging/protocols.hpp"

#include <algorithm>
#include <array>

#include "execution/faults.hpp"

namespace judge {
namespace {

std::optional<Verdict> verdict_of_status(Protocol protocol, int status) {
  if (status == (protocol == Protocol::icpc ? 42 : 0)) return Verdict::AC;
  // testlib's 2, 4 and 8 are kinds of malformed output.
  const bool rejects = protocol == Protocol::icpc
                           ? status == 43
                           : status == 1 || status == 2 || status == 4 || status == 8;
  return rejects ? std::optional(Verdict::WA) : std::nullopt;
}

// An uncaught exception exits with 1 or 2 in these runtimes, just as a testlib rejection does.
bool says_it_crashed(std::string_view errors) {
  constexpr std::array phrases{"Traceback (most recent call last)", "Exception in thread \"",
                               "\nNode.js v", "\ngoroutine 1 [", "ERROR: AddressSanitizer"};
  return std::ranges::any_of(phrases, [&](const char* phrase) { return contains(errors, phrase); });
}

}  // namespace

Ruling read_ruling(std::string_view role, Protocol protocol, const Execution& execution,
                   const Limits& limits, std::string_view feedback) {
  const std::string said = shortened(feedback, longest_quote);
  const auto judge_error = [&](const std::string& what) {
    return Ruling{Verdict::JE,
                  "the " + std::string(role) + " " + what + (said.empty() ? "" : ": " + said)};
  };
  if (!execution.exited() || find_excess(execution, limits)) {
    return judge_error("failed: " + find_fault(execution, limits).value_or(Ruling{}).message);
  }
  const int status = execution.exit_status;
  if (const std::optional<Verdict> verdict = verdict_of_status(protocol, status)) {
    if (verdict == Verdict::AC) return {Verdict::AC, said};
    if (protocol == Protocol::testlib && says_it_crashed(execution.errors)) {
      return judge_error("crashed");
    }
    return {Verdict::WA, said.empty() ? "rejected by the " + std::string(role) : said};
  }
  const std::string exited = "exited with status " + std::to_string(status);
  if (protocol == Protocol::icpc) return judge_error(exited + ", not 42 or 43");
  if (status == 42 || status == 43) return judge_error(exited + "; try --style icpc");
  return judge_error(status == 7 ? "gave points, and scores are not supported" : exited);
}

Ruling rule_interaction(const Ruling& interactor, bool interactor_ended_first,
                        const std::optional<Ruling>& solution_fault) {
  if (interactor.verdict == Verdict::JE) return interactor;
  if (interactor.verdict == Verdict::WA && interactor_ended_first) return interactor;
  return solution_fault.value_or(interactor);
}

}  // namespace judge
