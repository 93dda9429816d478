#include <map>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class ContestOptionsEndToEnd : public Playground {};

TEST_F(ContestOptionsEndToEnd, ANearMissNamesTheOptionThatAcceptsIt) {
  write("a.sh", "cat");
  for (const auto& [output, answer, option] :
       {std::tuple{"Yes", "YES", "--ignore-case"},
        {"0.33333333333", "0.333333333333333", "--tolerance 1e-9"},
        {"2", "2.0000001", "--tolerance 1e-6"}}) {
    write_case("test/1", output, answer);
    EXPECT_TRUE(ended(judge("test a.sh"), 1, std::string(option) + " would accept it"));
    EXPECT_TRUE(ended(judge("test a.sh " + std::string(option)), 0));
  }
  for (const auto& [output, answer] :
       {std::pair{"Yes 1", "YES 2"}, {"1000000001", "1000000000"}, {"0.3", "0.4"}}) {
    write_case("test/1", output, answer);
    EXPECT_THAT(judge("test a.sh").out, Not(HasSubstr("would accept")));
  }
}

TEST_F(ContestOptionsEndToEnd, ASolutionOnNamedFilesGetsAHintAndThenPasses) {
  write("a.py",
        "def io(name): return open(name + '.in'), open(name + '.out', 'w')\nopen('cow.out', "
        "'w').write(open('cow.in').read())");
  write("brute.sh", "cat");
  write("gen.sh", "echo $1");
  write_case("test/1", "1\n", "1\n");
  const std::string options = "--input-file cow.in --output-file cow.out";
  EXPECT_TRUE(ended(judge("test a.py"), 1, "try " + options));
  EXPECT_TRUE(ended(judge("test a.py " + options), 0));
  EXPECT_TRUE(ended(judge("test brute.sh " + options), 1, "it wrote no cow.out"));
  EXPECT_TRUE(
      ended(judge("stress a.py --generator gen.sh --reference brute.sh --runs 2 " + options), 0));
  write("cow.py", read("a.py"));
  for (const char* left_by_hand : {"cow.in", "cow.out"}) write(left_by_hand, "1\n");
  EXPECT_THAT(judge("test cow.py --json - " + options).verdicts(), ElementsAre("1 AC", "cow RAN"));
  EXPECT_TRUE(ended(judge("test a.py --output-file ../x"), 2, "no plain name"));
}

TEST_F(ContestOptionsEndToEnd, RememberedOptionsApplyFromAnywhereAndSaySo) {
  write("a.sh", "echo 1.001");
  write("b.sh", "echo 1.001");
  write("my check.sh", "exit 1");
  write_case("test/1", "", "1\n");
  EXPECT_TRUE(
      ended(judge("test a.sh --tolerance 0.01 -t 3 --remember"), 0, "kept in a.judge.yaml"));
  EXPECT_TRUE(
      ended(judge("test a.sh"), 0, "remembered in a.judge.yaml: --time-limit 3 --tolerance 0.01"));
  EXPECT_TRUE(ended(judge("test b.sh"), 1));
  EXPECT_TRUE(ended(judge("test a.sh --tolerance 1e-9"), 1));
  EXPECT_TRUE(ended(judge("test a.sh --checker 'my check.sh' --remember"), 1));
  EXPECT_THAT(read("a.judge.yaml"), Not(HasSubstr("tolerance")));
  EXPECT_TRUE(ended(run("env -C test " + shell_quote(judge_program()) + " test ../a.sh"), 1,
                    "rejected by the checker"));
  EXPECT_TRUE(ended(judge("test a.sh --checker gone.sh --remember"), 2, "nothing is remembered"));

  write("a.judge.yaml", "\xEF\xBB\xBFtime-limit: 1\r\n\r\ntolerence: 0.1\r\n");
  EXPECT_TRUE(ended(judge("test a.sh"), 2, "a.judge.yaml:3: there is no option 'tolerence'"));
}

TEST_F(ContestOptionsEndToEnd, CfToolsCasesAreFound) {
  write("a.sh", "cat");
  for (const char* file : {"in1.txt", "ans1.txt", "in2.txt"}) write(file, "1\n");
  write("ans2.txt", "2\n");
  EXPECT_THAT(judge("test a.sh --json -").verdicts(), ElementsAre("in1 AC", "in2 WA"));
}

TEST_F(ContestOptionsEndToEnd, EveryCommandFindsTheSameCasesForAFolderSolution) {
  write("sol/main.sh", "echo 2");
  write_case("test/1", "1\n", "2\n");
  write("three", "3\n");
  EXPECT_TRUE(ended(judge("add sol three three"), 0, "saved as test/2.in"));
  EXPECT_TRUE(ended(judge("test sol"), 1, "1 of 2 passed"));
  EXPECT_TRUE(ended(judge("shape sol --save"), 0, "saved as test/judge.shape"));
}

