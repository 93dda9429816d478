#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/test_case.hpp"

namespace judge {

// How the results in a group make the group's own.
struct GradingRule {
  enum class Scores { sum, min };
  Scores scores = Scores::sum;
};

struct Group {
  std::string name;  // Its whole path, such as secret/small; empty for the root.
  GradingRule rule;
  std::shared_ptr<CaseSettings> settings = std::make_shared<CaseSettings>();
  std::vector<Group> groups;
  std::vector<CaseRef> cases;
};

}  // namespace judge
