#include "tests/playground.hpp"

namespace judge {
namespace {

class SilenceEndToEnd : public Playground {
 protected:
  SilenceEndToEnd() { environment["PATH"] = "/usr/bin:/bin"; }
  void write_package() const {
    write("p/problem.yaml", "limits: {time_limit: 5}");
    write_case("p/data/secret/1", "", "1\n");
    write_script("p/submissions/accepted/right", "echo 1");
  }
};

TEST_F(SilenceEndToEnd, AFolderOfSeveralProgramsIsRefused) {
  write_case("tests/1", "", "1\n");
  for (const auto& [right, wrong] :
       {std::pair{"a.py", "b.py"}, {"ann/main.py", "bob/main.py"}, {"a.py", "b.js"}}) {
    fs::remove_all(path("class"));
    write(std::string("class/") + right, "import sys; a = b = 1; print(a)");
    write(std::string("class/") + wrong, "print(2)");
    const Outcome outcome = judge("test class --cases tests");
    EXPECT_TRUE(ended(outcome, 2, right));
    EXPECT_TRUE(ended(outcome, 2, wrong));
  }
  fs::remove(path("class/b.js"));
  write("class/b.docx", "print(2)");
  EXPECT_TRUE(ended(judge("test class --cases tests"), 0, "these are not built: b.docx"));
  write("one/z.py", "from lib import value\nprint(value)");
  write("one/lib.py", "value = 1");
  EXPECT_EQ(judge("test one --cases tests").err, "");
  write("one/main.py", "print(1)");
  EXPECT_TRUE(
      ended(judge("test one --cases tests"), 0, "starts from one/main.py, and not from one/z.py"));
}

TEST_F(SilenceEndToEnd, ACounterexampleIsItsOwnSourcesAndHidesNothing) {
  write("a.py", "print(2)");
  write("a2.py", "print(3)");
  write("b.py", "print(5)");
  write_case("b", "", "6\n");
  write_script("gen", "echo 1");
  for (const std::string source : {"a.py", "a2.py"}) {
    ASSERT_TRUE(ended(judge("stress " + source + " --generator gen --reference gen"), 1));
  }
  EXPECT_THAT(judge("test a.py --json -").verdicts(), ElementsAre("a-counterexample-1 WA"));
  EXPECT_THAT(judge("test b.py --json -").verdicts(), ElementsAre("b WA"));
  write_case("test/b", "", "5\n");
  write_case("tests/2", "", "5\n");
  write_case("7", "", "");
  write_case("Samples/1", "", "");
  const Outcome outcome = judge("test b.py --json -");
  EXPECT_THAT(outcome.verdicts(), ElementsAre("b AC", "tests/2 AC", "../b WA"));
  EXPECT_TRUE(ended(outcome, 1, "7.in"));
  EXPECT_TRUE(ended(outcome, 1, "Samples/"));
  write("c.py", "print(5)");
  write("brute.sh", "read n; echo ${n:-5}");
  EXPECT_TRUE(ended(judge("stress c.py --generator gen --reference brute.sh"), 1,
                    "saved as c-counterexample-1.in"));
}

TEST_F(SilenceEndToEnd, TheUsersFilesTakeThePlaceOfUntouchedStubs) {
  ASSERT_TRUE(ended(judge("new p"), 0));
  write("cases/p/generators/gen.py", "print(7)");
  write("cases/p/generators/recipe.txt", "a gen 1 1");
  write("cases/p/submissions/accepted/reference.py", "print(int(input()) + 1)");
  write("solutions/p.py", "print(8)");
  EXPECT_TRUE(ended(judge("test p"), 0, "solutions/p.py"));
  EXPECT_TRUE(ended(judge("stress p --runs 2"), 0));
  EXPECT_TRUE(ended(judge("verify"), 0, "2 as expected"));
  write("cases/p/submissions/accepted/reference.cpp", "int main() {}");
  EXPECT_TRUE(ended(judge("test p"), 2, "cannot choose between"));
  write("cases/p/generators/gen.cpp", "int main() {}");
  EXPECT_TRUE(ended(judge("gen"), 2, "gen could be gen.cpp or gen.py"));
}

TEST_F(SilenceEndToEnd, ACheckerRulesWithoutAnAnswerAndIsHeldToItsWords) {
  write("test/1.in", "");
  write_script("solve", "echo 1");
  const auto check = [&](const std::string& body) {
    write_script("check", body);
    return judge("test solve --checker check --json -").verdicts().at(0);
  };
  EXPECT_EQ(check("exit 1"), "1 WA");
  EXPECT_EQ(check("grep -qx 1 $2 && echo ok >&2"), "1 AC");
  EXPECT_EQ(check("echo 'partially correct (0) none' >&2"), "1 WA");
  EXPECT_EQ(check("echo 'partially correct (50)' >&2; exit 50"), "1 WA");
  EXPECT_EQ(check("echo wrong answer >&2"), "1 JE");
  EXPECT_EQ(check("echo 0.0"), "1 JE");
  EXPECT_EQ(check("LC_ALL=C cat absent"), "1 JE");
}

TEST_F(SilenceEndToEnd, CasesThatAreListedButNotStoredForbidAc) {
  write_package();
  write(
      "p/generators/generators.yaml",
      "data:\n  secret:\n    data:\n      - '': gen 1\n      - big: {generate: gen 2, count: 2}\n");
  for (const char* command : {"verify p", "test p/submissions/accepted/right", "gen p"}) {
    EXPECT_TRUE(
        ended(judge(command), 2, "2 of the 3 cases in p/generators/generators.yaml are missing"));
  }
  EXPECT_TRUE(ended(judge("test p/submissions/accepted/right --only 1"), 0));
  write_case("p/data/secret/2-big", "", "1\n");
  write_case("p/data/secret/3-big", "", "1\n");
  EXPECT_TRUE(ended(judge("verify p"), 0, "OK"));
}

TEST_F(SilenceEndToEnd, VerifyIsOkOnlyIfEverythingWasJudged) {
  write_package();

  write("p/submissions/accepted/a.R", "cat(1)");
  fs::permissions(path("p/submissions/accepted/a.R"), fs::perms::owner_all);
  write("p/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1");
  EXPECT_TRUE(ended(judge("verify p --junit r.xml"), 0,
                    "PARTIAL  submissions: 1 as expected, 0 missed, 2 skipped"));
  EXPECT_THAT(read("r.xml"), HasSubstr("is Python 2"));
  fs::remove(path("p/submissions/accepted/right"));
  EXPECT_TRUE(ended(judge("verify p --junit r.xml"), 2, "no accepted submission was run"));
  EXPECT_THAT(read("r.xml"), HasSubstr("errors=\"1\""));
  write_package();
  fs::rename(path("p/data/secret"), path("p/data/sample"));
  EXPECT_TRUE(ended(judge("verify p"), 2, "there is no secret case"));
}

TEST_F(SilenceEndToEnd, WhatCannotBeJudgedIsInEveryReport) {
  write_package();
  write("essay.docx", "");
  write("broken/problem.yaml", "limits: [");
  for (const std::string command :
       {"test p/submissions/accepted/right essay.docx --cases p --html r.html",
        "test p/submissions/accepted/right absent.c --html r.html", "verify p broken",
        "verify p absent"}) {
    const Outcome outcome = judge(command + " --json - --junit r.xml");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.json()["runs"].at(1)["verdict"], "JE") << command;
    EXPECT_THAT(read("r.xml"), testing::ContainsRegex("<error [^>]*>JE: .+"));
    EXPECT_THAT(read("r.html"), HasSubstr(">JE<"));
  }
}

TEST_F(SilenceEndToEnd, TheSummarySaysWhatItLeavesOut) {
  write_package();
  write_case("p/data/secret/2", "", "2\n");
  write("p/data/secret/3.ans", "");
  const Outcome outcome = judge("test p/submissions/accepted/right --only 1 --only 9 --json -");
  for (const char* said :
       {"1 not selected", "the notes name what was not judged", "no case matches --only 9"}) {
    EXPECT_TRUE(ended(outcome, 0, said));
  }
  EXPECT_THAT(outcome.json()["runs"][0]["not_judged"].dump(), HasSubstr("3.ans"));
}

}  // namespace
}  // namespace judge
