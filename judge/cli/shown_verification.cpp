#include "cli/shown_verification.hpp"

#include <array>

#include "authoring/verify.hpp"
#include "report/terminal.hpp"

namespace judge {

Verification verify_and_show(Console& console, OpenProblem& open) {
  const Screen& screen = console.screen();
  const Problem& problem = open.problem();
  open.require_cases();
  console.print(
      run_heading(problem.name, counted(problem.cases.size(), "case"), open.limits(), screen));
  Verification verification = verify_package(
      open,
      {[&](const InputCheck& check) {
         if (check.validated == 0) {
           console.note(problem.name + ": no input validator checks the inputs");
         }
         console.print(input_check_text(check, screen));
       },
       [&](const SubmissionCheck& check) { console.print(submission_check_text(check, screen)); }});
  console.print(verification_summary(verification, screen));
  return verification;
}

Exit exit_for(Verification::Status status) {
  constexpr std::array exits{Exit::ok, Exit::ok, Exit::solution_failed, Exit::judge_failed};
  return exits.at(static_cast<std::size_t>(status));
}

}  // namespace judge
