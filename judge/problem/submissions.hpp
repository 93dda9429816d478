#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/result.hpp"
#include "problem/problem.hpp"

namespace judge {

// What a folder of submissions/ promises.
struct Expectation {
  std::vector<Verdict> permitted;  // On every case.
  std::vector<Verdict> required;   // One of these on some case.

  bool permits(Verdict verdict) const;

  // How the run breaks the promise, if it does.
  std::optional<std::string> breach(const RunResult& run) const;
};

struct Submission {
  std::string name;  // Its path below submissions/.
  fs::path source;
  std::optional<Expectation> expectation;  // None in a folder without a defined verdict.
};

std::vector<Submission> submissions_of(const Problem& problem);

}  // namespace judge
