#include <set>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class TestCommandEndToEnd : public Playground {
 protected:
  TestCommandEndToEnd() { write_script("echo", "cat"); }

  void write_numbered_cases(int count) {
    for (int i = 1; i <= count; ++i) write_case("test/" + std::to_string(i), "x\n", "x\n");
  }
};

TEST_F(TestCommandEndToEnd, AWrongAnswerShowsItsFirstDifferenceAndHowToRerunIt) {
  write_case("test/good", "1\n", "1\n");
  write_case("test/it's [bad]", "AA.#\nA..#\n", "AA.#\nAB.#\n");
  const Outcome outcome = judge("test echo -t 3");
  EXPECT_TRUE(ended(outcome, 1,
                    "line 2, column 2: expected B, got .\n"
                    "      input   expected   got\n"
                    "      AA.#    AA.#       AA.#\n"
                    "      A..#    AB.#       A..#\n"
                    "                          ^\n"
                    "WA  1 of 2 passed"));
  const std::string again = outcome.out.substr(outcome.out.find("again: ") + 7);
  EXPECT_THAT(again, HasSubstr("-t 3"));
  EXPECT_TRUE(ended(run(again), 1, "0 of 1 passed"));
}

TEST_F(TestCommandEndToEnd, JsonHasTheFixedFields) {
  write_case("test/a/1", "1\n", "1\n");
  const nlohmann::json report = judge("test echo --json -").json();
  EXPECT_EQ(report["format"], 1);
  const nlohmann::json& first = report["runs"][0];
  EXPECT_EQ(first["problem"], "test");
  EXPECT_EQ(first["solution"], "echo");
  EXPECT_EQ(first["verdict"], "AC");
  EXPECT_EQ(first["cases"][0]["name"], "a/1");
  EXPECT_EQ(first["cases"][0]["message"], "");
  for (const char* field : {"cpu_ms", "wall_ms", "memory_kib"}) {
    EXPECT_GT(first["cases"][0][field], 0);
  }
}

TEST_F(TestCommandEndToEnd, ColourAndProgressAreOnlyForTerminals) {
  write_numbered_cases(3);
  EXPECT_THAT(judge("test echo").all(),
              testing::AllOf(Not(HasSubstr("\033")), Not(HasSubstr("\r"))));
  const Outcome shown = on_terminal(judge_program() + " test echo");
  EXPECT_TRUE(ended(shown, 0, "\033[32mAC"));
  EXPECT_TRUE(ended(shown, 0, "\r1 of 3"));
  environment["NO_COLOR"] = "1";
  EXPECT_THAT(on_terminal(judge_program() + " test echo").out, Not(HasSubstr("\033[32m")));
}

TEST_F(TestCommandEndToEnd, ACaseWithoutAnAnswerRanAndShowsItsOutput) {
  write("test/3.in", "hello\n");
  const Outcome outcome = judge("test echo --json -");
  EXPECT_TRUE(ended(outcome, 0, "hello   hello"));
  EXPECT_THAT(outcome.verdicts(), ElementsAre("3 RAN"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("AC")));
}

TEST_F(TestCommandEndToEnd, FindingNoCaseSaysWhereItLooked) {
  fs::create_directory(path("empty"));
  EXPECT_TRUE(ended(judge("test echo --cases empty"), 2, path("empty")));
  EXPECT_TRUE(ended(judge("test echo"), 2, path("tests")));
  write_numbered_cases(1);
  EXPECT_TRUE(ended(judge("test echo --only nothing"), 2, "no case matches"));
}

TEST_F(TestCommandEndToEnd, CasesBesideTheSourceShareItsStem) {
  for (const char* name : {"echo", "echo2", "echo-big", "echoes", "other"}) {
    write_case(name, "", "");
  }
  EXPECT_THAT(judge("test echo --json -").verdicts(),
              ElementsAre("echo AC", "echo-big AC", "echo2 AC"));
}

TEST_F(TestCommandEndToEnd, ShardsCoverEachCaseOnceInAStableOrder) {
  write_numbered_cases(12);
  const Words all = judge("test echo -j 8 --json -").verdicts();
  for (std::size_t i = 0; i < 12; ++i) EXPECT_EQ(all.at(i), std::to_string(i + 1) + " AC");
  for (const int count : {5, 13}) {
    Words seen;
    for (int k = 1; k <= count; ++k) {
      const Outcome shard =
          judge("test echo --json - --shard " + std::to_string(k) + '/' + std::to_string(count));
      EXPECT_EQ(shard.status, 0);
      for (const std::string& verdict : shard.verdicts()) seen.push_back(verdict);
    }
    EXPECT_THAT(seen, testing::UnorderedElementsAreArray(all));
  }
}

