#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// The problem is to count the inversions of a permutation. `bad` misses those of neighbours past
// the second place.
class ShapeEndToEnd : public Playground {
 protected:
  ShapeEndToEnd() {
    write_case("test/1", "4\n1 2 3 4\n", "0\n");
    write_case("test/2", "5\n5 1 2 3 4\n", "4\n");
    write_case("test/3", "6\n2 1 3 4 5 6\n", "1\n");
    write_counter("brute", "");
    write_counter("bad", " && (i < 2 || j > i + 1)");
  }

  void write_counter(const std::string& name, const std::string& bug) {
    write_script(
        name,
        "exec awk 'NR == 2 { for (i = 1; i < NF; ++i) for (j = i + 1; j <= NF; ++j) c += $i > $j" +
            bug + " } END { print c + 0 }'");
  }
};

TEST_F(ShapeEndToEnd, StressNeedsNoGeneratorAndShrinksInsideTheShape) {
  const Outcome outcome = judge("stress bad --reference brute --seed 1 --runs 500 --save out");
  EXPECT_TRUE(ended(outcome, 1, "learned from 3 cases; the statement may say otherwise"));
  EXPECT_THAT(outcome.all(), HasSubstr("permutation"));
  EXPECT_THAT(read("out/counterexample-1.in"),
              testing::AnyOf("3\n1 3 2\n", "3\n2 3 1\n", "3\n3 2 1\n"));
  EXPECT_TRUE(ended(judge("stress brute --reference brute --seed 1 --runs 30"), 0, "permutation"));
}

TEST_F(ShapeEndToEnd, ASavedShapeIsEditedAndThenApplies) {
  const Outcome printed = judge("shape bad --save");
  ASSERT_TRUE(ended(printed, 0, "saved as"));
  const std::string file = "test/judge.shape";
  EXPECT_EQ(read(file), printed.out);
  write(file, "n in 300..300\np[n] in 1..n permutation\n");
  EXPECT_EQ(split_words(judge("shape bad --invent 1").out).size(), 301U);
  EXPECT_TRUE(ended(judge("shape bad"), 0, "these cases do not have this shape: 1, 2, 3"));
  EXPECT_TRUE(ended(judge("shape bad --save"), 2, "is there already"));
  write("other", "n in 1..2\np[n] in 1..n permutation\n");
  EXPECT_TRUE(ended(judge("stress bad --reference brute --seed 1 --runs 30 --shape other"), 0,
                    "from other"));
  write("other", "n in 1..2\np[m] in 1..n\n");
  EXPECT_TRUE(ended(judge("stress bad --reference brute --shape other"), 2, "other:2:3: "));
  EXPECT_TRUE(ended(judge("shape bad --shape missing"), 2, "missing"));
}

TEST_F(ShapeEndToEnd, CheckNamesTheLineAndTheRule) {
  EXPECT_TRUE(ended(judge("shape bad --check test/1.in"), 0));
  write("big", "7\n1 2 3 4 5 6 7\n");
  EXPECT_TRUE(ended(judge("shape bad --check big"), 1, "big:1: n is 7; the guess is at most 6\n"));
  ASSERT_TRUE(ended(judge("shape bad --save"), 0));
  EXPECT_TRUE(ended(judge("shape bad --check big"), 1, "the guess is"));
  write("own", "n in 1..9\np[n] in -n..min(n, 6)\n");
  const Outcome outcome = judge("shape bad --shape own --check big");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "big:2: p is 7; the shape says at most min(n, 6), which is 6\n");
  EXPECT_TRUE(ended(judge("shape bad --check missing"), 2, "missing"));
}

TEST_F(ShapeEndToEnd, TheSearchesKeepToASumOverTheTests) {
  write("own", "t in 1..9\nt tests:\n  n in 1..50\nsum of n at most 50\n");
  write_script("total", "read t; s=0; while read n; do s=$((s + n)); done; [ $s -le 50 ]");
  write_case("sums/1", "1\n5\n", "");
  for (const std::string command : {"stress", "worst --save out"}) {
    EXPECT_TRUE(ended(judge(command + " total --cases sums --shape own --seed 1 --runs 120"), 0));
  }
}

TEST_F(ShapeEndToEnd, AGeneratorsInputsAreLearnedFromToo) {
  write_script("gen", "echo $2; seq -s ' ' $2");
  EXPECT_TRUE(ended(judge("shape bad --generator gen"), 0, "n in 1..100\n"));
}

TEST_F(ShapeEndToEnd, AValidatorHasTheLastWord) {
  write_script("valid", "read n; [ $n -lt 3 ]");
  EXPECT_TRUE(ended(judge("stress bad --reference brute --validator valid --seed 1 --runs 100"), 0,
                    "the validator rejected"));
  write_script("valid", "exit 1");
  EXPECT_TRUE(ended(judge("stress bad --reference brute --validator valid --seed 1 --runs 20"), 2,
                    "validator"));
}

TEST_F(ShapeEndToEnd, CasesThatFitNoShapeAreAnError) {
  write_case("test/4", "", "0\n");
  for (const std::string command : {"shape", "stress", "worst"}) {
    EXPECT_TRUE(ended(judge(command + " bad"), 2, "fit no shape"));
  }
}

TEST_F(ShapeEndToEnd, AFirstLineOfOneMayCountTests) {
  write_case("single/1", "1\n3\n5 9 2\n", "0\n");
  EXPECT_TRUE(ended(judge("shape single"), 0, "if it counts tests"));
}

}  // namespace
}  // namespace judge
