// `judge verify --strength`.

#include <csignal>

#include "tests/greatest_playground.hpp"

namespace judge {
namespace {

class SlowStrength : public GreatestPlayground {
 protected:
  static Words changed_lines(const nlohmann::json& strength, const std::string& fate) {
    Words lines;
    for (const nlohmann::json& mutant : strength["mutants"]) {
      if (mutant["fate"] == fate) lines.push_back(mutant["changed"]);
    }
    return lines;
  }
};

using StrengthEndToEnd = GreatestPlayground;

TEST_F(StrengthEndToEnd, ABadFolderIsRefusedBeforeVerifying) {
  write_two_subtasks();
  write("file", "");
  for (const auto& [folder, reason] : {std::pair{"file/new", "cannot write"},
                                       {"p/data/secret/generated", "would remove cases"},
                                       {"p/data/secret/new", "would be in no subtask"}}) {
    const Outcome outcome = judge(std::string("verify p --strength --save ") + folder);
    EXPECT_TRUE(ended(outcome, 2, reason));
    EXPECT_THAT(outcome.out, IsEmpty());
  }
}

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
class SlowStrengthOfAPair : public GreatestPlayground {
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
