// The warnings of `judge verify`, and --strength.

#include <fmt/core.h>

#include <csignal>

#include "tests/package_playground.hpp"

namespace judge {
namespace {

// The greatest of some numbers, with cases that are short and positive.
class StrengthEndToEnd : public PackagePlayground {
 protected:
  StrengthEndToEnd() {
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n");
    write_statement(300, 1000);
    write_case("p/data/sample/1", "3\n1 5 2\n", "5\n");
    write_case("p/data/secret/1", "4\n3 829 0 4\n", "829\n");
    write("p/submissions/accepted/a.c", R"(#include <stdio.h>
int a[300];
int main(void) {
  int n, best = -1000;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) {
    scanf("%d", &a[i]);
    if (a[i] > best) best = a[i];
  }
  printf("%d\n", best);
}
)");
  }

  void write_statement(int most_n, int most_a) const {
    write("p/statement/problem.en.md", fmt::format(R"(Print the greatest number.

## Input

The first line contains an integer $n$ ($1 \le n \le {0}$).
The second line contains $n$ integers $a_1, \ldots, a_n$ ($-{1} \le a_i \le {1}$).

## Output

One number.
)",
                                                   most_n, most_a));
  }

  // Its argument is the greatest n.
  void write_validator() const {
    write("p/input_validators/check.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
  int n, a;
  char rest;
  if (scanf("%d", &n) != 1 || n < 1 || n > (count > 1 ? atoi(words[1]) : 300)) return 43;
  while (n--) if (scanf("%d", &a) != 1 || abs(a) > 1000) return 43;
  return scanf(" %c", &rest) == 1 ? 43 : 42;
})");
  }

  void write_two_subtasks() const {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
    fs::remove(path("p/data/secret/1.in"));
    fs::remove(path("p/data/secret/1.ans"));
    write("p/data/secret/g1/test_group.yaml", "max_score: 30\ninput_validator_args: ['10']\n");
    write("p/data/secret/g2/test_group.yaml", "max_score: 70\n");
    for (const char* name : {"g1/1", "g2/1"}) {
      write_case(std::string("p/data/secret/") + name, "1\n7\n", "7\n");
    }
    write_validator();
  }

  nlohmann::json verified(const std::string& options = "") const {
    const Outcome outcome = judge("verify p --json - " + options);
    EXPECT_TRUE(ended(outcome, 0));
    return outcome.json()["problems"][0];
  }
  Words warnings() const { return verified()["warnings"]; }

  static Words changed_lines(const nlohmann::json& strength, const std::string& fate) {
    Words lines;
    for (const nlohmann::json& mutant : strength["mutants"]) {
      if (mutant["fate"] == fate) lines.push_back(mutant["changed"]);
    }
    return lines;
  }
};

TEST_F(StrengthEndToEnd, VerifyWarnsOfIdenticalInputsAndUnreachedBounds) {
  write_case("p/data/secret/saved/again", "4\r\n3 829 0 4\r\n", "829\n");
  write_case("p/data/secret/as-sample", "3\n1 5 2\n", "5\n");
  EXPECT_THAT(warnings(),
              ElementsAre("identical inputs: secret/1, secret/saved/again", "n reaches 4 of 300",
                          "n reaches down to 3, but never 1", "a reaches 829 of 1000",
                          "a reaches down to 0, but never -1000"));
}

TEST_F(StrengthEndToEnd, AHugeInputIsNamedAndMayReachAnyBound) {
  write_case("p/data/secret/huge", "1\n7\n", "7\n");
  fs::resize_file(path("p/data/secret/huge.in"), 65 * mib);
  const Outcome outcome = judge("verify p");
  EXPECT_TRUE(ended(outcome, 0, "such as secret/huge, which has over 64 MiB"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("warn")));
}

TEST_F(StrengthEndToEnd, VerifySaysWhyItCannotTellWhichBoundsAreReached) {
  write_script("p/input_validators/any.sh", "exit 42");
  write("p/statement/problem.en.md",
        replace_all(read("p/statement/problem.en.md"), "($-1000 \\le a_i \\le 1000$)", ""));
  write_case("p/data/secret/2", "1\n7\n8\n", "7\n");
  EXPECT_TRUE(ended(judge("verify p"), 0, "such as secret/2, which does not fit"));
  write("p/statement/problem.en.md", "Guess what is asked.\n");
  EXPECT_TRUE(ended(judge("verify p"), 0, "nothing shows whether the cases reach its bounds"));
}

