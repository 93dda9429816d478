// `judge verify` on a whole contest, and on a part of one problem.

#include "tests/greatest_playground.hpp"

namespace judge {
namespace {

using VerifyScopeEndToEnd = GreatestPlayground;

TEST_F(VerifyScopeEndToEnd, AContestEndsWithALineForEachProblem) {
  fs::create_directories(path("contest/notes"));
  for (const char* name : {"contest/a", "contest/b"}) {
    fs::copy(path("p"), path(name), fs::copy_options::recursive);
  }
  write("contest/b/data/secret/1.ans", "0\n");
  const Outcome outcome = judge("verify contest");
  EXPECT_TRUE(ended(outcome, 1, "not taken for problems of contest: notes"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex(
                               "\nOK +a +submissions: 1 as.*\nFAILED +b +[^\n]*1 missed[^\n]*\n$"));
}

TEST_F(VerifyScopeEndToEnd, AContestsZipsCountUnlessTheyAreExportsOfItsFolders) {
  write_validator();
  fs::create_directories(path("contest"));
  fs::copy(path("p"), path("contest/a"), fs::copy_options::recursive);
  ASSERT_TRUE(ended(judge("export p --to domjudge --output contest/a.zip"), 0));
  fs::copy(path("contest/a.zip"), path("contest/b.zip"));
  const Outcome outcome = judge("verify contest --json -");
  EXPECT_TRUE(ended(outcome, 0, "not taken for problems of contest: a.zip"));
  EXPECT_THAT(mapped(outcome.json()["problems"], [](const auto& each) { return each["problem"]; }),
              ElementsAre("a", "b"));
}

TEST_F(VerifyScopeEndToEnd, VerifyCanBeLimitedToGroupsAndSubmissions) {
  write_two_subtasks();
  write("p/submissions/wrong_answer/seven.sh", "echo 7");
  write("p/submissions/accepted/broken.sh", "echo 0");
  const nlohmann::json part = verified("--only g2 --submissions wrong_answer --submissions a.c");
  EXPECT_EQ(part["status"], "partial");
  EXPECT_EQ(part["checks"].size(), 2);
  EXPECT_TRUE(ended(judge("verify p --only g2"), 1, "broken.sh  WA on secret/g2/1"));
  EXPECT_TRUE(ended(judge("verify p --only g9"), 2, "no group or case of p matches 'g9'"));
  EXPECT_TRUE(ended(judge("verify p --submissions b.c"), 2, "no submission matches 'b.c'"));
}

}  // namespace
}  // namespace judge
