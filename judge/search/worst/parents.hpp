#pragma once

#include <functional>
#include <map>

#include "search/worst/worst.hpp"
#include "shape/random.hpp"

namespace judge {

// The inputs that are worth editing. Each walks by simulated annealing: it moves to its edit if
// that is better, and now and then if it is slightly worse, to leave a dead end.
//
// The leader goes by the total work, and takes any input that beats it. Alone, it would settle for
// filling the innermost loop, since an input that first makes an outer loop run again seldom costs
// more at once. So scouts go by breadth, a score in which all blocks of code have nearly the same
// say. They start from different inputs, and the weakest drop out until one is left.
class Parents {
 public:
  using ScoutId = std::size_t;

  struct Choice {
    CandidateRef parent;             // Null if the next input is to be no edit.
    std::optional<ScoutId> scout{};  // The one that may move to the next input.
  };

  // Noisy costs are times. They have no blocks, so there are no scouts.
  Parents(std::uint64_t seed, bool is_noisy) : random_(seed), is_noisy_(is_noisy) {}

  const CandidateRef& best() const { return best_; }

  // How much of the search is over, from 0 to 1.
  void advance_to(double progress);

  // The next input is to be no edit, and may become a scout.
  Choice newcomer() { return {nullptr, next_id_++}; }
  Choice leader() { return leader_ ? Choice{leader_} : newcomer(); }
  Choice leader_or_scout();

  // `is_valid` runs a program, so it is asked only about a candidate that would be kept.
  void offer(const CandidateRef& candidate, std::optional<ScoutId> scout,
             const std::function<bool()>& is_valid);

 private:
  struct Scout {
    CandidateRef candidate;
    double breadth;
  };

  using Scouts = std::map<ScoutId, Scout>;

  double score_of(const Scout& scout) const;
  double score_to_beat(ScoutId id) const;
  Scouts::const_iterator weakest() const;
  void drop_weakest();

  Random random_;
  bool is_noisy_;
  double progress_ = 0;
  CandidateRef best_;
  CandidateRef leader_;
  Scouts scouts_;
  std::size_t places_ = 1;  // How many scouts there may be by now.
  ScoutId next_id_ = 0;
};

}  // namespace judge
