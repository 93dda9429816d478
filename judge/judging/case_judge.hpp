#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/file_text.hpp"
#include "execution/capture.hpp"
#include "execution/worker_pool.hpp"
#include "judging/checker.hpp"
#include "judging/checker_trial.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"
#include "platform/writable_folder.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// The folder of --outputs, which gets a file for each case. Threads may share it.
class KeptOutputs {
 public:
  // It is an error if the outputs could replace a file of the user's, or be taken for cases.
  KeptOutputs(const fs::path& folder, const Problem& problem);

  // A failure must not cost the case its verdict, so it waits for require_all_kept.
  void keep(const std::string& case_name, const Capture& output);
  void require_all_kept() const;

 private:
  WritableFolder folder_;
  std::mutex mutex_;
  std::string first_failure_;
};

// Which results get evidence. Gathering it takes time and memory.
struct EvidencePolicy {
  bool for_failure = true;
  bool for_others = true;
  KeptOutputs* outputs = nullptr;  // If set, it gets the output.
};

constexpr EvidencePolicy no_evidence{false, false};

// The one way from a case to its verdict: run, look for a fault, compare or check.
class CaseJudge {
 public:
  // Builds the problem's checkers or its interactor.
  CaseJudge(Toolchain& toolchain, const Problem& problem, const Limits& limits);

  const Limits& limits() const { return limits_; }
  bool is_interactive() const { return interactor_.has_value(); }

  // Whatever goes wrong on the judge's side makes a JE. So does an AC from a checker that would
  // accept anything.
  CaseResult judge(Worker& worker, const Program& solution, const CaseRef& test,
                   EvidencePolicy evidence = {}) const;

  // What the problem says to this output, as if a solution had printed it.
  Ruling check_output(Worker& worker, const TestCase& test, const std::string& output) const;
  // The file that a testlib interactor leaves after talking with the solution, which must pass.
  std::string interactor_output(Worker& worker, const Program& solution,
                                const TestCase& test) const;

 private:
  class CaseRun;

  // What a solution would get that printed this text, whatever it was given.
  Ruling try_output(Worker& worker, const TestCase& test, std::string_view text) const;

  Limits limits_;
  int max_passes_;
  bool asks_for_function_;
  bool trusts_answers_;
  Compared compared_;
  std::vector<Checker> checkers_;
  std::optional<Checker> interactor_;
  std::optional<Program> tester_;
  std::shared_ptr<CheckerTrial> trial_;  // Null without a checker or an interactor.
};

}  // namespace judge
