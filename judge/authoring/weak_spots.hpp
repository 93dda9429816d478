#pragma once

#include "authoring/case_survey.hpp"
#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Warns of what makes a package weak without making it wrong: identical inputs, bounds that no case
// reaches, validators that are laxer than the statement, and a statement that nobody wrote. A case
// that breaks a confirmed statement is a fault only if the user has named that statement.
void find_weak_spots(OpenProblem& open, const CaseSurvey& survey, const std::vector<CaseRef>& cases,
                     InputCheck& check);

// A sentence for each statement that holds no more than a new problem's does.
Words placeholder_statements(const Problem& problem);

}  // namespace judge
