#include <chrono>
#include <csignal>
#include <thread>

#include "tests/playground.hpp"

namespace judge {
namespace {

class CheckerEndToEnd : public Playground {
 protected:
  Outcome check_with(const std::string& body, const std::string& style) {
    write_script("solve", "echo output");
    write_script("check", body);
    write_case("test/1", "input\n", "answer\n");
    return judge("test solve --checker check --style " + style);
  }
};

TEST_F(CheckerEndToEnd, TestlibGetsInputOutputAnswer) {
  EXPECT_TRUE(ended(
      check_with(R"sh([ "$(cat $1 $2 $3 | xargs)" = "input output answer" ])sh", "testlib"), 0));
  EXPECT_TRUE(ended(check_with("echo wrong answer: too big >&2; exit 1", "testlib"), 1,
                    "wrong answer: too big"));
  EXPECT_TRUE(ended(check_with("exit 2", "testlib"), 1, "WA"));
}

TEST_F(CheckerEndToEnd, IcpcGetsInputAnswerAFolderAndTheOutputOnStdin) {
  EXPECT_TRUE(ended(
      check_with(R"sh([ "$(cat $1 $2 - | xargs)" = "input answer output" ] && exit 42)sh", "icpc"),
      0));
  EXPECT_TRUE(
      ended(check_with("echo too small > ${3}judgemessage.txt; exit 43", "icpc"), 1, "too small"));
}

TEST_F(CheckerEndToEnd, ACheckerAtFaultIsNeverAWrongAnswer) {
  EXPECT_TRUE(ended(check_with("exit 0", "icpc"), 2, "not 42 or 43"));
  EXPECT_TRUE(ended(check_with("exit 43", "testlib"), 2, "try --style icpc"));
  EXPECT_TRUE(
      ended(check_with("echo FAIL bad answer >&2; exit 3", "testlib"), 2, "FAIL bad answer"));
  EXPECT_TRUE(ended(check_with("exit 7", "testlib"), 2, "but gave no points"));
  EXPECT_TRUE(ended(check_with("kill -SEGV $$", "testlib"), 2, "SIGSEGV"));
  write("check.py", "raise KeyError()\n");
  EXPECT_TRUE(ended(judge("test solve --checker check.py"), 2, "the checker crashed"));
  write("check.c", "not C\n");
  EXPECT_TRUE(ended(judge("test solve --checker check.c"), 2, "check.c does not compile"));
}

TEST_F(CheckerEndToEnd, OneThatHangsIsJe) {
  write_script("solve", "true");
  write("p/problem.yaml", "validation: custom\nlimits: {validation_time: 0.1}\n");
  write_script("p/output_validators/hang/run", "sleep 100");
  write_case("p/data/secret/1", "", "");
  EXPECT_THAT(judge("test solve --cases p --json -").verdicts(), ElementsAre("secret/1 JE"));
}

class InteractorEndToEnd : public Playground {
 protected:
  Outcome talk(const std::string& interactor, const std::string& solution,
               const std::string& options = "--style icpc") {
    write_script("interact", interactor);
    write_script("solve", solution);
    write("test/1.in", "7\n");
    return judge("test solve -t 0.3 --interactor interact " + options);
  }

