#include "measure/statistics.hpp"

#include <cmath>
#include <random>

#include "tests/playground.hpp"

namespace judge {
namespace {

std::vector<Pair> with_log_ratios(const std::vector<double>& logs) {
  std::vector<Pair> pairs(logs.size());
  for (std::size_t i = 0; i < logs.size(); ++i) pairs[i] = {100, 100 * std::exp(logs[i])};
  return pairs;
}

TEST(Statistics, QuantilesMatchTheTable) {
  for (const auto& [degrees, value] :
       {std::pair{1, 12.706}, {7, 2.365}, {8, 2.306}, {10, 2.228}, {30, 2.042}, {1000, 1.962}}) {
    EXPECT_NEAR(t_quantile(degrees), value, 0.001);
  }
}

// Kept: .1 .2 .3. Winsorized: .1 .1 .2 .3 .3, with squares of .04. The margin is 4.303 * sqrt(.04 /
// 6).
TEST(Statistics, AWorkedSampleWithAnOutlierAtEachEnd) {
  const Ratio ratio = paired_ratio(with_log_ratios({0.3, -2, 0.1, 5, 0.2}));
  EXPECT_NEAR(std::log(ratio.value), 0.2, 1e-6);
  EXPECT_NEAR(std::log(ratio.high), 0.2 + 0.35134, 1e-4);
  EXPECT_NEAR(std::log(ratio.low), 0.2 - 0.35134, 1e-4);
}

TEST(Statistics, AFindingNeedsTheWholeInterval) {
  EXPECT_EQ(classify({1.10, 1.06, 1.14}, 0.05), Change::worse);
  EXPECT_EQ(classify({1.10, 1.04, 1.16}, 0.05), Change::unclear);
  EXPECT_EQ(classify({1.03, 1.02, 1.04}, 0.05), Change::same);
  EXPECT_EQ(classify({1.00, 0.80, 1.25}, 0.05), Change::unclear);
  EXPECT_EQ(classify({0.90, 0.86, 0.94}, 0.05), Change::better);
  EXPECT_EQ(classify({1.10, 1.06, 1.14}, 0.20), Change::same);
}

// Noise of 5%, and one run in ten disturbed by up to half.
Pair noisy_pair(std::mt19937& random, double ratio) {
  const auto uniform = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  const auto run = [&](double time) {
    const double jitter = 0.05 * (uniform() + uniform() + uniform() - 1.5) * 2;
    return time * (1 + jitter) * (uniform() < 0.1 ? 1 + uniform() / 2 : 1);
  };
  return {run(30), run(30 * ratio)};
}

TEST(Statistics, TheIntervalCoversTheTruthNineteenTimesInTwenty) {
  std::mt19937 random(4);
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Pair> pairs(20);
    for (Pair& pair : pairs) pair = noisy_pair(random, 1.1);
    const Ratio ratio = paired_ratio(pairs);
    covered += ratio.low <= 1.1 && 1.1 <= ratio.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 1900, 40);
}

TEST(Statistics, StoppingEarlyNeitherCriesWolfNorMissesASlowdown) {
  std::mt19937 random(5);
  const auto alarms = [&](double truth) {
    int count = 0;
    for (int trial = 0; trial < 100; ++trial) {
      std::vector<Pair> pairs;
      while (wants_more(pairs, 0.05, pairs.size() >= 200)) {
        pairs.push_back(noisy_pair(random, truth));
      }
      count += classify(paired_ratio(pairs), 0.05) == Change::worse ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(alarms(1.0), 0);
  EXPECT_EQ(alarms(1.15), 100);
}

TEST(ScoreRatio, ItsIntervalCoversTheTruthAsOftenAsItSays) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> noise(1, 0.05);
  int covered = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Pair> pairs;
    for (int size = 1; size <= 20; ++size) {
      pairs.push_back({size * noise(random), 1.03 * size * noise(random)});
    }
    const Ratio ratio = score_ratio(pairs);
    covered += ratio.low < 1.03 && 1.03 < ratio.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 950, 20);
  EXPECT_NEAR(score_ratio(std::vector<Pair>{{-10, -5}, {0, 0}, {-10, -5}}).value, 1.5, 1e-6);
}

}  // namespace
}  // namespace judge
