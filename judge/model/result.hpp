#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/limits.hpp"
#include "model/test_case.hpp"
#include "model/verdict.hpp"

namespace judge {

// Both count from 1, and columns count bytes.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
};

// Both ends are part of it.
struct LineRange {
  std::size_t first = 1;
  std::size_t last = SIZE_MAX;
};

struct Mismatch {
  Position in_answer;
  Position in_output;
  std::string message;
  bool is_of_fractions = false;  // Both tokens are numbers, and one has a point.
  LineRange input_lines{};       // If the input holds several tests, those of the one that failed.
  LineRange answer_lines{};
};

// A window on a file of any size, as raw bytes.
struct Excerpt {
  struct Line {
    std::string text;
    bool continues = false;
  };

  Position start;
  std::vector<Line> lines;
  bool continues = false;
};

// What shows why a case got its verdict.
struct Evidence {
  Excerpt input;
  std::optional<Excerpt> expected;
  std::optional<Excerpt> output;
  std::optional<Mismatch> mismatch;
  bool every_difference_counts = false;  // Not so with a tolerance, or if case is ignored.
  std::string source_line;               // Where it crashed, with the line's number.
  std::string errors;
  std::string transcript;
};

struct CaseResult : Ruling {
  CaseRef test;
  Usage usage;
  Stop stop = Stop::none;
  std::shared_ptr<const Evidence> evidence;  // Null when there is nothing to show.
};

// How one case's score stands against the best that any run has had on it.
struct RelativeScore {
  std::optional<double> best;
  double share = 0;  // From 0 to 1, and 0 for a failure.
  bool is_record = false;
};

struct GroupResult {
  std::string name;
  Verdict verdict = Verdict::RAN;
  std::optional<double> score;      // None unless all the cases that count were judged.
  std::vector<GroupResult> groups;  // Those in which a case was judged.
  std::optional<double> max_score{};
  std::string message{};  // Why the verdict or the score is not what its cases suggest.
  std::size_t passed = 0;
  std::size_t judged = 0;
  bool is_complete = true;
  double slowest_ms = 0;
  double lowest_share = 1;  // Of the full marks on a case; 0 after a failure.

  bool has_full_score() const { return score && max_score && *score >= *max_score; }
  // This one or one below it; null if none has the name.
  const GroupResult* find(const std::string& wanted) const;
  // All below it, each before its own.
  std::vector<const GroupResult*> descendants() const;
};

// What a shard's run is a share of: enough to aggregate all shards, without the problem.
struct WholeRun {
  Group root;
  std::vector<CaseRef> selected;
};

// One solution on one problem.
struct RunResult {
  std::string problem;
  std::string solution;
  Limits limits;
  std::optional<std::string> compile_error;
  std::vector<CaseResult> cases;
  std::size_t selected = 0;  // More than cases.size() if the run stopped early.

  GroupResult total;
  std::optional<std::string> judge_error;  // Why it could not be judged, or not on all its cases.
  std::size_t unselected = 0;              // Cases that --only or --shard left out.
  Words gaps;                              // What was seen and not used, and could have mattered.

  bool is_scored = false;
  bool minimises = false;
  bool needs_every_score = false;           // A case that fails has no cost that could be added up.
  std::vector<RelativeScore> relative{};    // For each case, if a scorer has scored them.
  std::shared_ptr<const WholeRun> whole{};  // Null unless it is a shard.
  std::string remark{};                     // Which of a submission's files were not used.

  // A partial score is no AC, even where the problem's own rules call it that.
  Verdict verdict() const;
  std::string message() const { return compile_error.value_or(judge_error.value_or("")); }
  std::size_t count(Verdict wanted) const;
  const CaseResult* first_failure() const;
  double mean_share() const;  // Of the relative scores.
  double slowest_ms() const;
  std::int64_t peak_memory_kib() const;
};

// A problem's own way to make a group's verdict and score from those of its parts.
using GroupScorer = std::function<Ruling(const Words& arguments, const std::vector<Ruling>& parts)>;

// Under the default rule the verdict is JE if any is, else that of the first failure in `results`,
// else RAN if any is or nothing was judged, else AC. There is a score if any case has one.
GroupResult aggregate(const Group& group, std::span<const CaseResult> results,
                      const GroupScorer& scorer = {});

// Sets the run's total from the cases that it holds.
void aggregate_run(RunResult& run, const Group& root, const GroupScorer& scorer);

}  // namespace judge