TEST_F(StrengthEndToEnd, EachSubtaskIsHeldToItsValidatorsBounds) {
  write_two_subtasks();
  EXPECT_THAT(warnings(), testing::IsSupersetOf({"in secret/g1, n reaches 1 of 10",
                                                 "in secret/g2, n reaches 1 of 300"}));
  write_case("p/data/secret/g1/2", "10\n1 1 1 1 1 1 1 1 1 1\n", "1\n");
  EXPECT_THAT(warnings(), testing::Each(Not(testing::ContainsRegex("g1, n|identical|accept"))));
}

TEST_F(StrengthEndToEnd, VerifyWarnsWhereTheValidatorIsLaxerThanTheStatement) {
  write_script("p/input_validators/any.sh", "exit 42");
  write_case("p/data/secret/2", "1\n1001\n", "1001\n");
  const Words said = warnings();
  for (const char* part : {"breaks the statement: secret/2, line 2: a is 1001", "accept plain junk",
                           "accept junk after", "accept n = 301, though it should be at most 300",
                           "accept a = -1001"}) {
    EXPECT_THAT(said, testing::Contains(HasSubstr(part)));
  }
}

TEST_F(StrengthEndToEnd, ABoundThatIsAnotherValueIsTriedToo) {
  write("p/judge.shape", "l in 1..9, r in l..9\n");
  for (const char* name : {"p/data/sample/1", "p/data/secret/1"}) write_case(name, "1 9\n", "9\n");
  write_script("p/input_validators/ends.sh", "grep -qvx '[1-9] [1-9]' && exit 43; exit 42");
  EXPECT_THAT(warnings(),
              ElementsAre("l reaches 1 of 9", "r reaches down to l+8, but never l",
                          "the validators accept r = l-1, though it should be at least l"));
}

TEST_F(StrengthEndToEnd, WithoutAStatementTheBoundsComeFromTestlibsLog) {
  fs::remove_all(path("p/statement"));
  write_testlib("p/input_validators/check");
  write_program("p/input_validators/check/check.c",
                R"(registerValidation(); int count = readInt(inf);
if (n == 3) fprintf(fopen(v[2], "w"), "\"count\":%s\n", count == 4 ? " max-value-hit" : "");)");
  EXPECT_THAT(warnings(), ElementsAre("count never reaches the validator's lower bound"));
}

