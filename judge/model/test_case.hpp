#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace judge {

// How output is held against an answer when there is no checker.
struct Comparison {
  enum class Spacing {
    any,    // Only the tokens count.
    lines,  // And the line that each is on.
    same,   // And every blank.
  };

  Spacing spacing = Spacing::any;
  bool case_sensitive = true;
  std::optional<long double> absolute_tolerance;
  std::optional<long double> relative_tolerance;

  bool has_tolerance() const { return absolute_tolerance || relative_tolerance; }
};

// What the cases of a group share.
struct CaseSettings {
  Comparison comparison;
  Words solution_arguments;
  Words checker_arguments;
  std::map<std::string, Words> validator_arguments;  // By validator; "" applies to all.

  // Differs whenever a validator or a solution would be run differently.
  std::string fingerprint() const;
};

// Paths are strings because a std::filesystem::path is several times the size.
struct TestCase {
  std::string name;
  std::string input;
  std::string answer;  // Empty if there is none.
  std::string files;   // A folder to copy beside the running solution, or empty.
  std::shared_ptr<CaseSettings> settings;
  bool is_sample = false;
};

// Shared by the problem, its group and its results.
using CaseRef = std::shared_ptr<const TestCase>;

}  // namespace judge
