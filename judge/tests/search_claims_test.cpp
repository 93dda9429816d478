#include "tests/playground.hpp"

namespace judge {
namespace {

// The problem is to print the fourth number, and its statement promises that there is one.
class ClaimsEndToEnd : public Playground {
 protected:
  ClaimsEndToEnd() {
    write_case("test/1", "4\n70 20 90 30\n", "30\n");
    write_case("test/2", "5\n10 80 10 60 40\n", "60\n");
    write("brute.sh", "read n; read a b c d rest; echo ${d:-0}");
    write("a.sh", "read n; read a b c d rest; [ -n \"$d\" ] && echo $d");
    write("own", "n in 4..9\na[n] in 1..99\n");
  }

  Outcome stress(const std::string& words) const {
    return judge("stress --seed 1 --runs 30 --reference brute.sh " + words);
  }
  static std::string last_line(const Outcome& outcome) {
    return std::string(split_lines(outcome.out).back());
  }
};

TEST_F(ClaimsEndToEnd, AGuessedInputJoinsTheCasesOnlyWhenTheUserAddsIt) {
  write_script("program", read("a.sh"));
  for (const char* words : {"a.sh --cases test", "a.sh", "program"}) {
    const std::string test = std::string("test ") + words;
    const Outcome outcome = stress(words);
    EXPECT_TRUE(ended(outcome, 1, "only a possible counterexample"));
    EXPECT_TRUE(ended(judge(test), 0, "2 of 2 passed"));
    EXPECT_TRUE(ended(run(last_line(outcome)), 0, "saved as"));
    EXPECT_TRUE(ended(judge(test), 1, "2 of 3 passed"));
    for (const char* added : {"test/3", "a-1", "program-1"}) {
      for (const char* end : {".in", ".ans", ".out"}) fs::remove(path(std::string(added) + end));
    }
  }
  EXPECT_TRUE(ended(judge("test brute.sh --cases ."), 0, "2 of 2 passed"));
}

TEST_F(ClaimsEndToEnd, ASavedShapeIsAGuessUntilItIsEdited) {
  ASSERT_TRUE(ended(judge("shape test --save"), 0));
  EXPECT_TRUE(ended(stress("a.sh"), 1, "only a possible counterexample"));
  write("test/judge.shape", replace_all(read("test/judge.shape"), "2..5", "4..5"));
  EXPECT_THAT(last_line(stress("a.sh")), testing::StartsWith("AC  no failure"));
  write("test/judge.shape", replace_all(read("test/judge.shape"), "4..5", "3..5"));
  EXPECT_TRUE(ended(stress("a.sh"), 1, "saved as a-counterexample-1.in"));
}

TEST_F(ClaimsEndToEnd, AnAllClearSaysHowFarItLooked) {
  write("b.sh", read("brute.sh"));
  const Outcome guessed = stress("b.sh");
  EXPECT_TRUE(ended(guessed, 0, "2 of the 2 known cases"));
  EXPECT_THAT(last_line(guessed),
              testing::MatchesRegex("RAN .* guessed bounds: n in 2..5, a in 10..90"));
  EXPECT_THAT(last_line(stress("b.sh --shape own")),
              testing::MatchesRegex("AC .* n in 4..9, a in 1..99"));
  EXPECT_THAT(last_line(stress("brute.sh --shape own")), testing::StartsWith("RAN"));
  write("check.sh", "cmp -s $2 $3");
  const Outcome checked = stress("brute.sh --shape own --checker check.sh");
  EXPECT_THAT(checked.all(), testing::AllOf(HasSubstr("\nAC"), Not(HasSubstr("own reference"))));
}

TEST_F(ClaimsEndToEnd, TheKnownCasesComeFirst) {
  write("b.sh", "read n; read a b c d rest; echo $((a == 70 && b == 20 && c == 90 ? 0 : d))");
  EXPECT_TRUE(ended(stress("b.sh"), 1, "WA  on the known case 1\n"));
  EXPECT_TRUE(ended(stress("b.sh --shape own"), 1, "WA  on the known case 1\n"));
  write("brute.sh", "true");
  write("b.sh", "true");
  EXPECT_TRUE(ended(stress("b.sh"), 2, "the reference brute.sh gets WA on the case 1"));
  EXPECT_TRUE(ended(stress("b.sh --shape own"), 2, "name a --checker"));
  EXPECT_FALSE(exists(".judge"));
}

TEST_F(ClaimsEndToEnd, TheWorstInputChangesNoLaterVerdict) {
  write("slow.sh", "read n; read a b c d rest; [ $n = 4 ] || [ $n = 5 ] || exit 1; echo $d");
  for (const char* words : {"", "--shape own", "--reference brute.sh"}) {
    EXPECT_TRUE(ended(judge(std::string("worst slow.sh --seed 1 --runs 200 ") + words), 1,
                      "not among the cases"));
    EXPECT_THAT(judge("test a.sh --json -").verdicts(), ElementsAre("1 AC", "2 AC"));
  }
}

TEST_F(ClaimsEndToEnd, TheWorstInputIsRuledOn) {
  write("own", "n in 900..900\na[n] in 1..99\n");
  write("b.sh", "read n; read a b c d rest; [ $n = 900 ] && d=x$(seq 300000 | wc -l); echo $d");
  write("check.sh", "grep -qx '[0-9][0-9]*' $2");
  write("talk.sh", "cat $1; read d; echo $d | grep -qx '[0-9][0-9]*'");
  for (const char* words : {"--reference brute.sh", "--checker check.sh", "--interactor talk.sh"}) {
    const std::string options = std::string(" --shape own --runs 3 --save out ") + words;
    EXPECT_TRUE(ended(judge("worst b.sh" + options), 1, "WA  the worst input found"));
    EXPECT_TRUE(ended(judge("worst a.sh" + options), 0));
  }
  write("talk.sh", "cat $1; read d; echo $d > $2");
  write("check.sh", "cmp -s $2 $3");
  EXPECT_TRUE(ended(
      judge("worst a.sh --shape own --runs 3 --save out --interactor talk.sh --checker check.sh"),
      0, "RAN"));
}

}  // namespace
}  // namespace judge