TEST_F(ContestOptionsEndToEnd, AnAnswerThatCannotBeKeptCurrentSaysSo) {
  write("a.sh", "echo 2");
  write_case("test/1", "1\n", "2\n");
  ASSERT_TRUE(ended(judge("test a.sh --reference a.sh --remember"), 0));
  EXPECT_TRUE(ended(judge("add a.sh", "5"), 0, "will not follow a change"));
}

TEST_F(ContestOptionsEndToEnd, ACrashInAThreadIsNoCleanRun) {
  write("a.py",
        "import threading\ndef main(): print([][1])\nthreading.Thread(target=main).start()");
  write_case("test/1", "1\n", "2\n");
  write("test/2.in", "1\n");
  const Outcome outcome = judge("test a.py --reference a.py --remember --json -");
  EXPECT_THAT(outcome.verdicts(), ElementsAre("1 WA", "2 RTE"));
  for (const nlohmann::json& result :
       outcome.json()["runs"][0]["cases"].get<std::vector<nlohmann::json>>()) {
    EXPECT_THAT(result["message"].get<std::string>(), testing::StartsWith("a.py:2: IndexError"));
  }
  const Outcome added = judge("add a.py", "5");
  EXPECT_TRUE(ended(added, 0, "without an answer"));
  EXPECT_THAT(added.err, HasSubstr("IndexError"));
}

TEST_F(ContestOptionsEndToEnd, RememberingKeepsTheUsersComments) {
  write("a.sh", "echo 2");
  write_case("test/1", "1\n", "2\n");
  write("test/judge.yaml", "# mine\r\ntime-limit: 3 # slow laptop\r\n");
  for (int run = 0; run < 2; ++run) ASSERT_TRUE(ended(judge("test a.sh -m 99 --remember"), 0));
  EXPECT_EQ(read("test/judge.yaml"),
            "# mine\r\ntime-limit: 3 # slow laptop\r\nmemory-limit: 99\r\n");
}

TEST_F(ContestOptionsEndToEnd, ACaseCanBeAddedToASolution) {
  write("answer", "3\n");
  write("bare/a.sh", "cat");
  write("tool/a.sh", "cat");
  for (const char* file : {"tool/in1.txt", "tool/ans1.txt"}) write(file, "1\n");
  write("folder/a.sh", "cat");
  write_case("folder/test/1", "1\n", "1\n");
  for (const std::string source : {"bare/a.sh", "tool/a.sh", "folder/a.sh"}) {
    EXPECT_TRUE(ended(judge("add " + source + " - answer", "4\n"), 0, "saved as"));
    EXPECT_TRUE(
        ended(judge("add " + source + " - answer --name big --sample", "5\n"), 0, "big.in"));
    const Words verdicts = judge("test " + source + " --json -").verdicts();
    EXPECT_THAT(verdicts, testing::Contains(testing::EndsWith(" WA")).Times(2)) << source;
  }
}

TEST_F(ContestOptionsEndToEnd, TheSmallestFailureIsShownInFullAndSamplesComeFirst) {
  for (int i = 0; i < 120; ++i) write_case("test/" + std::to_string(i), "a long input\n", "x\n");
  write_case("test/200", "tiny\n", "x\n");
  const Outcome outcome = judge("test /bin/true --cases test");
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("tiny"), HasSubstr("--only 200"),
                                          Not(HasSubstr("a long input"))));
  write_case("test/sample-1", "from the statement\n", "x\n");
  EXPECT_THAT(judge("test /bin/true --cases test").out, HasSubstr("from the statement"));
}

TEST_F(ContestOptionsEndToEnd, StressNeedsNoReferenceAndSaysWhatItChecked) {
  write("gen.sh", "echo $@");
  write("a.sh", "read word seed size; [ $word = x ] && [ $seed != 9 ] && echo $seed");
  const std::string stress = "stress a.sh --seed 1 --shrink-seconds 0 --generator ";
  const Outcome calm = judge(stress + "'gen.sh x {seed}' --runs 5");
  EXPECT_TRUE(ended(calm, 0, "crashes and limits only"));
  EXPECT_THAT(calm.out, testing::ContainsRegex("slowest .* on `gen x [1-5]`\nRAN"));
  EXPECT_TRUE(ended(judge(stress + "'gen.sh x {seed}' --runs 20"), 1, "RTE  on `gen x 9`"));
  EXPECT_FALSE(exists("a-counterexample-1.ans"));

  write("alone.sh", "[ $(cut -d' ' -f1 $2) != 3 ]");
  EXPECT_TRUE(
      ended(judge(stress + "'gen.sh x' --runs 5 --checker alone.sh"), 1, "WA  on `gen x 3 "));
  write("against.sh", "cmp -s $2 $3");
  EXPECT_TRUE(ended(judge(stress + "'gen.sh x' --runs 5 --checker against.sh"), 0,
                    "only --reference gives one\n"));
}

