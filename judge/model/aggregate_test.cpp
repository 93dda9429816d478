#include <random>

#include "model/result.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

using enum Verdict;

class Grading : public testing::Test {
 protected:
  void add(Group& group, Verdict verdict, std::optional<double> score = {}) {
    results.push_back(
        {{verdict, "", score}, group.cases.emplace_back(std::make_shared<TestCase>())});
  }

  Group root{.groups = {{"a"}, {"b", {AggregationRule::Scores::min}}, {"unjudged"}}};
  std::vector<CaseResult> results;
};

TEST_F(Grading, NothingJudgedIsNotAccepted) {
  add(root, AC);
  EXPECT_EQ(aggregate(root, {}).verdict, RAN);
  EXPECT_EQ(aggregate(root, results).verdict, AC);
  EXPECT_EQ(aggregate(root, results).score, std::nullopt);
}

TEST_F(Grading, EachGroupHasItsOwnVerdictAndScore) {
  add(root.groups[0], AC, 3);
  add(root.groups[0], WA);
  add(root.groups[0], AC, 4);
  add(root.groups[1], AC, 20);
  add(root.groups[1], AC, 10);
  const GroupResult graded = aggregate(root, results);
  ASSERT_EQ(graded.groups.size(), 2);
  EXPECT_EQ(graded.groups[0].verdict, WA);
  EXPECT_EQ(graded.groups[0].score, 7);
  EXPECT_EQ(graded.groups[1].verdict, AC);
  EXPECT_EQ(graded.groups[1].score, 10);
  EXPECT_EQ(graded.score, 17);
}

TEST_F(Grading, AnyTreeGivesTheVerdictOfTheFlatList) {
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    root = {.groups = {{.groups = {{}}}, {}}};
    results.clear();
    const std::array places{&root, &root.groups.front(), &root.groups.back(),
                            &root.groups[0].groups.front()};
    std::map<int, Verdict> first_by_rank;
    for (std::size_t count = 1 + random() % 5; count > 0; --count) {
      const auto [rank, verdict] = std::array{
          std::pair{0, JE}, std::pair{1, WA}, std::pair{1, TLE}, std::pair{2, RAN},
          std::pair{3, AC}}.at(random() % 5);
      add(*places.at(random() % 4), verdict);
      first_by_rank.emplace(rank, verdict);
    }
    ASSERT_EQ(aggregate(root, results).verdict, first_by_rank.begin()->second) << round;
  }
}

}  // namespace
}  // namespace judge
