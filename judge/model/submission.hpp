#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/program_spec.hpp"
#include "model/result.hpp"

namespace judge {

// What a submission is meant to get, on all cases or on some.
struct Expectation {
  std::vector<Verdict> permitted{};  // On every case; empty for any.
  std::vector<Verdict> required{};   // One of these on some case.
  std::vector<Verdict> overall{};    // One of these for the whole run, or the group in scope.
  std::optional<std::pair<double, double>> score{};
  bool is_partial = false;        // It must not get the best score.
  bool needs_acceptance = false;  // The groups' rules must accept it as a whole.
  std::string message{};          // Part of the checker's message on some case.
  // problemtools and DOMjudge stop at the first failure, and so ask only for that verdict.
  bool whole_verdict_suffices = false;
  Words scope{};                // Globs on cases and groups; empty for all.
  bool is_lower_bound = false;  // The time limit must leave room for it.
  bool is_upper_bound = false;  // It must pass the time limit by a margin.

  bool permits(Verdict verdict) const;
  bool covers(const std::string& name) const;
  // Sets the two bounds as the ICPC format does by default.
  Expectation with_usual_bounds() const;
  // How the run breaks it, if it does. `best_score` is the best that the problem allows.
  std::optional<std::string> breach(const RunResult& run,
                                    std::optional<double> best_score = {}) const;
};

struct Submission {
  std::string name;
  fs::path source;      // In the package.
  ProgramSpec program;  // What is built, which may be a copy with the constants filled in.
  std::vector<Expectation> expectations{};
  std::string skip_reason{};
  std::string label{};  // For reports, if its path is not the user's own.

  bool is_accepted() const;
  // Whether an inferred limit must leave room for it on this case.
  bool bounds_limit_on(const std::string& case_name) const;
};

}  // namespace judge
