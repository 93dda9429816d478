#include "tests/package_playground.hpp"

namespace judge {
namespace {

class TrialEndToEnd : public PackagePlayground {
 protected:
  TrialEndToEnd() {
    write_case("test/1", "3\n", "6\n");
    write_case("test/2", "20\n", "40\n");
    write_solution("right.sh");
    write_solution("wrong.sh", 10);
  }

  Words verdicts_under(const std::string& checker, const std::string& options = "") const {
    write_script("check", checker);
    return judge("test wrong.sh --checker check --json - " + options).verdicts();
  }
};

TEST_F(TrialEndToEnd, ACheckerOfAnotherConventionGivesNoAc) {
  const std::string needs_a_number = "grep -qx '[0-9][0-9]*' $2 || ";
  for (const std::string& checker : Words{
           "true", "cmp -s $2 $3 && echo 1.0 || echo 0.0", "cmp -s $2 $3 && echo OK || echo WRONG",
           "cmp -s $2 $3 && echo Richtig >&2 || echo Falsch >&2",
           "cmp -s $2 $3 && echo 100 > score || echo 0 > score",
           "[ $(cat $3) = $((2 * $(cat $1))) ]",
           needs_a_number + "exit 1; echo Output is read >&2; cmp -s $2 $3 && echo 1 || echo 0",
           needs_a_number + "kill -ABRT $$; cmp -s $2 $3 && echo It is right || echo It is not"}) {
    EXPECT_THAT(verdicts_under(checker), ElementsAre("1 JE", "2 JE")) << checker;
  }
  EXPECT_TRUE(ended(judge("test wrong.sh --checker check"), 2, "try --style cms, or --style oi"));
  EXPECT_THAT(verdicts_under("exit 42", "--style icpc"), ElementsAre("1 JE", "2 JE"));
  EXPECT_THAT(verdicts_under("echo 1", "--style cms"), ElementsAre("1 JE", "2 JE"));
  EXPECT_THAT(verdicts_under("echo OK", "--style oi"), ElementsAre("1 JE", "2 JE"));
}

// The problem is to print twice the number, and then any two numbers that add up to it.
TEST_F(TrialEndToEnd, ACheckerThatExaminesTheAnswerInPlaceOfTheOutputGivesNoAc) {
  write_case("test/1", "3\n", "6\n1 2\n");
  write_case("test/2", "20\n", "40\n5 15\n");
  write("wrong.sh", "read n; echo $((2 * n)); echo 1 2");
  for (const std::string of_the_jury :
       {"[ $(head -n 1 $jury) = $twice ]", "grep -qx '[0-9][0-9]*' $jury"}) {
    const std::string check =
        "read n < $1; { read twice; read a b; } < $own; "
        "[ $((a + b)) = $n ] && [ $twice = $((2 * n)) ] && " +
        of_the_jury;
    EXPECT_THAT(verdicts_under("own=$2 jury=$3; " + check), ElementsAre("1 AC", "2 WA"));
    EXPECT_THAT(verdicts_under("own=$3 jury=$2; " + check), ElementsAre("1 JE", "2 JE"));
  }
  EXPECT_TRUE(ended(judge("test wrong.sh --checker check"), 2, "the order INPUT ANSWER OUTPUT"));
}

TEST_F(TrialEndToEnd, AFailureThatTheOutputDidNotCauseIsNoRejection) {
  for (const char* checker : {"[ $(cat $1) = 20 ] || exit 3", "[ $(cat $1) = 3 ] || exit 3"}) {
    EXPECT_THAT(verdicts_under(checker), ElementsAre("1 JE", "2 JE")) << checker;
  }
  write("short.py",
        "import sys\n"
        "twice, _ = open(sys.argv[2]).read().split()\n"
        "sys.exit(twice != open(sys.argv[3]).read().strip())");
  write("longer.sh", "read n; echo $((2 * n)) $n");
  EXPECT_THAT(judge("test longer.sh --checker short.py --json -").verdicts(),
              ElementsAre("1 AC", "2 AC"));
  write("slow.py",
        "import sys, time\n"
        "while not open(sys.argv[2]).read() and time.process_time() < 2.5: pass");
  fs::remove(path("test/2.in"));
  fs::remove(path("test/2.ans"));
  EXPECT_TRUE(ended(judge("test wrong.sh --checker slow.py"), 2, "checks nothing"));
}

TEST_F(TrialEndToEnd, ALenientCheckerIsBelieved) {
  for (const char* checker :
       {"[ -s $2 ]", "[ $(cat $2) -le $(cat $3) ]", "grep -qx '[0-9]*' $2 && echo ok $(cat $2)",
        "[ $(cat $1) = 3 ] || [ $(cat $2) = 0 ]",
        "[ -s $2 ] || kill -ABRT $$; grep -qx '[06]' $2"}) {
    EXPECT_THAT(verdicts_under(checker), ElementsAre("1 AC", "2 AC")) << checker;
  }
}

TEST_F(TrialEndToEnd, APassIsRememberedUntilTheCheckerChanges) {
  const auto calls_in_a_run = [&] {
    fs::remove(path("calls"));
    EXPECT_TRUE(ended(judge("test right.sh --checker check.py"), 0));
    return read("calls").size();
  };
  write("check.py", "import rule, sys\nopen('" + path("calls").string() +
                        "', 'a').write('.')\nsys.exit(rule.differ(*sys.argv[2:]))");
  write("rule.py", "def differ(a, b): return open(a).read() != open(b).read()");
  EXPECT_GT(calls_in_a_run(), 2U);
  EXPECT_EQ(calls_in_a_run(), 2U);
  write("rule.py", "def differ(a, b): return False");
  EXPECT_TRUE(ended(judge("test right.sh --checker check.py"), 2, "checks nothing"));
}

TEST_F(TrialEndToEnd, TheStylesOfCmsAndOiAreRead) {
  const auto cms = [&](const std::string& otherwise) {
    return verdicts_under(
        "[ $(cat $2) = $((2 * $(cat $1))) ] || exit 9; cmp -s $2 $3 && echo 1.0 || { " + otherwise +
            "; }",
        "--style cms");
  };
  const auto oi = [&](const std::string& otherwise) {
    return verdicts_under(
        "[ $(cat $3) = $((2 * $(cat $1))) ] || exit 9; cmp -s $2 $3 && echo OK || { " + otherwise +
            "; }",
        "--style oi");
  };
  for (const Words& verdicts : {cms("echo 0"), cms("echo 0.5"), oi("echo WRONG"),
                                oi("echo WRONG; exit 1"), oi("echo OK; echo near; echo 50")}) {
    EXPECT_THAT(verdicts, ElementsAre("1 AC", "2 WA"));
  }
  for (const Words& verdicts : {cms("echo 2"), cms("echo nan"), cms("echo 0; exit 1"),
                                oi("echo OK; echo; echo half"), oi("exit 1"), oi("true")}) {
    EXPECT_THAT(verdicts, ElementsAre("1 AC", "2 JE"));
  }
  write_subtasks();
  write_script("check", "cmp -s $2 $3 && echo 1 || echo 0.5");
  EXPECT_EQ(result_of(run_of("wrong.sh", "--cases p --checker check --style cms")), "WA 50.0");
}

TEST_F(TrialEndToEnd, APackageThatChecksNothingFailsToVerify) {
  for (const char* type : {"pass-fail", "interactive", "multi-pass"}) {
    write_passes(type);
    fs::remove_all(path("p/submissions/wrong_answer"));
    write_script("p/output_validator/run", "echo 3; exit 42");
    EXPECT_TRUE(ended(judge("verify p"), 2, "accepts outputs that are plainly wrong")) << type;
  }
}

}  // namespace
}  // namespace judge
