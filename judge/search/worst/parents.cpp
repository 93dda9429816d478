#include "search/worst/parents.hpp"

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

constexpr double first_temperature = 0.015;  // The typical loss that a walk accepts at the start.
constexpr double timing_noise = 0.03;        // A smaller gain in time may be none.
constexpr double breadth_exponent = 0.1;     // At 1, breadth would be the total work.
constexpr std::size_t leader_gets_one_in = 10;

// Large inputs get fewer scouts, since each needs more edits and more memory.
constexpr double most_scouts = 100;
constexpr double values_of_all_scouts = 100'000;

// As shares of the search.
constexpr double one_scout_from = 0.7;
constexpr double work_only_from = 0.8;

// Like the work, it doubles when all counts do. But a block that runs a million times weighs only
// four times as much as one that runs once.
double breadth_of(const Cost& cost) {
  double sum = 0;
  for (const Spot& spot : cost.spots) sum += std::pow(spot.count, breadth_exponent);
  return std::pow(sum, 1 / breadth_exponent);
}

double first_scouts_for(const Instance& instance) {
  std::size_t values = 1;
  for (const Section& section : instance) {
    for (const Column& column : section.columns) values += count_values(column);
  }
  return std::clamp(values_of_all_scouts / static_cast<double>(values), 1.0, most_scouts);
}

}  // namespace

// The places halve at even intervals, so each half that stays gets twice the edits.
void Parents::advance_to(double progress) {
  progress_ = std::min(progress, 1.0);
  const double first = best_ ? first_scouts_for(best_->instance) : most_scouts;
  places_ = static_cast<std::size_t>(std::ceil(std::pow(first, 1 - progress_ / one_scout_from)));
  drop_weakest();
}

Parents::Choice Parents::leader_or_scout() {
  if (scouts_.empty() || random_.one_in(leader_gets_one_in)) return leader();
  const auto& [id, scout] =
      *std::next(scouts_.begin(), static_cast<std::ptrdiff_t>(random_.below(scouts_.size())));
  return {scout.candidate, id};
}

void Parents::offer(const CandidateRef& candidate, std::optional<ScoutId> scout,
                    const std::function<bool()>& is_valid) {
  const Cost& cost = candidate->cost;
  const double temperature = first_temperature * (1 - progress_);
  const double share_to_reach =
      is_noisy_ ? 1 + timing_noise : 1 + temperature * std::log(1 - random_.fraction());
  const bool leads = !leader_ || cost.work >= leader_->cost.work * share_to_reach;
  const Scout moved{candidate, breadth_of(cost)};
  const bool moves =
      scout && !is_noisy_ && score_of(moved) >= score_to_beat(*scout) * share_to_reach;
  if (!(cost.failure || leads || moves) || !is_valid()) return;
  if (!best_ || cost.failure || (leads && cost.work > best_->cost.work)) best_ = candidate;
  if (leads) leader_ = candidate;
  if (moves) scouts_.insert_or_assign(*scout, moved);
  drop_weakest();
}

double Parents::score_of(const Scout& scout) const {
  return progress_ < work_only_from ? scout.breadth : scout.candidate->cost.work;
}

// A scout that has no place must find a free one, or take that of the weakest.
double Parents::score_to_beat(ScoutId id) const {
  if (scouts_.contains(id)) return score_of(scouts_.at(id));
  return scouts_.size() < places_ ? 0 : score_of(weakest()->second);
}

Parents::Scouts::const_iterator Parents::weakest() const {
  return std::ranges::min_element(scouts_, {},
                                  [&](const auto& each) { return score_of(each.second); });
}

void Parents::drop_weakest() {
  while (scouts_.size() > places_) scouts_.erase(weakest());
}

}  // namespace judge
