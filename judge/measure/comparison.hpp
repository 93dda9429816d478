#pragma once

#include <span>
#include <string>

#include "base/text.hpp"
#include "model/measurements.hpp"
#include "model/result.hpp"
#include "platform/files.hpp"
#include "toolchain/toolchain.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// A git revision's files, in a temporary folder. The work tree and the index are left alone.
class Revision {
 public:
  // The repository is the one around `file`.
  Revision(const fs::path& file, const std::string& name);

  // The revision's own version of a file of the work tree; an error if it has none.
  fs::path version_of(const fs::path& file) const;

  // Makes each -I that points into the repository point into the revision.
  void redirect(BuildOptions& options) const;

 private:
  Words redirect_includes(const Words& flags) const;
  fs::path counterpart(const fs::path& path) const;

  std::string name_;
  fs::path top_;
  TemporaryFolder folder_;
};

// A solution passed its cases, and then failed one while it was being measured.
struct FlakySolution : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What the user asks of a comparison. Whatever is empty has a default.
struct ComparePlan {
  std::string by;  // "time" or "score".
  bool counts_instructions = false;
  std::optional<double> threshold_percent;
  std::optional<double> seconds;

  Measure measure_for(const Problem& problem) const;
};

// A solution that has been judged on the cases.
struct Contender {
  fs::path source;
  Build build;
  RunResult run;
};

// The time of a wrong solution means nothing, but a low score is a result like any other.
bool can_be_compared(const RunResult& run, Measure measure);

struct ComparisonResult {
  Timing timing;
  bool breaks_cases;  // The new solution fails on more cases than the old.

  bool is_regression() const { return timing.finding() == Change::worse || breaks_cases; }
};

// Both must be fit to be compared.
ComparisonResult compare_solutions(OpenProblem& open, std::span<const CaseRef> cases,
                                   const Contender& before, const Contender& after,
                                   const ComparePlan& plan);

fs::path require_valgrind();

}  // namespace judge
