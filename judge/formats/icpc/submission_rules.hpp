#pragma once

#include <optional>
#include <set>

#include "formats/icpc/package_source.hpp"

namespace judge {

// submissions/submissions.yaml: globs on submissions, each with what those must get.
class SubmissionRules {
 public:
  explicit SubmissionRules(PackageSource& package);

  // Gives it every rule that matches. `own` is its folder's, which a rule on just that folder
  // changes key by key.
  void apply_to(Submission& submission, std::optional<Expectation> own);
  void name_unmatched() const;

 private:
  Expectation read_expectation(const YAML::Node& rule, Expectation expected) const;
  void read_scopes(const YAML::Node& rule, Submission& submission) const;
  void check_consistency(const Submission& submission) const;

  Problem& problem_;
  YamlFile yaml_;
  std::set<std::string> matched_;
};

}  // namespace judge