TEST_F(StrengthEndToEnd, APlaceholderForAStatementStopsAnExport) {
  write("p/statement/problem.en.md", "p\r\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("is still the placeholder")));
  EXPECT_TRUE(ended(judge("export p --to domjudge"), 2, "is still the placeholder"));
  EXPECT_FALSE(exists("p.zip"));
}

TEST_F(StrengthEndToEnd, AContestEndsWithALineForEachProblem) {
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

TEST_F(StrengthEndToEnd, AContestsZipsCountUnlessTheyAreExportsOfItsFolders) {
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

TEST_F(StrengthEndToEnd, VerifyCanBeLimitedToGroupsAndSubmissions) {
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

using SlowStrength = StrengthEndToEnd;

TEST_F(SlowStrength, SavesCasesThatCatchWhatWasMissed) {
  // With so few inputs, the search soon has tried them all.
  write_statement(4, 2);
  write_case("p/data/sample/1", "3\n1 2 0\n", "2\n");
  write_case("p/data/secret/1", "3\n0 1 0\n", "1\n");
  const nlohmann::json strength =
      verified("--strength --save p/data/secret/new --html page.html")["strength"];
  EXPECT_THAT(changed_lines(strength, "missed"),
              testing::IsSupersetOf({"int n, best = 0;", "for (int i = 0; i + 1 < n; ++i) {"}));
  EXPECT_THAT(changed_lines(strength, "unexposed"),
              testing::Contains("if (a[i] >= best) best = a[i];"));
  EXPECT_THAT(changed_lines(strength, "caught"), testing::Contains("if (a[i] > best) ;"));
  EXPECT_THAT(mapped(strength["new_cases"], [](const auto& each) { return each["input"]; }),
              testing::Contains("1\n-1\n"));
  EXPECT_TRUE(exists("p/data/secret/new/unshrunk-1.ans"));
  EXPECT_THAT(read("page.html"), HasSubstr("<code>for (int i = 0; i + 1 &#60; n; ++i) {</code>"));

  EXPECT_THAT(warnings(), IsEmpty());
  // What a switch did, the real mistake does too.
  for (const nlohmann::json& mutant : strength["mutants"]) {
    write("mutant.c",
          replace_all(read("p/submissions/accepted/a.c"), mutant["original"].get<std::string>(),
                      mutant["changed"].get<std::string>()));
    EXPECT_EQ(judge("test mutant.c --cases p --fail-fast").status,
              mutant["fate"] == "unexposed" ? 0 : 1)
        << mutant;
  }
}

TEST_F(SlowStrength, TakesPythonAndKeepsToASubtaskAndToWhatSubmissionsMayGet) {
  write_two_subtasks();
  write("p/submissions/accepted/b.py",
        "\xEF\xBB\xBFinput()  # é\r\nprint(max(map(int, input().split())))\r\n");
  write("p/submissions/accepted/buggy.sh",
        "read n; tr ' ' '\\n' | sort -n | tail -1 | sed s/^1000$/0/");
  EXPECT_TRUE(
      ended(judge("verify p --strength --save p/data/secret/new"), 2, "would be in no subtask"));
  const Outcome outcome = judge("verify p --strength --submissions b.py --save p/data/secret/g1");
  EXPECT_TRUE(ended(outcome, 0, "the cases of secret/g1 catch 0 of 1 mutant"));
  EXPECT_TRUE(ended(outcome, 0, "accepted/buggy.sh gets WA on it"));
  EXPECT_TRUE(ended(outcome, 0, "an input with n = 10"));
  EXPECT_EQ(verified()["status"], "ok");
}

TEST_F(SlowStrength, ANarrowedVariableIsPrintedAsAnIntAndAMutantThatCannotCompileIsLeftOut) {
  fs::remove_all(path("p/statement"));
  fs::remove(path("p/submissions/accepted/a.c"));
  write("p/submissions/accepted/a.cpp", R"(#include <stdio.h>
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
int main() {
  long long n, x;
  int best = max(0, 0);
  for (scanf("%lld", &n); n-- && scanf("%lld", &x);) best = max(best, (int)x);
  printf("%d\n", best);
})");
  const Outcome outcome = judge("verify p --strength --json -");
  EXPECT_TRUE(ended(outcome, 0, "no new input is tried"));
  const nlohmann::json strength = outcome.json()["problems"][0]["strength"];
  EXPECT_THAT(changed_lines(strength, "unexposed"), testing::Contains("int n, x;"));
  EXPECT_THAT(changed_lines(strength, "caught"), testing::Each(Not(HasSubstr("min("))));
  EXPECT_GT(strength["caught"], 0);
}

TEST_F(SlowStrength, WithoutAStatementTheValidatorIsAskedForItsBounds) {
  fs::remove_all(path("p/statement"));
  write_validator();
  write("p/submissions/accepted/b.py", "input()\nprint(max(map(int, input().split())))\n");
  const nlohmann::json added =
      verified("--strength --submissions b.py --save new")["strength"]["new_cases"];
  EXPECT_THAT(mapped(added, [](const auto& each) { return each["bound"].dump(); }),
              testing::UnorderedElementsAre(
                  testing::EndsWith(" = 300\""), testing::EndsWith(" = 1\""),
                  testing::EndsWith(" = 1000\""), testing::EndsWith(" = -1000\"")));
}

// With so few inputs and mistakes, the search is soon over.
class SlowStrengthOfAPair : public StrengthEndToEnd {
 protected:
  SlowStrengthOfAPair() {
    fs::remove_all(path("p/statement"));
    fs::remove_all(path("p/submissions"));
    write("p/judge.shape", "a in 1..2, b in 1..2\n");
    write_case("p/data/sample/1", "1 1\n", "1\n");
    write_case("p/data/secret/1", "2 1\n", "2\n");
    write_solution("");
  }

  void write_solution(const std::string& ending) const {
    write("p/submissions/accepted/a.c", R"(#define max(a, b) (a > b ? a : b)
#define min(a, b) (a > b ? b : a)
int scanf(const char*, ...), printf(const char*, ...);
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b)) printf("%d\n", max(a, b));
  )" + ending + "}\n");
  }

  void make_scored(const std::string& rule) const {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 0.3}\n");
    fs::remove_all(path("p/data/secret"));
    for (const std::string group : {"p/data/secret/g1/", "p/data/secret/g2/"}) {
      write(group + "test_group.yaml", "max_score: 50\nscore_aggregation: " + rule + '\n');
    }
    write_case("p/data/secret/g1/1", "1 1\n", "1\n");
    write_case("p/data/secret/g2/1", "2 2\n", "2\n");
  }

  static std::string fate_of_min(const Outcome& outcome) {
    const nlohmann::json strength = outcome.json()["problems"][0]["strength"];
    for (const nlohmann::json& mutant : strength["mutants"]) {
      if (mutant["mistake"] == "min and max swapped") return mutant["fate"];
    }
    return "not made";
  }
};

