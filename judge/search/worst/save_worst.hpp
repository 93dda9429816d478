#pragma once

#include "judging/new_cases/case_store.hpp"
#include "search/worst/worst.hpp"

namespace judge {

struct SavedWorst {
  std::optional<SavedCase> saved;
  bool has_answer;
};

// With the reference's answer, if there is a reference and it can give one. Unless `folder` names
// another place, it joins the problem's cases, where a reference that is too slow allows that.
SavedWorst save_worst(OpenProblem& open, const InputTester& tester, const FoundWorst& found,
                      const fs::path& folder, double answer_seconds);

}  // namespace judge
