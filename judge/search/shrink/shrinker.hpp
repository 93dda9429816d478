#pragma once

#include "search/input_tester.hpp"
#include "search/problem_shape.hpp"
#include "shape/instance.hpp"

#include <functional>
#include <vector>

namespace judge {

struct Shrunk {
  enum class End { finished, out_of_time, interrupted };

  Counterexample smallest;
  End end = End::finished;
  std::size_t tries = 0;
  double seconds = 0;
  Find find{};
  std::optional<std::string> reference_fault{};  // It makes the find a guess.
  std::optional<SavedCase> saved_original{};  // Kept too if no validator vouches for the smallest.
};

// Looks for a smaller input that has the shape or that the validator accepts, that the reference
// can answer, and that fails in the same way, and saves it. Unless the time runs out, the result is
// the same with any number of jobs.
Shrunk shrink_and_save(OpenProblem& open, const InputTester& tester, const Counterexample& original,
                       const std::optional<ProblemShape>& shape, double budget_seconds,
                       const fs::path& chosen_folder);

// The same without saving. It keeps to a statement's bounds even if the validator allows more.
Shrunk shrink_within_bounds(Context& context, const InputTester& tester,
                            const Counterexample& original,
                            const std::optional<ProblemShape>& shape, double budget_seconds);

// One that the failing input has, if there is any.
std::optional<ProblemShape> shape_for_shrinking(OpenProblem& open, const std::string& input);

// It applies only to the instance that it was made for. `conform` must follow.
using Edit = std::function<void(Instance&)>;

struct Part {
  std::size_t first;
  std::size_t last;  // One past the end.

  std::size_t size() const { return last - first; }
};

// Splits `size` things into 2^level parts, and lists the last part first. There are none if the
// level before already had single things.
std::vector<Part> parts_of(std::size_t size, int level);

// Of a file of very many tests, only the first few are edited inside, until the rest are gone.
constexpr std::size_t most_edited_sections = 20;

// Each takes out one part of the tests, lines, items or vertices, and renumbers what refers to
// them.
std::vector<Edit> removals(const Shape& shape, const Instance& instance, int level);

// Cuts everything that is counted, but for the tests, to a lesser count, and mends the rest.
std::optional<Instance> cut_down(const Shape& shape, Instance instance,
                                 const std::function<Value(Value)>& lesser);

// Each makes one part of the numbers smaller, or of the characters plainer.
std::vector<Edit> simplifications(const Shape& shape, const Instance& instance, int level);

// The next two serve when a validator has the last word, since the examples may have been
// narrower than what it allows.

// It has the same lines and counts, but few traits, and its numbers can go down to 0.
Shape loosened(Shape shape);

// Any lines of any characters.
Shape shape_of_any_text();

}  // namespace judge