  const std::string doubling =
      "read n < $1; echo $n; read reply; [ \"$reply\" = $((2 * n)) ] && exit 42; exit 43";
};

TEST_F(InteractorEndToEnd, AFailureShowsTheEndOfTheTranscript) {
  EXPECT_TRUE(ended(talk(doubling, "read n; echo $((2 * n))"), 0, "AC"));
  EXPECT_TRUE(ended(talk(doubling, "read n; echo 15"), 1, "      < 7\n      > 15\n"));
}

TEST_F(InteractorEndToEnd, ARejectionThatComesFirstBeatsACrashOrATimeOut) {
  for (int again = 0; again < 10; ++again) {
    EXPECT_TRUE(ended(talk("exit 43", "read n || kill -SEGV $$"), 1, "WA  0 of 1"));
  }
  EXPECT_TRUE(ended(talk("exit 43", "sleep 100"), 1, "WA  0 of 1"));
  EXPECT_TRUE(ended(talk("exit 1", "yes | head -n 1000000", ""), 1, "WA  0 of 1"));
}

TEST_F(InteractorEndToEnd, ACrashThatComesFirstBeatsTheRejection) {
  for (int again = 0; again < 10; ++again) {
    EXPECT_TRUE(ended(talk(doubling, "exit 3"), 1, "RTE  0 of 1"));
  }
  EXPECT_TRUE(ended(talk(doubling, "read n; echo 14; cat; exit 3"), 1, "RTE  0 of 1"));
}

TEST_F(InteractorEndToEnd, WhoeverFailsFirstIsBlamed) {
  EXPECT_TRUE(ended(talk("kill -SEGV $$", "sleep 100"), 2, "JE"));
  EXPECT_TRUE(ended(talk("exit 5", "read n || exit 3"), 2, "JE"));
  EXPECT_TRUE(ended(talk("cat; exit 5", "true"), 2, "after the solution had ended with status 0"));
  const Outcome crash = talk("cat; exit 5", "exit 3");
  EXPECT_TRUE(ended(crash, 1, "RTE  0 of 1"));
  EXPECT_TRUE(ended(crash, 1, "then the interactor exited with status 5"));
  EXPECT_TRUE(ended(talk("cat; exit 5", "exec >&-; sleep 0.3; exit 3"), 1, "RTE  0 of 1"));
  EXPECT_TRUE(ended(talk("sleep 100", "exit 3"), 1, "RTE  0 of 1"));
  write("interact.py", "input()\n");
  write_script("solve", "read n");
  const Outcome unflushed = judge("test solve -t 0.1 --interactor interact.py");
  EXPECT_TRUE(ended(unflushed, 1, "is its output flushed?"));
  EXPECT_TRUE(ended(unflushed, 1, "then the interactor crashed: EOFError"));
}

TEST_F(InteractorEndToEnd, VerifyFaultsAnInteractorThatDiesWithTheSolution) {
  write("p/problem.yaml", "validation: custom interactive\nlimits: {time_limit: 1}");
  write_script("p/output_validators/talk/run", "read x && exit 42; exit 5");
  write_script("p/submissions/accepted/a", "echo 1");
  write_script("p/submissions/run_time_error/a", "exit 1");
  write_case("p/data/secret/1", "", "");
  EXPECT_TRUE(ended(judge("verify p"), 2, "then the interactor exited with status 5"));
}

TEST_F(InteractorEndToEnd, EitherSideMayCloseItsOutputEarly) {
  EXPECT_TRUE(
      ended(talk("cat $1; exec >&-; read r; exit $((r == 7 ? 42 : 43))", "n=$(cat); echo $n"), 0));
  EXPECT_TRUE(ended(talk("n=$(cat); echo $n; [ \"$n\" = 1 ] && exit 42; exit 43",
                         "echo 1; exec >&-; read n; [ $n = 1 ]"),
                    0));
  EXPECT_TRUE(ended(talk("exec >&-; read r || exit 43", "cat; exit 3"), 1, "RTE  0 of 1"));
}

TEST_F(InteractorEndToEnd, TheInteractorsOwnTimeIsNotTheSolutions) {
  EXPECT_TRUE(ended(talk("sleep 2; " + doubling, "read n; echo 14"), 0));
}

TEST_F(InteractorEndToEnd, TheClockStopsWithTheJudge) {
  const std::string go = path("go");
  write_script("interact",
               "touch " + go + "; while [ -e " + go + " ]; do sleep 0.01; done; " + doubling);
  write_script("solve", "read n; echo 14");
  write("test/1.in", "7\n");
  Child judging = start_judge("test solve -t 0.1 --interactor interact --style icpc");
  ASSERT_TRUE(eventually([&] { return exists("go"); }));
  kill(judging.pid(), SIGSTOP);
  fs::remove(go);
  std::this_thread::sleep_for(std::chrono::seconds(3));
  EXPECT_TRUE(ended(judging.end_with(SIGCONT), 0));
}

TEST_F(InteractorEndToEnd, ASolutionThatAsksForEverTimesOut) {
  const std::string answering = "while read x; do echo 1234567890; done; exit 43";
  EXPECT_TRUE(ended(talk(answering, "timeout 60 yes"), 1, "does it read its input?"));
  write_script("interact", "while read x; do sleep 0.002; echo 1; done; exit 43");
  write("ask.c",
        "#include <unistd.h>\nint main(void) { char c[2]; alarm(60);"
        "while (write(1, \"1\\n\", 2) > 0 && read(0, c, 2) > 0) {} }");
  EXPECT_TRUE(
      ended(judge("test ask.c -t 0.05 --interactor interact --style icpc"), 1, "TLE  0 of 1"));
}

TEST_F(InteractorEndToEnd, AnIcpcInteractorTakesNoChecker) {
  EXPECT_TRUE(
      ended(talk(doubling, "true", "--style icpc --checker solve"), 2, "leave out --checker"));
}

TEST_F(InteractorEndToEnd, ThePipesHoldOnlySoMuch) {
  EXPECT_TRUE(ended(talk("read x; exit 43", "read x"), 1, "is its output flushed?"));
  const std::string flood = "head -c 3000000 /dev/zero; ";
  EXPECT_TRUE(ended(talk(flood + "exit $(($(wc -c) == 3000000 ? 42 : 43))",
                         "head -c 3000000 > /dev/null; " + flood),
                    0));
  EXPECT_TRUE(ended(talk(flood + "cat > /dev/null; exit 42", flood + "head -c 3000000 > /dev/null"),
                    1, "does it read its input?"));
  EXPECT_TRUE(
      ended(talk("cat > /dev/null; exit 43", flood + "sleep 100", "--style icpc --output-limit 1"),
            1, "OLE"));
}

TEST_F(InteractorEndToEnd, ATestlibInteractorHandsItsFileToTheChecker) {
  write_script("check", "[ \"$(cat $2)\" = 14 ]");
  const std::string interactor = "cat $1; read reply; echo $reply > $2";
  EXPECT_TRUE(ended(talk(interactor, "read n; echo 14", "--checker check"), 0));
  EXPECT_TRUE(
      ended(talk(interactor, "read n; echo 15", "--checker check"), 1, "rejected by the checker"));
}

}  // namespace
}  // namespace judge
