#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace judge {

// What is known of a problem when it is started, by hand or from a judge's page.
struct ImportedProblem {
  struct Sample {
    std::string input;
    std::string answer;
  };

  std::string title;
  std::string group{};  // The judge and the contest.
  std::string url{};
  std::optional<double> cpu_seconds{};
  std::optional<double> memory_mib{};
  bool interactive = false;
  std::string input_file{};  // Empty for the standard streams.
  std::string output_file{};
  std::vector<Sample> samples{};
  Words notes{};  // On what was not taken as it came.
};

}  // namespace judge
