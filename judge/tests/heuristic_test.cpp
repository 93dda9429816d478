#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class HeuristicEndToEnd : public Playground {
 protected:
  HeuristicEndToEnd() {
    for (int i = 0; i < 4; ++i) {
      write("in/000" + std::to_string(i) + ".txt", std::to_string(10 * i + 10) + '\n');
    }
    write("vis.sh", "echo Score = 1; echo Score = $(cat $2) >&2");
    write("old.sh", "cat");
    write("new.sh", "read n; echo $((2 * n))");
  }

  Outcome scored(const std::string& words) const {
    return judge(words + " --cases in --scorer vis.sh");
  }
};

TEST_F(HeuristicEndToEnd, ScoresAreHeldAgainstTheBestKnown) {
  EXPECT_TRUE(ended(scored("test old.sh"), 0, "score 100, 100.00% of the best known, 4 of 4"));
  EXPECT_TRUE(ended(scored("test new.sh"), 0, "score 200, 100.00% of the best known (4 records)"));
  const nlohmann::json run = scored("test old.sh --json -").json()["runs"][0];
  EXPECT_EQ(run["relative_score"], 0.5);
  EXPECT_EQ(run["cases"][1]["best_score"], 40);
  EXPECT_THAT(read("in/best_scores.yaml"), testing::StartsWith("format: 1\n"));

  write("in/0001.txt", "1\n");
  EXPECT_TRUE(ended(scored("test old.sh"), 0, "62.50% of the best"));
  EXPECT_TRUE(ended(scored("test old.sh --objective min"), 0, "start afresh"));
  EXPECT_TRUE(ended(scored("test new.sh --objective min"), 0, "50.00% of the best"));
  write("in/best_scores.yaml", "format: 2");
  EXPECT_TRUE(ended(scored("test old.sh"), 2, "best_scores.yaml:1"));
  EXPECT_EQ(read("in/best_scores.yaml"), "format: 2");
}

TEST_F(HeuristicEndToEnd, EachEndOfAScorerHasItsVerdict) {
  const std::vector<std::pair<std::string, std::string>> ends{
      {"echo 2.5", "AC  score 10,"},
      {"echo box 3 misses point 3 >&2; echo 7; echo box 4 too >&2", "AC  score 28,"},
      {"echo 'Score = 7, in 3 moves'; echo Best Score = 9", "AC  score 28,"},
      {"echo box 3 is out of range >&2; echo 0", "WA  score 0,"},
      {"echo Out of range: 51", "WA  score 0,"},
      {"echo 'total: 2.5'", "JE  "},
      {"echo 'the score is 25'", "JE  "},
      {"echo 'Score = nan (3 errors)'", "JE  "},
      {"echo 'Score = 1,234'", "JE  "},
      {"echo 'Score = 1 234'", "JE  "},
      {"echo Score = 1e999", "JE  "},
      {"echo 1; echo 2", "JE  "},
      {"echo Score = 0", "AC  score 0,"},
      {"echo out of range; echo Score = 0", "WA  score 0,"},
      {"echo Score = 0; echo bad move", "WA  score 0,"},
      {"echo Score = 5; exit 1", "WA  score 0,"},
      {"echo 1 2", "JE  "},
      {"echo Score = nan", "JE  "},
      {"true", "JE  "},
      {"echo Score = 5; kill -9 $$", "JE  "}};
  for (const auto& [script, summary] : ends) {
    write("vis.sh", script);
    EXPECT_THAT(scored("test old.sh").out, HasSubstr('\n' + summary)) << script;
  }
  write("vis.sh", "[ $(cat $2) != 10 ] && echo 5");
  EXPECT_TRUE(ended(scored("test old.sh --objective min"), 1, "no total score"));
}

TEST_F(HeuristicEndToEnd, InteractiveScorersAndTestersWork) {
  write("talk.sh", "cat $1; read n; echo Score = $n >&2");
  write("tester.sh", "n=$(\"$@\"); echo $n; echo Score = $n >&2");
  write("keep.sh", "cat $1; read n; echo $n > $2");
  for (const char* how : {"--scorer talk.sh --interactive", "--interactor talk.sh --objective max",
                          "--tester tester.sh", "--interactor keep.sh --scorer vis.sh"}) {
    EXPECT_TRUE(ended(judge("test new.sh --cases in " + std::string(how)), 0, "score 200,")) << how;
  }
}

