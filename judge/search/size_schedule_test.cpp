#include <gmock/gmock.h>

#include <limits>

#include "search/size_schedule.hpp"

namespace judge {
namespace {

constexpr std::size_t endless = std::numeric_limits<std::size_t>::max();

TEST(SizeSchedule, SizesFollowTheTimeThatIsLeft) {
  EXPECT_EQ(SizeSchedule(endless, 1e6).size_of(5), 1U);
  EXPECT_EQ(SizeSchedule(endless, 0).size_of(5), 100U);
}

TEST(SizeSchedule, OnlyAReferenceThatSlowsDownStopsTheGrowth) {
  SizeSchedule sizes(25, 1e6);
  for (std::size_t run = 0; run < 10; ++run) sizes.note_reference_time(sizes.size_of(run), 400);
  EXPECT_EQ(sizes.size_of(24), 100U);
  sizes.note_reference_time(60, 4000);
  EXPECT_EQ(sizes.size_of(24), 59U);
}

}  // namespace
}  // namespace judge
