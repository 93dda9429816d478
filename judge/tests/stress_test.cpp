#include <csignal>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// The problem is the sum of an array.
class StressEndToEnd : public Playground {
 protected:
  StressEndToEnd() {
    write_script("gen",
                 "echo $2; awk -v s=$1 -v n=$2 'BEGIN { srand(s); for (i = 1; i <= n; ++i) printf "
                 "\"%d%s\", 1 + rand() * 1000, i < n ? \" \" : \"\\n\" }'");
    write_solution("sum", "");
  }

  void write_solution(const std::string& name, const std::string& bug) {
    write_script(name, "read n; read values; s=0; for v in $values; do " + bug +
                           "\ns=$((s + v)); done; echo $s");
  }

  Outcome stress(const std::string& options) {
    return judge("stress bad --generator gen --reference sum --seed 1 " + options);
  }

  const std::string drops_large = "[ $n -gt 2 ] && [ $v -gt 900 ] && continue";
};

TEST_F(StressEndToEnd, ARightSolutionSurvives) {
  write_solution("bad", "");
  const Outcome outcome = stress("--runs 50");
  EXPECT_TRUE(ended(outcome, 0, "no failure after 50 runs"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("repeating")));
  EXPECT_TRUE(ended(stress("--seconds 0.1"), 0, "no failure"));
  EXPECT_FALSE(exists("bad-counterexample-1.in"));
}

TEST_F(StressEndToEnd, SizesClimbFromOneToAHundred) {
  write_script("gen", "echo $1 $2 >> " + path("log").string() + "; echo 1; echo $1");
  write_solution("bad", "");
  ASSERT_TRUE(ended(stress("--runs 5 -j 1"), 0));
  EXPECT_EQ(read("log"), "1 1\n2 7\n3 25\n4 56\n5 100\n");
}

TEST_F(StressEndToEnd, TheCounterexampleBecomesACaseAndReplacesNone) {
  write_solution("bad", drops_large);
  write_case("test/counterexample-1", "1\n1\n", "1\n");
  EXPECT_TRUE(ended(stress(""), 1, "may break the problem's constraints"));
  EXPECT_EQ(read("test/counterexample-1.in"), "1\n1\n");
  EXPECT_THAT(read("test/counterexample-2.in"), testing::MatchesRegex("3\n(1 )*(9..|1000)( 1)*\n"));
  EXPECT_THAT(judge("test bad --json -").verdicts(),
              ElementsAre("counterexample-1 AC", "counterexample-2 WA", "original-1 WA"));
  EXPECT_TRUE(ended(judge("test sum"), 0));
  EXPECT_TRUE(ended(stress(""), 1, "already saved"));
}

TEST_F(StressEndToEnd, ASeedGivesTheSameResultWithAnyNumberOfJobs) {
  write_solution("bad", "[ $n -gt 6 ] && [ $((v % 50)) = 0 ] && continue");
  for (const std::string jobs : {"1", "2", "7"}) {
    ASSERT_TRUE(ended(
        stress(join({"--seconds 200 --shrink-seconds 100 -j", jobs, "--save", jobs}, " ")), 1));
    for (const char* file : {"/original-1.in", "/counterexample-1.in"}) {
      EXPECT_EQ(read(jobs + file), read(std::string("1") + file));
    }
  }
}

TEST_F(StressEndToEnd, ShrinkingKeepsTheInputValidAndTheFailureAlike) {
  write_script("valid", "read n; [ $n -ge 2 ] && exit 42; exit 1");
  write_script("gen", "echo 9; echo 5 5 5 5 777 5 5 5 5");
  write_solution("bad", "[ $v = 777 ] && exit 3; [ $n -lt 9 ] && [ $v -lt 5 ] && exit 4");
  EXPECT_TRUE(ended(stress("--validator valid --save out"), 1, "exit status 3"));
  EXPECT_THAT(read("out/counterexample-1.in"), testing::MatchesRegex("2\n777 [01]\n|2\n5 777\n"));
  EXPECT_FALSE(exists("out/original-1.in"));
}

TEST_F(StressEndToEnd, TimeOutsAndCheckersCountToo) {
  write_solution("bad", "[ $n -ge 2 ] && timeout 20 sh -c 'while :; do :; done'");
  EXPECT_TRUE(ended(stress("-t 0.1 --shrink-seconds 0"), 1, "TLE  on `gen"));
  fs::remove(path("bad-counterexample-1.in"));
  write_script("bad", "echo anything");
  write_script("check", "grep -q anything $2");
  EXPECT_TRUE(ended(stress("--checker check --runs 5"), 0));
}

