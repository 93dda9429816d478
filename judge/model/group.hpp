#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/test_case.hpp"

namespace judge {

// How the results in a group make the group's own.
struct AggregationRule {
  // With lowest_share it pays max_score times the lowest share that a case got, be that its own or
  // one of a required group.
  enum class Scores { sum, min, max, average, all_or_nothing, lowest_share };
  enum class Verdicts { first_error, worst_error, always_accept };

  Scores scores = Scores::sum;
  Verdicts verdicts = Verdicts::first_error;
  bool accepts_if_any = false;
  bool stops_at_failure = false;  // What comes after the first failure is not graded.
  bool ignores_sample = false;
  std::optional<double> min_score{};
  std::optional<double> max_score{};
  Words required_groups{};  // Unless they pass in full, it scores nothing.
  std::optional<Words>
      scorer_arguments{};  // If the problem's own grader takes the place of the above.
};

struct Group {
  std::string name;  // Its whole path, such as secret/small; empty for the root.
  AggregationRule rule;
  std::shared_ptr<CaseSettings> settings = std::make_shared<CaseSettings>();
  std::vector<Group> groups;
  std::vector<CaseRef> cases;
};

}  // namespace judge
