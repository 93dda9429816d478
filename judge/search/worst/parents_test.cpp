#include "search/worst/parents.hpp"

#include <gmock/gmock.h>
#include <set>

namespace judge {
namespace {

class ParentsOfASearch : public testing::Test {
 protected:
  // Offers a new input whose two blocks run that often.
  CandidateRef offer(std::uint64_t inner, std::uint64_t outer, bool is_valid = true) {
    const Cost cost{static_cast<double>(inner + outer), {{1, inner}, {2, outer}}};
    CandidateRef candidate = std::make_shared<Candidate>(Candidate{{}, cost});
    parents.offer(candidate, parents.newcomer().scout, [&] { return is_valid; });
    return candidate;
  }

  std::set<CandidateRef> scouts() {
    std::set<CandidateRef> chosen;
    for (int draw = 0; draw < 200; ++draw) {
      const Parents::Choice choice = parents.leader_or_scout();
      if (choice.scout) chosen.insert(choice.parent);
    }
    return chosen;
  }

  Parents parents{1, false};
};

TEST_F(ParentsOfASearch, TheCostliestLeadsAndTheBroadestScoutStays) {
  parents.advance_to(0);
  const CandidateRef costly = offer(2000, 1);
  const CandidateRef broad = offer(1000, 50);
  EXPECT_EQ(scouts(), (std::set{costly, broad}));
  parents.advance_to(0.75);
  EXPECT_EQ(scouts(), std::set{broad});
  EXPECT_EQ(parents.leader().parent, costly);
  EXPECT_EQ(parents.best(), costly);
}

TEST_F(ParentsOfASearch, InTheEndOnlyTheWorkCounts) {
  parents.advance_to(1);
  offer(1000, 50);
  const CandidateRef costly = offer(2000, 1);
  EXPECT_EQ(scouts(), std::set{costly});
}

TEST_F(ParentsOfASearch, AnInvalidInputIsNeverKept) {
  parents.advance_to(0);
  const CandidateRef valid = offer(10, 1);
  offer(2000, 50, false);
  EXPECT_EQ(scouts(), std::set{valid});
  EXPECT_EQ(parents.best(), valid);
}

}  // namespace
}  // namespace judge
