#include "shape/stated_bounds.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace judge {
namespace {

TEST(StatedBounds, SayHowNearAnInputComes) {
  const StatedBounds bounds(parse_shape("n in 1..100\nn lines: l in 1..n, x in -5..5\n", "shape"));
  const Values gaps = bounds.read("3\n1 0\n1 6\n2 -1\n").gaps;
  Words reached;
  for (std::size_t bound = 0; bound < bounds.size(); ++bound) {
    reached.push_back(bounds.name(bound) + ' ' + bounds.text(bound, gaps[bound]));
  }
  EXPECT_THAT(reached, testing::ElementsAre("n 3", "n 3", "l n-1", "l 1", "x 6", "x -1"));
}

TEST(StatedBounds, MakeAValidInputAtEachBoundAndAnInvalidOnePastIt) {
  for (const char* text :
       {"n in 2..300\na[n] in -1000..1000 distinct\n", "s[2..40] of \"ab\"\n",
        "n in 3..30, m in 1..100\nm lines: u in 1..n, v in 1..n, w in 1..9; simple graph\n",
        "t in 2..20\nt tests:\n  n in 2..50\n  a[n] in 1..n\nsum of n at most 70\n"}) {
    const StatedBounds bounds(parse_shape(text, "shape"));
    for (std::size_t bound = 0; bound < bounds.size(); ++bound) {
      SCOPED_TRACE(text + bounds.name(bound) + " = " + bounds.text(bound, 0));
      Values gaps(bounds.size());
      const StatedBounds::Reading at = bounds.read(bounds.input_at(bound, gaps).value_or(""));
      EXPECT_THAT(at.violations, testing::IsEmpty());
      EXPECT_EQ(at.gaps[bound], 0);
      gaps[bound] = -1;
      if (!bounds.is_constant(bound) || contains("uv", bounds.name(bound))) continue;
      const StatedBounds::Reading past = bounds.read(bounds.input_at(bound, gaps).value_or(""));
      EXPECT_THAT(past.violations, testing::Not(testing::IsEmpty()));
      EXPECT_EQ(past.gaps[bound], -1);
    }
  }
}

}  // namespace
}  // namespace judge
