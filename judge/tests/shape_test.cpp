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
