#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "execution/capture.hpp"
#include "execution/worker_pool.hpp"
#include "judging/case_judge.hpp"
#include "judging/context.hpp"
#include "model/problem.hpp"
#include "model/test_case.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// A program that makes cases: a generator, or a reference solution.
class Helper {
 public:
  Helper(Toolchain& toolchain, const ProgramSpec& spec, std::string_view role,
         const Limits& limits = helper_limits);

  // For a reference that is built as a solution is.
  Helper(std::string label, Program program, const Limits& limits)
      : label_(std::move(label)), program_(std::move(program)), limits_(limits) {}

  const Program& program() const { return program_; }

  // The same helper with no more CPU time than this.
  Helper within(double seconds) const {
    Helper hurried = *this;
    hurried.limits_.cpu_seconds = std::min(limits_.cpu_seconds, seconds);
    return hurried;
  }

  struct Product {
    Capture output;
    std::optional<std::string> failure;  // A sentence that names the program.
    double cpu_ms = 0;
  };

  // Its product is what it prints, or else the file of this name that it writes.
  Product run(Worker& worker, const Words& arguments, const std::string& written_file = "") const;
  // Runs it as a solution on the input file, as the case asks.
  Product answer(Worker& worker, const std::string& input, const TestCase& test) const;

 private:
  void finish(Worker& worker, const Job& job, Product& product) const;

  std::string label_;
  Program program_;
  Limits limits_;
};

// The problem must have a reference.
Helper build_reference(Toolchain& toolchain, const Problem& problem, Limits limits = helper_limits);

// What the reference prints, or in an interactive problem what the interactor leaves of it.
Helper::Product reference_answer(Worker& worker, const Helper& reference,
                                 const CaseJudge& case_judge, const std::string& input,
                                 TestCase test);

// Puts the generator's inputs for a range of seeds, such as 0-99, in place of the problem's cases.
void use_seeded_cases(Context& context, Problem& problem, const std::string& range);

// The programs that say whether an input or an answer obeys the problem's constraints.
class Validators {
 public:
  // A package's validator that cannot be built here is noted and skipped.
  Validators(Context& context, const std::vector<ProgramSpec>& specs);

  bool empty() const { return validators_.empty(); }
  std::size_t size() const { return validators_.size(); }

  // The same validators with no more CPU time than this.
  Validators within(double seconds) const {
    Validators hurried = *this;
    hurried.limits_.cpu_seconds = seconds;
    return hurried;
  }

  // Why the input is invalid under the case's settings, if it is.
  std::optional<std::string> objection(Worker& worker, const std::string& input,
                                       const TestCase& test) const;
  // The same from answer validators, about the case's answer.
  std::optional<std::string> answer_objection(Worker& worker, const TestCase& test) const;

  // From those that use testlib: which of their bounds the case reaches.
  std::string overview_log(Worker& worker, const TestCase& test) const;

 private:
  struct Validator {
    ProgramSpec spec;
    Program program;
  };

  // Nothing if it accepts the file. `log` gets what it writes to the file that it is told to.
  std::optional<std::string> objection_of(const Validator& validator, Worker& worker,
                                          const std::string& file, const Words& arguments,
                                          const TestCase& test, std::string* log = nullptr) const;

  std::vector<Validator> validators_;
  Limits limits_ = helper_limits;
};

}  // namespace judge
