#include "judging/output/values.hpp"

#include <gtest/gtest.h>

#include "execution/capture.hpp"
#include "judging/output/comparer.hpp"

namespace judge {
namespace {

std::string difference_of(const char* answer, const char* result, Comparison::Order order = {}) {
  const auto found = compare_values(result_in(answer), result_in(result), {.order = order});
  return !found ? "" : found->is_of_inner_order ? "inner order" : found->message;
}

TEST(Values, OnlyFractionsHaveATolerance) {
  EXPECT_EQ(difference_of("[2.00000, 0.33333, 0]", "(2, 0.3333333333, -0.0)"), "");
  EXPECT_EQ(difference_of("0.5", "0.5001"), "expected 0.5, got 0.5001");
  EXPECT_NE(difference_of("1000000007", "1000000008"), "");
  EXPECT_NE(difference_of("1000000007", "1000000008.0"), "");
  EXPECT_NE(difference_of("100000000000000000000001", "100000000000000000000002"), "");
}

TEST(Values, TypesAndBlanksInStringsCount) {
  for (const char* result : {"'1'", "[1]", "true", "null"}) {
    EXPECT_NE(difference_of("1", result), "");
  }
  EXPECT_NE(difference_of("'a b'", "'a  b'"), "");
  EXPECT_EQ(difference_of("[[1],[2,3]]", "[[1],[2,4]]"), "at [1][1]: expected 3, got 4");
  EXPECT_EQ(difference_of("[1]", "[1,1]"), "expected 1 item, got 2");
}

TEST(Values, AnyOrderKeepsCountsAndInnerOrder) {
  using enum Comparison::Order;
  EXPECT_EQ(difference_of("[[1,2],[10]]", "[[10],[1,2]]", any), "");
  EXPECT_EQ(difference_of("[1,1,2]", "[2,2,1]", any), "in any order, it lacks 1");
  EXPECT_EQ(difference_of("[[1,2],[3]]", "[[3],[2,1]]", any), "inner order");
  EXPECT_EQ(difference_of("[[1,2],[3]]", "[[3],[2,1]]", any_inside), "");
  EXPECT_EQ(difference_of("[[1,2],[2,1]]", "[[1,2],[1,2]]", any),
            "in any order, it has an extra [1,2]");
}

TEST(Values, UnorderedTokensMatchJustAsOrderedOnesDo) {
  const Words tokens{"0", "00", "-0", "1.5", "1.50", "1e5", "10e4", "100000", "100001", "a", "A"};
  for (Comparison comparison : {Comparison{}, Comparison{.case_sensitive = false},
                                Comparison{.relative_tolerance = 1e-3}}) {
    comparison.order = Comparison::Order::any;
    for (const std::string& answer : tokens) {
      for (const std::string& output : tokens) {
        EXPECT_EQ(compare_unordered(answer + " B", "B " + output, comparison).has_value(),
                  compare_files(Capture::of(answer).path(), Capture::of(output).path(), comparison)
                      .has_value())
            << answer << ' ' << output << ' ' << comparison.fingerprint();
      }
    }
  }
}

}  // namespace
}  // namespace judge
