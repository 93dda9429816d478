#pragma once

#include <array>
#include <deque>
#include <memory>
#include <set>

#include "authoring/case_survey.hpp"
#include "search/input_tester.hpp"

namespace judge {

// A valid input that is no case yet, with the solution's output for an answer.
struct NewInput {
  std::string input;
  std::string answer;
  std::size_t hash = 0;  // Of the input.
  double ms = 0;         // What the solution takes.
  std::string bound{};   // The one that it was made to reach, such as "n = 200000".
};

// Makes inputs from the problem's generators and its shape. Only those count that a validator, a
// confirmed shape or a generator vouches for, and that the solution answers within the limits.
class NewInputs {
 public:
  // Small inputs are cheap and easy to read. Large ones find what overflows, or is too slow.
  enum Scale { small, large };
  static constexpr std::size_t most_small_bytes = 16 * 1024;  // With the answer.

  // The tester's reference is the solution. The cases are surveyed only if `known` is null, or has
  // guesses that the validators could replace.
  NewInputs(OpenProblem& open, const InputTester& tester, const CaseGroup& group,
            const std::shared_ptr<const CaseSurvey>& known);

  // Shrinking may use it. There is none if that could make an input invalid unnoticed.
  const std::optional<ProblemShape>& shape() const { return shape_; }
  bool can_invent() const { return shape_ || !generators_.empty(); }

  const std::deque<NewInput>& made(Scale scale) const { return made_.at(scale); }
  // False if there have been enough of them.
  bool make_more(Scale scale);

  // Adds one to the large ones for each bound that the group's cases leave unreached.
  void make_for_bounds(const std::function<void(const NewInput&)>& on_made);
  // They are the first of the large ones.
  std::size_t made_for_bounds() const { return for_bounds_; }

  // Nothing if it does not count.
  std::optional<NewInput> answered(Worker& worker, std::string input) const;

 private:
  // Empty if it finds none.
  std::string invent(Worker& worker, Scale scale, std::size_t number) const;
  std::optional<NewInput> input_at(std::size_t bound);

  OpenProblem& open_;
  const InputTester& tester_;
  std::vector<StressGenerator> generators_;
  std::shared_ptr<const CaseSurvey> survey_;
  Values reached_;
  Values allowed_;
  std::optional<ProblemShape> shape_;
  std::array<std::deque<NewInput>, 2> made_;
  std::array<std::size_t, 2> attempts_{};
  std::set<std::size_t> hashes_;
  std::size_t for_bounds_ = 0;
  std::size_t at_full_size_ = 0;  // Of those.
  double quickest_ms_ = InputTester::endless;
};

}  // namespace judge