TEST_F(TestCommandEndToEnd, OnlyTakesNamesGlobsAndFolders) {
  for (const char* name : {"test/1", "test/a/1", "test/a/2", "test/b/3"}) write_case(name, "", "");
  EXPECT_THAT(judge("test echo --json - --only 1").verdicts(), ElementsAre("1 AC"));
  EXPECT_THAT(judge("test echo --json - --only a").verdicts(), ElementsAre("a/1 AC", "a/2 AC"));
  EXPECT_THAT(judge("test --only */[2-3] echo --json -").verdicts(),
              ElementsAre("a/2 AC", "b/3 AC"));
  EXPECT_THAT(judge("test echo --json - --only 3 --only 1").verdicts(),
              ElementsAre("1 AC", "b/3 AC"));
}

TEST_F(TestCommandEndToEnd, FailFastStopsAtTheFirstFailureInOrder) {
  write_numbered_cases(30);
  write("test/2.ans", "y\n");
  write("test/3.ans", "y\n");
  EXPECT_THAT(judge("test echo -j 4 --fail-fast --json -").verdicts(), ElementsAre("1 AC", "2 WA"));
}

TEST_F(TestCommandEndToEnd, AnyBytesAreSafeInEveryReport) {
  using std::string_literals::operator""s;
  write_case("test/<a>&\"\033\xFF $(x)", "\033[2J\0\xFF]]>\xEF\xBF\xBE\n"s, "plain\n");
  write("test/open.in", "");
  const Outcome outcome = judge("test echo --json r.json --junit r.xml");
  EXPECT_TRUE(ended(outcome, 1, "\\x1B[2J\\x00\\xFF"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("\033")));
  EXPECT_TRUE(nlohmann::json::accept(read("r.json")));
  EXPECT_EQ(trim(run("xmllint --xpath 'concat(//testsuite/@tests, count(//failure), "
                     "count(//skipped))' r.xml")
                     .out),
            "211");
}

TEST_F(TestCommandEndToEnd, FilesAsPeopleSaveThemGiveTheSameResult) {
  write_script("sum", "read a; read b; echo $((a + b))");
  write_case("test/crlf", "1\r\n2\r\n", "3\r\n");
  write_case("test/bom", "\357\273\2771\n2\n", "\357\273\2773\n");
  write_case("test/blanks", "1 \n2", "\n 3 \n\n");
  EXPECT_TRUE(ended(judge("test sum"), 0, "3 of 3"));
  write_case("test/wide", "1\n2\n", {"\377\3763\0\n\0", 6});
  EXPECT_TRUE(ended(judge("test sum"), 2, "wide.ans is saved as UTF-16"));
}

TEST_F(TestCommandEndToEnd, ComparisonOptionsApply) {
  write_case("test/1", "0.3333334\r\n", "0.3333333\n");
  EXPECT_TRUE(ended(judge("test echo"), 1));
  EXPECT_TRUE(ended(judge("test echo --tolerance 1e-6"), 0));
  write_case("test/1", "1\r\n", "1\n");
  EXPECT_TRUE(ended(judge("test echo --compare lines"), 0));
  EXPECT_TRUE(ended(judge("test echo --compare exact"), 1, "got a carriage return (CR)"));
  EXPECT_TRUE(ended(judge("test echo --compare exact"), 1, "1\\r"));
}

TEST_F(TestCommandEndToEnd, WrongUsageIsExitTwoWithTheCause) {
  write_numbered_cases(1);
  for (const char* typed : {"1e6", "6", "-1e6", "1000000"}) {
    EXPECT_TRUE(
        ended(judge(std::string("test echo --tolerance ") + typed), 2, "did you mean 1e-6?"));
  }
  for (const char* option : {"-t 0", "-t nan", "-t 2s", "-m -5", "-j 0", "--shard 3/2", "--shard 1",
                             "--compare x", "--nonsense", "--tolerance x"}) {
    EXPECT_TRUE(ended(judge(std::string("test echo ") + option), 2, split_words(option)[0]));
  }
  EXPECT_TRUE(ended(judge("test missing.cpp"), 2, "missing.cpp"));
  EXPECT_TRUE(ended(judge("test"), 2, "solutions/ and cases/"));
  EXPECT_TRUE(ended(judge(""), 2, "Usage"));
}

TEST_F(TestCommandEndToEnd, AReportNeverReplacesAUsersFile) {
  write_numbered_cases(1);
  EXPECT_TRUE(ended(judge("test echo --json echo"), 2, "would overwrite"));
  for (int again = 0; again < 2; ++again) {
    EXPECT_TRUE(ended(judge("test echo --json out/report"), 0));
  }
  EXPECT_TRUE(ended(judge("test echo --json - --junit -"), 2, "two reports"));
}

TEST_F(TestCommandEndToEnd, EveryCommandHasHelpWithExamples) {
  EXPECT_TRUE(ended(judge("--version"), 0, "judge 3."));
  for (const char* command : {"test", "gen", "verify", "stress", "compare", "new", "listen", "add",
                              "bundle", "submit", "doctor"}) {
    EXPECT_TRUE(ended(judge(std::string(command) + " --help"), 0,
                      std::string("Examples:\n  judge ") + command));
  }
}

}  // namespace
}  // namespace judge
