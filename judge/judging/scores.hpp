#pragma once

#include "execution/execution.hpp"
#include "model/program_spec.hpp"
#include "model/test_case.hpp"
#include "model/verdict.hpp"

namespace judge {

// Sets the ruling's score, if the checker gave one: the ruling's share, testlib's points, score.txt
// or score_multiplier.txt. A score that the case cannot take is an Error that says what it did.
void apply_given_score(Ruling& ruling, Protocol protocol, const Execution& execution,
                       const CaseScoring* scoring);

// Gives the case's usual score to a ruling that has none.
void complete_score(Ruling& ruling, const CaseScoring* scoring);

}  // namespace judge
