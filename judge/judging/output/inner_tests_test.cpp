#include "judging/output/comparer.hpp"

#include <fmt/core.h>

#include "tests/playground.hpp"

namespace judge {
namespace {

class InnerTests : public Playground {
 protected:
  // What is said of a difference in that line, with the test's lines of input. A / ends a line.
  std::string place(const std::string& input, const std::string& answer, std::size_t line) const {
    write_case("1", replace_all(input, "/", "\n"), replace_all(answer, "/", "\n"));
    Mismatch mismatch{{line, 1}, {line, 1}, ""};
    name_inner_test(mismatch, path("1.in"), path("1.ans"));
    if (mismatch.message.empty()) return "";
    return fmt::format("{}{}-{}", mismatch.message, mismatch.input_lines.first,
                       mismatch.input_lines.last);
  }
};

TEST_F(InnerTests, TheUsualFormsAreSplit) {
  EXPECT_EQ(place("3/1 2/3 4/5 6/", "3/7/11/", 3), "test 3, 4-4");
  EXPECT_EQ(place("3\r/\r/1 2\r/\r/3 4\r/\r/5 6", "3\r/7\r/11", 2), "test 2, 5-5");
  EXPECT_EQ(place("3/3/1 2 3/1/1/2/2 2/", "6/1/4/", 3), "test 3, 6-7");
  EXPECT_EQ(place("3/1/5 5/3/1 2/3 4/5 6/2/7 7/8 8/", "1/2/3/", 2), "test 2, 4-7");
  EXPECT_EQ(place("2/3/1 2/2 3/2/1 2/", "YES/NO/", 2), "test 2, 5-6");
  EXPECT_EQ(place("2/1 3/..#/2 2/../##/", "1/2/", 2), "test 2, 4-6");
  EXPECT_EQ(place("2/2 7 8/3 4 5 6/", "15/15/", 1), "test 1, 2-2");
}

TEST_F(InnerTests, AnAnswerMayHaveSeveralLinesForATest) {
  EXPECT_EQ(place("2/5/6/", "Case #1:/a/b/Case #2: c/", 3), "test 1, 2-2");
  EXPECT_EQ(place("2/5/6/", "2/1 4/3/1 2 3/", 3), "test 2, 3-3");
  EXPECT_EQ(place("2/3/7 8 9/1/1 2/2/7 8/2/1 1/1 2/", "15/7/15/", 2), "test 2, 6-10");
}

TEST_F(InnerTests, NothingIsSaidOfWhatCouldBeSplitOtherwise) {
  EXPECT_EQ(place("3/1 2 3/", "1/2/3/", 2), "");
  EXPECT_EQ(place("2 2/1 2/3 4/", "3/7/", 2), "");
  EXPECT_EQ(place("2/1/7/3/7/8/9/", "7/24/", 2), "");
  EXPECT_EQ(place("2/1/3/", "1/1/2/3/", 2), "");
  EXPECT_EQ(place("2/5/6/", "NO/YES/1/5/", 2), "");
  EXPECT_EQ(place("3/#../.#./..#/", "..#/.#./#../", 2), "");
  EXPECT_EQ(place("2/5/6/", "5/6/", 3), "");
  EXPECT_EQ(place("3/3/3 3 2/2/2 2/1/2/", "-1/2/3 1/3 2/1/1 1/", 2), "");
  EXPECT_EQ(place("", "", 1), "");
}

}  // namespace
}  // namespace judge
