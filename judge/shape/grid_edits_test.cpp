#include "shape/grid_edits.hpp"

#include <gmock/gmock.h>

namespace judge {
namespace {

TEST(GridEdits, KeepTheSizeAndTheBounds) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Random random(seed);
    const std::size_t height = 2 + random.below(5);
    const std::size_t width = 1 + random.below(6);
    Column rows(height, Values(width, 3));
    for (int edit = 0; edit < 20; ++edit) edit_grid(rows, random.between(3, 6), {3, 6}, random);
    ASSERT_EQ(rows.size(), height) << "seed " << seed;
    for (const Values& row : rows) {
      ASSERT_EQ(row.size(), width) << "seed " << seed;
      ASSERT_TRUE(std::ranges::min(row) >= 3 && std::ranges::max(row) <= 6) << "seed " << seed;
    }
  }
}

TEST(GridEdits, RepeatColumnsAsWellAsRows) {
  std::vector<Column> results;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    edit_grid(results.emplace_back(Column{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}), 0, {0, 9}, random);
  }
  EXPECT_THAT(results, testing::Contains(Column{{1, 2, 3}, {1, 2, 3}, {4, 5, 6}}));
  EXPECT_THAT(results, testing::Contains(Column{{2, 3, 3}, {5, 6, 6}, {8, 9, 9}}));
}

TEST(GridEdits, AGridHasSeveralRowsOfOneLength) {
  EXPECT_TRUE(is_grid({{1}, {2}}));
  EXPECT_FALSE(is_grid({{1, 2}}));
  EXPECT_FALSE(is_grid({{1, 2}, {3}}));
  EXPECT_FALSE(is_grid(Column(2)));
}

TEST(GridEdits, TheRareValueIsTheLeastUsed) {
  Random random(1);
  EXPECT_EQ(rare_value({{1, 1, 2}, {3, 3, 3}}, {1, 3}, 100, random), 2);
}

}  // namespace
}  // namespace judge
