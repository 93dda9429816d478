#include "workspace/submit_gate.hpp"

#include "base/error.hpp"

namespace judge {

Verdict judge_outgoing(const OpenProblem& open, const Standalone& outgoing,
                       const std::function<RunResult(const Build&, const RunPlan&)>& judge) {
  if (const Words& flags = outgoing.options.flags; !flags.empty()) {
    open.context().observer.note("the online judge will compile it without " + join(flags, " "));
  }
  open.require_cases();
  const RunResult run = judge(
      outgoing.build.program ? open.build({outgoing.tested}, outgoing.options) : outgoing.build,
      {open.problem().cases});
  if (run.verdict() == Verdict::RAN && run.count(Verdict::AC) == 0) {
    throw Error("no case has an answer");
  }
  return run.verdict();
}

}  // namespace judge
