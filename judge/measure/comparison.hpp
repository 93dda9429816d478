#pragma once

#include <span>
#include <string>

#include "base/text.hpp"
#include "model/result.hpp"
#include "model/timing.hpp"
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

  // The flags with each -I that points into the repository pointing into the revision.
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

struct ComparedPair {
  OpenProblem& open;
  std::span<const CaseRef> cases;
  Program before;
  Program after;
};

// Runs each case with both, back to back and taking turns to go first, round after round, until
// the interval is tight or the time is up. One program runs at a time. It fills in `timing`.
void time_both(Context& context, const ComparedPair& compared, std::optional<double> given_seconds,
               Timing& timing);

// Counts each case once, under valgrind. The counts repeat, so the interval has no width.
void count_instructions(Context& context, const ComparedPair& compared, Timing& timing);
fs::path require_valgrind();

// The CPU time of an empty program in the solution's language, if there is one.
std::optional<double> startup_ms(Context& context, const fs::path& solution);

// Pairs the two runs' scores on each case, and fills in `timing`, which says which way is better.
void compare_scores(const RunResult& before, const RunResult& after, Timing& timing);

}  // namespace judge
