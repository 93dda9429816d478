#pragma once

#include <limits>
#include <optional>
#include <string>

#include "shape/shape.hpp"
#include "shape/statement/page.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// One of the problem's cases, or else an input that its generator has made.
struct Example {
  std::string text;
  std::string case_name{};
};

using Examples = std::vector<Example>;

// Learning takes time and memory by the byte, so large cases are left out, and named.
Examples examples_of(OpenProblem& open,
                     double generator_seconds = std::numeric_limits<double>::infinity());

struct ProblemShape {
  Shape shape;
  std::string origin;               // Such as "learned from 3 cases".
  Source source = Source::guessed;  // A saved guess counts as written, since it has a file.

  bool is_stated() const { return source == Source::stated; }
  // Whether the statement or the user has given them.
  bool has_real_bounds() const { return is_stated() || !shape.is_guess(); }
};

// With its placeholders filled in.
std::string statement_text(const StatementFile& statement);
Page page_of(const StatementFile& statement);
bool gives_shape(const StatementFile& statement);

// From the problem's statement, if it has one that can be read. The examples check the reading,
// unless the statement has samples of its own and they are only the user's. What is only guessed
// is widened to hold the failing input, or shrinking could not keep its values.
std::optional<ProblemShape> stated_shape(OpenProblem& open, const Examples& examples,
                                         std::optional<std::string_view> failing_input = {});

// The edited one, or else the statement's.
std::optional<ProblemShape> given_shape(OpenProblem& open,
                                        std::optional<std::string_view> failing_input = {});

// Where it comes from, and for a statement's whether it is confirmed.
std::string heading_of(const ProblemShape& shape);
// Why a statement's shape is not confirmed, a line for each reason.
Words doubts_about(const ProblemShape& shape);

// As `judge shape` prints and saves it. A guess says so in a comment, which edited_shape reads.
std::string shape_file_text(const ProblemShape& shape);

// The one that the user has saved or named, if there is one. Its bounds stay guessed until the user
// edits it.
std::optional<ProblemShape> edited_shape(const Problem& problem);

// Nothing if the examples fit no shape.
std::optional<ProblemShape> learned_shape(const Problem& problem, const Examples& examples,
                                          std::optional<std::string_view> failing_input = {});

// The edited, the stated or else the learned one. It is an error that says what to do if there is
// neither.
ProblemShape require_shape(OpenProblem& open, const Examples& examples);

}  // namespace judge