TEST_F(ContestOptionsEndToEnd, FoldersOfModulesComeBeforePythonpath) {
  write("a.py", "import first\nprint(first.x)");
  write("named/first.py", "x = 1");
  write("usual/first.py", "x = 2");
  environment["PYTHONPATH"] = path("usual");
  EXPECT_EQ(judge("run a.py -I named").out, "1\n");
}

// A sandbox shows none of the user's variables.
using VariablesEndToEnd = Playground;

TEST_F(VariablesEndToEnd, ThoseOfTheUserStayInForce) {
  write("a.sh", "echo $ONLINE_JUDGE");
  EXPECT_EQ(judge("run a.sh").out, "true\n");
  environment["ONLINE_JUDGE"] = "mine";
  EXPECT_EQ(judge("run a.sh").out, "mine\n");
  write("a.py", "import second\nprint(second.x)");
  write("usual/second.py", "x = 3");
  environment["PYTHONPATH"] = path("usual");
  EXPECT_EQ(judge("run a.py -I .").out, "3\n");
}

TEST_F(ContestOptionsEndToEnd, HeadersReachEveryProgram) {
  write("lib/own.h", "#include <stdio.h>");
  for (const char* name : {"a", "gen", "brute", "valid"}) {
    write(std::string(name) + ".c", "#include <own.h>\nint main(void) { puts(\"1\"); }");
  }
  write("check.c",
        "#include <own.h>\nint main(int n, char** v) { return getc(fopen(v[2], \"r\")) != '1'; }");
  EXPECT_TRUE(ended(judge("stress a.c --generator gen.c --reference brute.c --checker check.c "
                          "--validator valid.c -I lib --runs 2"),
                    0, "AC"));
  write("lib/own.py", "print(1)");
  for (const char* name : {"a", "gen", "brute"}) write(std::string(name) + ".py", "import own");
  EXPECT_TRUE(
      ended(judge("stress a.py --generator gen.py --reference brute.py -I lib --runs 2"), 0, "AC"));
}

class SlowCompilerOutput : public Playground {
 protected:
  SlowCompilerOutput() { write_case("test/1", "", ""); }
};

TEST_F(SlowCompilerOutput, WarningsThatPredictAWrongAnswerAreShownEveryTime) {
  write("a.cpp",
        "int f(int x) { if (x) return 1; }\nint main(int n, char**) { int unused = n + n >> 1; "
        "return f(n) - 1; }");
  for (int again = 0; again < 2; ++again) {
    const Outcome outcome = judge("test a.cpp");
    EXPECT_TRUE(ended(outcome, 0, "a.cpp:1:33: warning: control reaches end"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("a.cpp:2")));
  }
  EXPECT_TRUE(ended(judge("test a.cpp --flags=-Wall"), 0, "unused variable"));
  EXPECT_THAT(judge("test a.cpp --flags=-Wno-return-type").out, Not(HasSubstr("warning")));
}

TEST_F(SlowCompilerOutput, AnErrorInATemplateLeadsWithTheUsersLineAndFitsTheScreen) {
  write("a.cpp",
        "#include <algorithm>\n#include <iostream>\nstruct P {} p[2];\nint main() {\n  "
        "std::sort(p, p + 2);\n  std::cout << p[0];\n}\n");
  const Outcome outcome =
      run("script -qec " +
          shell_quote("stty rows 24 cols 80; " + shell_quote(judge_program()) + " test a.cpp") +
          " /dev/null");
  EXPECT_TRUE(ended(outcome, 1, "std::sort(p, p + 2);"));
  EXPECT_THAT(outcome.out,
              testing::ContainsRegex("a.cpp:5:[0-9]+: error: in predefined_ops.h: no match for"));
  EXPECT_LE(split_lines(outcome.out).size(), 22);
  EXPECT_GT(split_lines(judge("test a.cpp -v").out).size(), 100);
}

TEST_F(SlowCompilerOutput, CrashesLeadWithTheSourceLine) {
  const std::map<std::string, std::string> sources{
      {"a.java",
       "public class Main { public static void main(String[] a) {\nint crash = a[3].length();\n} "
       "}"},
      {"a.rs",
       "fn main() { let v: Vec<i32> = Vec::new();\nlet crash = v[3];\nprintln!(\"{}\", crash); }"},
      {"a.go", "package main; func main() { var v []int\ncrash := v[3]\nprintln(crash) }"},
      {"a.js", "let v;\nlet crash = v[3];\n"}};
  for (const auto& [file, text] : sources) {
    write(file, text);
    const Outcome outcome = judge("test " + file);
    EXPECT_TRUE(ended(outcome, 1, "MiB  " + file + ":2: "));
    EXPECT_THAT(outcome.out, testing::ContainsRegex("2 \\| [a-z ]*crash"));
  }
}

}  // namespace
}  // namespace judge