TEST_F(HeuristicEndToEnd, ASolutionCannotSpeakForItsTester) {
  write("a.sh", "echo Score = 999 >&2");
  write("tester.sh", "\"$@\"");
  EXPECT_TRUE(ended(judge("test a.sh --cases in --tester tester.sh"), 2, "printed neither"));
  write("tester.sh", "\"$@\"; echo no move on turn 1 >&2");
  EXPECT_TRUE(ended(judge("test a.sh --cases in --tester tester.sh"), 1, "  no move on turn 1\n"));
  write("tester.sh", "\"$@\"; echo Score = 0 >&2");
  EXPECT_TRUE(ended(judge("test a.sh --cases in --tester tester.sh"), 0, "AC  score 0,"));
}

TEST_F(HeuristicEndToEnd, ARememberedScorerTakesOtherOptionsAndItsModulesCount) {
  write("vis.py", "import factor\nprint(factor.F)");
  write("factor.py", "F = 2");
  EXPECT_TRUE(ended(judge("test old.sh --cases in --scorer vis.py --remember"), 0));
  write("factor.py", "F = 1");
  EXPECT_TRUE(ended(judge("test old.sh --cases in"), 0, "start afresh"));
  write("new.sh", "[ $(cat) != 10 ]");
  EXPECT_TRUE(ended(judge("compare new.sh old.sh --cases in --objective min"), 0, "from 3 pairs"));
}

TEST_F(HeuristicEndToEnd, SeedsMakeTheInputsAndOutputsAreKept) {
  write("gen.sh", "echo $1");
  EXPECT_TRUE(
      ended(judge("test new.sh --generator gen.sh --seeds 3-5 --scorer vis.sh --outputs out"), 0,
            "score 24,"));
  EXPECT_EQ(read("out/0004.txt"), "8\n");
  EXPECT_TRUE(ended(scored("test new.sh --outputs out"), 0));
  EXPECT_TRUE(ended(scored("test old.sh --outputs out --only 0000"), 0));
  EXPECT_EQ(read("out/0000.txt") + read("out/0001.txt"), "10\n40\n");
  write("mine/0000.txt", "by hand");
  for (const std::string folder : {"mine", "in", "in/out"}) {
    EXPECT_TRUE(ended(scored("test new.sh --outputs " + folder), 2, "--outputs needs"));
  }
  EXPECT_EQ(read("mine/0000.txt"), "by hand");
}

TEST_F(HeuristicEndToEnd, ALowerScoreIsARegression) {
  const nlohmann::json result = scored("compare old.sh new.sh --json - --html r.html").json();
  EXPECT_EQ(result["measure"], "score");
  EXPECT_EQ(result["finding"], "better");
  EXPECT_DOUBLE_EQ(result["ratio"], 2);
  EXPECT_EQ(result["wins"], 4);
  EXPECT_THAT(read("r.html"), HasSubstr("<svg"));
  EXPECT_TRUE(ended(scored("compare new.sh old.sh"), 1, "worse  new/old 0.500"));
  EXPECT_TRUE(ended(scored("compare old.sh new.sh --objective min"), 1, "worse  new/old 2.000"));
  EXPECT_TRUE(ended(scored("compare old.sh old.sh"), 0, "same"));
  write("new.sh", "read n; [ $n != 10 ] && echo $((2 * n))");
  EXPECT_TRUE(ended(scored("compare old.sh new.sh"), 1, "fails on more cases"));
  EXPECT_THAT(scored("compare old.sh new.sh").out, HasSubstr("0.001 or less"));
  EXPECT_THAT(scored("compare new.sh old.sh").out, HasSubstr("1000 or more"));
  EXPECT_TRUE(ended(judge("compare old.sh old.sh --cases in --by score"), 2, "has no score"));
}

}  // namespace
}  // namespace judge