TEST_F(StressEndToEnd, AHelperThatFailsIsExitTwoWithItsInputKept) {
  write_solution("bad", "exit 1");
  write_script("gen", "echo 1; echo 42");
  write_script("valid", "exit 1");
  EXPECT_TRUE(ended(stress("--validator valid"), 2, "the generator made an invalid input"));
  write_solution("sum", "exit 5");
  EXPECT_TRUE(ended(stress(""), 2, "the reference sum failed: exit status 5"));
  EXPECT_EQ(read("stress-2.txt"), "1\n42\n");
  write_script("gen", "echo half; exit 6");
  EXPECT_TRUE(ended(stress(""), 2, "on `gen 1 1`, the generator gen failed"));
  EXPECT_EQ(read("stress-3.txt"), "half\n");
  EXPECT_TRUE(ended(judge("stress bad"), 2, "--generator"));
}

TEST_F(StressEndToEnd, AGeneratorThatRepeatsItselfIsNoted) {
  write_solution("bad", "");
  write_script("gen", "echo 1; echo $(($1 % 2))");
  const Outcome outcome = stress("--runs 20");
  EXPECT_TRUE(ended(outcome, 0, "keeps repeating itself: only 2 of its first 20"));
  EXPECT_TRUE(ended(outcome, 0, "RAN  no failure"));
}

TEST_F(StressEndToEnd, CtrlCKeepsTheBestSoFar) {
  write_script("gen", "echo 8; echo 1 2 3 4 5 6 7 8");
  write_solution("bad", "[ $n -gt 2 ] && s=0; [ $n = 3 ] && touch " + path("waiting").string() +
                            " && sleep 50");
  Child shrinking =
      start_judge("stress bad --generator gen --reference sum -t 30 -j 1 --shrink-seconds 100");
  ASSERT_TRUE(eventually([&] { return exists("waiting"); }));
  EXPECT_TRUE(ended(shrinking.end_with(SIGINT), 130, "until it was interrupted"));
  EXPECT_TRUE(read("bad-counterexample-1.in").starts_with("4\n"));
}

TEST_F(StressEndToEnd, ACaseThatAlreadyFailsCanBeShrunk) {
  write_solution("bad", drops_large);
  write("test/big.in", "\357\273\2776\r\n1 2 950 4 1 6 \r\n");
  write("test/big.out", "964\n");
  EXPECT_TRUE(
      ended(judge("test bad --shrink --reference sum"), 1, "only a possible counterexample"));
  EXPECT_EQ(read(".judge/found/counterexample-1.ans"), "952\n");
  EXPECT_TRUE(ended(judge("test bad --shrink --reference sum --generator gen"), 1,
                    "saved as test/counterexample-1.in"));
  write("test/big.out", "0\n");
  EXPECT_TRUE(ended(judge("test sum --shrink --reference sum"), 2, "is its answer file right?"));
}

class SlowShrinking : public Playground {
 protected:
  // With no flags but the seed. Header numbers are not counted.
  void expect_small_counterexamples(const std::string& package, std::size_t most_bytes) {
    for (const fs::path& wrong : list_folder(path(package + "/submissions/wrong_answer"))) {
      if (wrong.stem() == "score_32_bits") continue;
      fs::remove_all(path(package + "/data/secret/saved"));
      ASSERT_TRUE(ended(judge("stress " + shell_quote(wrong.string()) +
                              " --seed 1 --runs 100000 --shrink-seconds 200"),
                        1));
      EXPECT_LE(read(package + "/data/secret/saved/counterexample-1.in").size(), most_bytes)
          << wrong;
      EXPECT_TRUE(ended(judge("test " + shell_quote(wrong.string()) + " --cases " + package +
                              "/data/secret/saved --compare tokens"),
                        1, "WA"));
    }
  }
};

TEST_F(SlowShrinking, EveryWrongSolutionOfTheKit) {
  copy_kit();
  expect_small_counterexamples("cases/rigidrubble", 24);
  expect_small_counterexamples("cases/matrixgame", 28);
}

TEST_F(SlowShrinking, AnArrayAGraphAndAString) {
  fs::copy(source_folder() / "judge/tests/fixtures/shapes", path(), fs::copy_options::recursive);
  expect_small_counterexamples("array", 12);
  expect_small_counterexamples("graph", 16);
  expect_small_counterexamples("string", 10);
}

TEST_F(StressEndToEnd, ABrokenCheckerComesBeforeACompileError) {
  write("bad.c", "not C");
  EXPECT_TRUE(ended(judge("stress bad.c --generator gen --reference sum --checker none.c"), 2,
                    "there is no file none.c"));
}

}  // namespace
}  // namespace judge
