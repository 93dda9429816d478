#pragma once

#include <limits>
#include <optional>
#include <string>

#include "search/input_tester.hpp"
#include "shape/learn/learn.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// The problem's cases, and some of what its generator makes.
struct ProblemExamples {
  std::vector<Example> all;  // The cases come first.
  Words case_names;

  std::size_t generated() const { return all.size() - case_names.size(); }
};

// Learning takes time and memory by the byte, so large cases are left out, and named.
ProblemExamples examples_of(OpenProblem& open,
                            double generator_seconds = std::numeric_limits<double>::infinity());

struct ProblemShape {
  Shape shape;
  std::string origin;  // Such as "learned from 3 cases".
  bool is_learned = true;
};

// As `judge shape` prints and saves it. A guess says so in a comment, which edited_shape reads.
std::string shape_file_text(const ProblemShape& shape);

// The one that the user has saved or named, if there is one. Its bounds stay guessed until the user
// edits it.
std::optional<ProblemShape> edited_shape(const Problem& problem);

// Nothing if the examples fit no shape.
std::optional<ProblemShape> learned_shape(const ProblemExamples& examples,
                                          const std::optional<std::string>& failing_input = {});

// The edited or else the learned one. It is an error that says what to do if there is neither.
ProblemShape require_shape(OpenProblem& open, const ProblemExamples& examples);

// The names of the cases that break the shape.
Words cases_that_break(const Shape& shape, const ProblemExamples& examples);

}  // namespace judge
