#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace judge {

// How output is held against an answer when there is no checker.
struct Comparison {
  enum class Spacing {
    any,    // Only the tokens count.
    lines,  // And the line that each is on.
    same,   // And every blank.
  };

  enum class Order {
    fixed,
    any,         // Of a list's items, or of a program's lines.
    any_inside,  // And of what each of those holds.
  };

  Spacing spacing = Spacing::any;
  bool case_sensitive = true;
  std::optional<long double> absolute_tolerance;
  std::optional<long double> relative_tolerance;
  Order order = Order::fixed;

  bool has_tolerance() const { return absolute_tolerance || relative_tolerance; }
  std::string fingerprint() const;
};

// What the cases of a group share.
struct CaseSettings {
  Comparison comparison;
  Words solution_arguments;
  Words checker_arguments;
  Words answer_validator_arguments;
  std::string input_file;  // These two are empty for the standard streams.
  std::string output_file;
  bool validates_tidied = false;  // The format allows CRLF, so validators get LF.
  std::map<std::string, Words> validator_arguments;  // By validator; "" applies to all.

  // Differs whenever a validator or a solution would be run differently.
  std::string fingerprint() const;
};

// What one case of a scored problem is worth.
struct CaseScoring {
  // Whether a checker that accepts may give a score of its own.
  enum class Given { never, optionally, always, ignored };

  double accepted = 1;  // Unless the checker gives another score.
  double rejected = 0;
  Given given = Given::never;
  bool is_bounded = false;  // `accepted` is the most that it can get.
  bool points_are_percent = false;
  bool may_be_negative = true;
};

// For a case that is worth whatever a scorer says.
inline std::shared_ptr<CaseScoring> scorers_scoring() {
  return std::make_shared<CaseScoring>(CaseScoring{.given = CaseScoring::Given::always});
}

// Paths are strings because a std::filesystem::path is several times the size.
struct TestCase {
  std::string name;
  std::string input;
  std::string answer;  // Empty if there is none.
  std::string files;   // A folder to copy beside the running solution, or empty.
  std::shared_ptr<CaseSettings> settings;
  bool is_sample = false;
  std::shared_ptr<CaseScoring> scoring{};  // Null if it only passes or fails.
};

// Shared by the problem, its group and its results.
using CaseRef = std::shared_ptr<const TestCase>;

inline std::shared_ptr<TestCase> make_case(TestCase test) {
  return std::make_shared<TestCase>(std::move(test));
}

// How the results in a group make the group's own.
struct AggregationRule {
  // With lowest_share the group pays max_score times the lowest share of the marks that any case
  // got, in it or in a group that it requires.
  enum class Scores { sum, min, max, average, all_or_nothing, lowest_share };
  enum class Verdicts { first_error, worst_error, always_accept };

  Scores scores = Scores::sum;
  Verdicts verdicts = Verdicts::first_error;
  bool accepts_if_any = false;
  bool stops_at_failure = false;  // What comes after the first failure does not count.
  bool ignores_sample = false;
  std::optional<double> min_score{};
  std::optional<double> max_score{};
  Words required_groups{};                  // Unless they pass in full, it scores nothing.
  std::optional<Words> scorer_arguments{};  // If set, the group scorer rules in place of all this.
};

struct Group {
  std::string name;  // Its whole path, such as secret/small; empty for the root.
  AggregationRule rule;
  std::shared_ptr<CaseSettings> settings = std::make_shared<CaseSettings>();
  std::vector<Group> groups;
  std::vector<CaseRef> cases;

  // These two look at this group and at all below it.
  const Group* find(const std::string& wanted) const;  // Null if none has the name.
  bool uses_group_scorer() const;
};

// Whether it only says where its cases came from.
inline bool is_kit_folder(const Group& group) {
  return is_one_of(group.name, {"secret/saved", "secret/generated"});
}

}  // namespace judge
