#include "workspace/submit_gate.hpp"

#include "base/error.hpp"
#include "toolchain/bundle/standalone.hpp"
#include "toolchain/includes.hpp"

namespace judge {

Outgoing make_outgoing(const OpenProblem& open, const fs::path& solution,
                       const BuildOptions& options, bool strips) {
  const Standalone alone = make_standalone(open.context().toolchain, solution, options, strips);
  if (const Words flags = IncludePaths(options.flags).other_flags; !flags.empty()) {
    open.context().observer.note("the online judge will compile it without " + join(flags, " "));
  }
  const auto build = [&open, alone] {
    return alone.build.program ? open.build({alone.file}, alone.options) : alone.build;
  };
  return {alone.file,        alone.text, alone.language->name, alone.language->extensions,
          alone.entry_point, build};
}

Verdict judge_outgoing(const OpenProblem& open, const Outgoing& outgoing,
                       const std::function<RunResult(const Build&, const RunPlan&)>& judge) {
  open.require_cases();
  const RunResult run = judge(outgoing.build(), {open.problem().cases});
  if (run.verdict() == Verdict::RAN && run.count(Verdict::AC) == 0) {
    throw Error("no case has an answer");
  }
  return run.verdict();
}

}  // namespace judge
