#include "judging/timeouts.hpp"

namespace judge {

CaseResult TimeoutConfirmer::judge(const std::function<CaseResult()>& run) {
  CaseResult result = gate_->together(run);
  if (!is_doubtful(result)) return result;
  gate_->alone([&] {
    if (!is_doubtful(result)) return;  // Another rerun may have settled it meanwhile.
    result = run();
    if (result.verdict == Verdict::TLE && !conditions_.confirms_each) too_slow_alone_ = true;
  });
  return result;
}

bool TimeoutConfirmer::is_doubtful(const CaseResult& result) const {
  if (result.verdict != Verdict::TLE) return false;
  if (result.stop == Stop::none) return true;  // It finished, just over the limit.
  // The wall-clock limit leaves out the wait for a core, but passing messages slows under load.
  const bool slept = result.stop == Stop::wall && !conditions_.interactive;
  return conditions_.parallel && !slept && !too_slow_alone_;
}

}  // namespace judge