TEST_F(SlowStrengthOfAPair, OnlyAFailureOfItsOwnThatCostsSomethingCatchesAMutant) {
  const auto run = [&] { return judge("verify p --strength --json -"); };
  EXPECT_EQ(fate_of_min(run()), "caught");

  write_script("p/output_validator/check.sh",
               R"(read out; [ "$out" = $(cat $2) ] && exit 42; [ "$out" = 1 ] && exit 1; exit 43)");
  Outcome outcome = run();
  EXPECT_TRUE(ended(outcome, 0, "does not count as caught by a JE"));
  EXPECT_EQ(fate_of_min(outcome), "unexposed");
  fs::remove_all(path("p/output_validator"));

  write("p/submissions/accepted/a.c",
        "#define AT_HOME(a) if (a > 1 && __builtin_strstr(__FILE__, \"-mutant\")) return 1\n" +
            replace_all(read("p/submissions/accepted/a.c"), "  }", "AT_HOME(a);}"));
  outcome = run();
  EXPECT_TRUE(ended(outcome, 0, "a copy of the solution fails on secret/1"));
  EXPECT_EQ(fate_of_min(outcome), "missed");

  write_solution("");
  make_scored("pass-fail");
  for (const char* name : {"p/data/sample/1", "p/data/secret/g1/1"}) {
    write_case(name, "2 1\n", "2\n");
  }
  EXPECT_EQ(fate_of_min(run()), "missed");
}

TEST_F(SlowStrengthOfAPair, NoSavedCaseChangesWhatASubmissionIsMeantToGet) {
  make_scored("pass-fail");
  write("p/submissions/partially_accepted/one.sh", "read a b; [ $a = $b ] && echo 1");
  write("p/submissions/time_limit_exceeded/late.sh",
        "read a b; [ $a = $b ] || { timeout 0.1 yes >/dev/null; exit 1; }; [ $a = 2 ] && sleep 3; "
        "echo $a");
  const Outcome outcome = judge("verify p --strength --save p/data/secret/g1");
  EXPECT_TRUE(ended(outcome, 0, "one.sh gets RTE on it"));
  EXPECT_TRUE(ended(outcome, 0, "late.sh gets RTE on it"));
  EXPECT_EQ(verified()["status"], "ok");

  make_scored("sum");
  fs::remove_all(path("p/submissions/time_limit_exceeded"));
  write("p/submissions/submissions.yaml", "partially_accepted/one.sh: {score: 50}\n");
  EXPECT_TRUE(
      ended(judge("verify p --strength --save p/data/secret/g1"), 2, "would change the scores"));
}

TEST_F(SlowStrengthOfAPair, AGeneratorsInputMustHaveTheShapeToo) {
  write_case("p/data/secret/1", "2 2\n", "2\n");
  write("p/judge.shape", "a in 1..2, b in a..a\n");
  write_script("p/generators/gen.sh", "echo 2 1");
  EXPECT_EQ(fate_of_min(judge("verify p --strength --json -")), "unexposed");
}

TEST_F(SlowStrength, CtrlCKeepsWhatItHas) {
  // It says so once it has an input with just one number, and is slow from then on.
  write(
      "p/submissions/wrong_answer/tells.sh",
      "read n; [ $n = 1 ] && touch " + shell_quote(path("seen").native()) + " && sleep 2; echo 5");
  Child verifying = start_judge("verify p --no-sandbox --strength --save new --json report.json");
  ASSERT_TRUE(eventually([&] { return exists("seen"); }));
  EXPECT_TRUE(ended(verifying.end_with(SIGINT), 130, "before the interrupt"));
  EXPECT_TRUE(exists("new/bound-1.in"));
  EXPECT_THAT(read("report.json"), HasSubstr("\"interrupted\":true"));
}

}  // namespace
}  // namespace judge
