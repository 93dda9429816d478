#include "authoring/verify.hpp"

#include "workspace/new_cases/validators.hpp"

namespace judge {
namespace {

class DataCheck {
 public:
  explicit DataCheck(OpenProblem& open)
      : context_(open.context()),
        problem_(open.problem()),
        case_judge_(open.case_judge()),
        inputs_(context_, problem_.validators),
        answers_(context_, problem_.answer_validators) {}

  InputCheck run(Words& gaps) {
    if (inputs_.size() < problem_.validators.size() ||
        answers_.size() < problem_.answer_validators.size()) {
      gaps.emplace_back("a validator is skipped");
    }
    if (inputs_.empty() && !problem_.invalid_inputs.empty()) {
      gaps.emplace_back("no validator checks the invalid inputs");
    }
    InputCheck check{
        .validated = inputs_.empty() ? 0 : problem_.cases.size(),
        .self_tests =
            (inputs_.empty() ? 0 : problem_.invalid_inputs.size() + problem_.valid_inputs.size()) +
            problem_.invalid_answers.size() + problem_.output_checks.size()};
    check_each(problem_.cases, &DataCheck::fault_of_case, check);
    check_each(problem_.valid_inputs, &DataCheck::fault_of_valid_input, check);
    check_each(problem_.invalid_inputs, &DataCheck::fault_of_invalid_input, check);
    check_each(problem_.invalid_answers, &DataCheck::fault_of_invalid_answer, check);
    check_each(problem_.output_checks, &DataCheck::fault_of_output, check);
    return check;
  }

 private:
  template <class Item>
  void check_each(const std::vector<Item>& items,
                  std::string (DataCheck::*fault_of)(Worker&, const Item&) const,
                  InputCheck& check) const {
    Words faults(items.size());
    context_.workers.for_each(items.size(), [&](Worker& worker, std::size_t index) {
      context_.observer.status("validating " + std::to_string(index + 1) + " of " +
                               std::to_string(items.size()));
      faults[index] = (this->*fault_of)(worker, items[index]);
      return Next::go_on;
    });
    std::erase(faults, "");
    check.faults.insert(check.faults.end(), faults.begin(), faults.end());
  }

  std::string fault_of_input(Worker& worker, const TestCase& test) const {
    const std::optional<std::string> objection = inputs_.objection(worker, test.input, test);
    return objection ? test.name + " is invalid: " + *objection : "";
  }

  std::string fault_of_case(Worker& worker, const CaseRef& test) const {
    if (std::string fault = fault_of_input(worker, *test);
        !fault.empty() || problem_.is_interactive()) {
      return fault;
    }
    if (test->answer.empty()) return test->name + " has no answer; `judge gen` writes it";
    const std::optional<std::string> objection = answers_.answer_objection(worker, *test);
    return objection ? test->name + " has an invalid answer: " + *objection : "";
  }

  std::string fault_of_valid_input(Worker& worker, const CaseRef& test) const {
    return fault_of_input(worker, *test);
  }

  std::string fault_of_invalid_input(Worker& worker, const CaseRef& test) const {
    return inputs_.empty() || inputs_.objection(worker, test->input, *test)
               ? ""
               : test->name + ": every validator accepts it";
  }

  std::string fault_of_invalid_answer(Worker& worker, const CaseRef& test) const {
    if (std::string fault = fault_of_input(worker, *test); !fault.empty()) return fault;
    const bool is_rejected =
        answers_.answer_objection(worker, *test) ||
        case_judge_.check_output(worker, *test, test->answer).verdict != Verdict::AC;
    return is_rejected ? "" : test->name + ": every validator accepts its answer";
  }

  std::string fault_of_output(Worker& worker, const OutputCheck& check) const {
    const TestCase& test = *check.test;
    if (std::string fault = check.validates_input ? fault_of_input(worker, test) : "";
        !fault.empty()) {
      return fault;
    }
    const Ruling ruling = case_judge_.check_output(worker, test, check.output);
    if (ruling.verdict == (check.must_pass ? Verdict::AC : Verdict::WA)) return {};
    return test.name + ": " + fs::path(check.output).filename().string() +
           (check.must_pass ? " must be accepted" : " must be rejected") + ", but gets " +
           std::string(name_of(ruling.verdict)) +
           (ruling.message.empty() ? "" : ": " + ruling.message);
  }

  Context& context_;
  const Problem& problem_;
  const CaseJudge& case_judge_;
  Validators inputs_;
  Validators answers_;
};

}  // namespace

InputCheck verify_data(OpenProblem& open, Words& gaps) {
  return DataCheck(open).run(gaps);
}

}  // namespace judge
