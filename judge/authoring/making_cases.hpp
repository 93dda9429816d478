#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "judging/context.hpp"
#include "model/problem.hpp"
#include "workspace/new_cases/case_store.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {

struct GenerationCounts {
  std::size_t made = 0;
  std::size_t current = 0;
  std::size_t removed = 0;
};

enum class OnDrift { fail, update_checksums };

// Brings the generated cases in line with the recipe, doing only what is stale.
GenerationCounts generate_cases(Context& context, const Problem& problem,
                                OnDrift on_drift = OnDrift::fail);

// Checks inputs and writes their answers. An interactive problem's are empty, unless it has a
// checker too.
class AnswerWriter {
 public:
  AnswerWriter(Context& context, const Problem& problem);
  // The answer to `input`, under the settings of the case that it is to be. `label` starts errors.
  std::string answer(Worker& worker, const std::string& input, const TestCase& test,
                     const std::string& label) const;

 private:
  Validators validators_;
  std::optional<Helper> reference_;
  std::optional<CaseJudge> interaction_;
};

// The folder that holds these stamps, in the package or in its workspace. It is the judge's own, so
// no link may lead from it even to the rest of the package.
WritableFolder folder_of_generated(const Problem& problem, const fs::path& stamps);

// Differs whenever one of the programs that an AnswerWriter runs does.
std::string answering_fingerprint(Context& context, const Problem& problem);

// Records that the reference wrote this case's answer, which can then become stale.
void keep_answer_current(Context& context, const Problem& problem, const fs::path& input);

enum class Answers { stale, stale_and_missing };

// Answers the cases that the user saved, and returns how many. An answer is stale if the judge
// wrote it, nobody has edited it, and what it was made from has changed.
std::size_t answer_saved_cases(Context& context, const Problem& problem, Answers wanted);

struct NewCase {
  std::string name;   // The next free number if empty.
  std::string group;  // Such as a subtask; may be empty.
  bool is_sample = false;
  bool skip_validation = false;
  std::string input;
  std::optional<std::string> answer;

  // From NAME or GROUP/NAME, or as the judge prints it, such as secret/g1/x or sample/x.
  void set_name(const fs::path& typed);
};

// Validates the input, fills in the reference's answer if there is none, and saves the case.
SavedCase add_case(Context& context, const Problem& problem, NewCase& added);

}  // namespace judge
