#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "model/result.hpp"

namespace judge {

// The verdicts that a submission is meant to get.
struct Expectation {
  std::vector<Verdict> permitted;  // On every case.
  std::vector<Verdict> required;   // One of these on some case.

  bool permits(Verdict verdict) const;

  // How the run breaks the promise, if it does.
  std::optional<std::string> breach(const RunResult& run) const;
};

struct Submission {
  std::string name;
  fs::path source;
  std::optional<Expectation> expectation;  // None if the format defines none for it.
  bool sets_time_limit = false;            // An inferred limit must leave room for it.

  bool is_accepted() const {
    return expectation && expectation->permitted == std::vector{Verdict::AC};
  }
};

}  // namespace judge
