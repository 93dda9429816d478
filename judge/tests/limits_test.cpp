#include <unistd.h>

#include <csignal>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class LimitsEndToEnd : public Playground {
 protected:
  // The actor's result on one case.
  nlohmann::json act(const std::string& input, const std::string& options = "") {
    write_case("test/1", input + '\n', "ok\n");
    return judge("test " + fixture("actor.cpp") + " --cases test --json - " + options)
        .json()["runs"][0]["cases"][0];
  }

  std::string ruling(const std::string& input, const std::string& options = "") {
    const nlohmann::json result = act(input, options);
    return join({result["verdict"], result["message"]}, " ");
  }

  bool noted_child_lives() const { return kill(std::stoi(read("pid")), 0) == 0; }
};

TEST_F(LimitsEndToEnd, CpuTimeCountsChildrenToo) {
  EXPECT_EQ(ruling("spin 0.05"), "AC ");
  EXPECT_EQ(ruling("spin 20", "-t 0.1"), "TLE used more than 0.1 s of CPU, and was stopped");
  EXPECT_THAT(ruling("spin-in-child 20", "-t 0.1"), HasSubstr("TLE used more"));
}

TEST_F(LimitsEndToEnd, AProgramMayUseEveryCoreThatTheJudgeMay) {
  write_script("cores", "nproc");
  for (const char* name : {"all/1", "all/2", "all/3"}) write_case(name, "", run("nproc").out);
  for (const std::string jobs : {"1", "2"}) {
    EXPECT_TRUE(ended(judge("test cores --cases all -j " + jobs), 0, "3 of 3 passed"));
  }
}

TEST_F(LimitsEndToEnd, ANearMissGetsItsFigure) {
  const nlohmann::json result = act("spin 0.45", "-t 0.4");
  EXPECT_EQ(result["verdict"], "TLE");
  EXPECT_GE(result["cpu_ms"], 450);
}

TEST_F(LimitsEndToEnd, SleepingCountsOnlyAgainstTheWallClock) {
  EXPECT_EQ(ruling("sleep 0.3", "-t 0.1"), "AC ");
  EXPECT_THAT(ruling("sleep 100", "-t 0.1"), HasSubstr("TLE still asleep or blocked"));
}

TEST_F(LimitsEndToEnd, EveryWayToOutgrowMemoryIsMle) {
  for (const char* input : {"heap 300", "vector 300", "static 300", "local-400", "recurse 40000000",
                            "heap 8000000", "vector 8000000", "heap-in-children 40"}) {
    EXPECT_THAT(ruling(input, "-m 64 -t 10"), testing::StartsWith("MLE")) << input;
  }
  EXPECT_LT(act("heap 2000", "-m 64 -t 10")["memory_kib"], 1500 * 1024);
}

TEST_F(LimitsEndToEnd, AStackOverflowIsNamed) {
  EXPECT_THAT(ruling("recurse 40000000", "-m 64 -t 10"), HasSubstr("MLE the stack overflowed"));
  EXPECT_THAT(ruling("heap 300", "-m 64 -t 10"), Not(HasSubstr("stack")));
  write("thread.c",
        "#include <pthread.h>\nvoid* down(void* a) { volatile char c[99]; c[0] = !down(a); return "
        "c[0] ? a : 0; }\n"
        "int main(void) { pthread_t t; pthread_create(&t, 0, down, 0); pthread_join(t, 0); }");
  EXPECT_TRUE(ended(judge("test thread.c -m 64"), 1, "the stack overflowed"));
  write("a.c",
        "int main(void);\nint down(int n) { return down(n + 1) + 1; }\nint main(void) { return "
        "down(0); }");
  EXPECT_TRUE(
      ended(judge("test a.c --debug -m 32"), 1, "a.c:2: stack-overflow; the stack overflowed"));
}

TEST_F(LimitsEndToEnd, AStaticArrayLargerThanTheMachineIsMle) {
  write("a.c",
        "volatile char huge[1L << 43];\nint main(int n, char** v) { for (long i = 0; i < 1L << 30; "
        "i += 4096) huge[i] = n; }\n");
  write_case("a", "", "");
  EXPECT_THAT(judge("test a.c --json -").verdicts(), ElementsAre("a MLE"));
}

TEST_F(LimitsEndToEnd, MemoryThatIsUntouchedOrSharedIsFree) {
  for (const char* input :
       {"reserve 500", "static 30", "share 40", "local-20", "recurse 1000000"}) {
    EXPECT_EQ(ruling(input, "-m 64"), "AC ") << input;
  }
}

TEST_F(LimitsEndToEnd, PeakMemoryIsTheSolutionsOwn) {
  EXPECT_LT(act("nothing")["memory_kib"], 4 * 1024);
  EXPECT_NEAR(act("heap 100")["memory_kib"].get<double>(), 100 * 1024, 5 * 1024);
}

TEST_F(LimitsEndToEnd, CrashesAreNamedInPlainWords) {
  EXPECT_THAT(ruling("segfault"), HasSubstr("RTE segmentation fault (SIGSEGV)"));
  EXPECT_THAT(ruling("assert 0"),
              testing::ContainsRegex(
                  "RTE .*actor.cpp:[0-9]+: assertion `number > 0' failed; aborted .SIGABRT"));
  EXPECT_THAT(ruling("throw"), HasSubstr("RTE aborted (SIGABRT)"));
  EXPECT_EQ(ruling("exit 3"), "RTE exit status 3");
  EXPECT_EQ(ruling("exit 127"), "RTE exit status 127");
  EXPECT_EQ(ruling("kill-group"), "RTE killed (SIGKILL)");
}

TEST_F(LimitsEndToEnd, EndlessOutputStopsAtTheCapWithAShortExcerpt) {
  for (const char* input : {"flood", "ignore-and-flood", "flood-stderr"}) {
    EXPECT_EQ(ruling(input, "-t 10"), "OLE wrote more than 64 MiB") << input;
    EXPECT_LT(judge("test " + fixture("actor.cpp") + " --cases test -t 10").all().size(), 8000);
  }
}

TEST_F(LimitsEndToEnd, OutputThatJustFitsIsAccepted) {
  write_script("echo", "cat");
  write_case("test/fits", std::string(1 << 20, 'x'), std::string(1 << 20, 'x'));
  write_case("test/over", std::string((1 << 20) + 1, 'x'), "");
  EXPECT_THAT(judge("test echo --output-limit 1 --json -").verdicts(),
              ElementsAre("fits AC", "over OLE"));
}

TEST_F(LimitsEndToEnd, DebugTextIsShownApart) {
  write_case("test/1", "chatter\n", "ok\n");
  EXPECT_TRUE(ended(judge("test " + fixture("actor.cpp") + " --cases test"), 0,
                    "stderr\n      debug text\n"));
}

TEST_F(LimitsEndToEnd, AStrayChildNeitherHangsTheCaseNorOutlivesIt) {
  EXPECT_EQ(ruling("child " + path("pid").string()), "AC ");
  EXPECT_FALSE(noted_child_lives());
  fs::remove(path("pid"));
  EXPECT_THAT(ruling("child-and-sleep " + path("pid").string(), "-t 0.2"), HasSubstr("TLE"));
  EXPECT_FALSE(noted_child_lives());
}

TEST_F(LimitsEndToEnd, NothingOutlivesTheJudge) {
  write_case("test/1", "child-and-sleep " + path("pid").string(), "ok\n");
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    fs::remove(path("pid"));
    Child judging = start_judge("test " + fixture("actor.cpp") + " --cases test -t 60");
    ASSERT_TRUE(eventually([&] { return exists("pid"); }));
    EXPECT_EQ(judging.end_with(signal).status, signal == SIGKILL ? 137 : 130);
    const auto is_clean = [&] { return !noted_child_lives() && fs::is_empty(path("../tmp")); };
    EXPECT_TRUE(signal == SIGKILL ? eventually(is_clean) : is_clean()) << signal;
  }
}

TEST_F(LimitsEndToEnd, EachRunStartsInAnEmptyFolder) {
  write_script(
      "litter",
      "ls -A . ../x 2>&- | grep -v :; touch .file ../x $TMPDIR/t; mkdir -p a/b; chmod 0 a .");
  for (const char* name : {"test/1", "test/2", "test/3"}) write_case(name, "", "");
  EXPECT_TRUE(ended(judge("test litter -j 1"), 0, "3 of 3"));
  for (const char* litter : {"[ ! -e ../x ] && touch ../x", "[ ! -e x ] && touch x"}) {
    write_script("litter", litter);
    EXPECT_TRUE(ended(judge("test litter -j 1"), 0, "3 of 3"));
  }
  EXPECT_FALSE(exists(".file"));
  EXPECT_TRUE(fs::is_empty(path("../tmp")));
}

TEST_F(LimitsEndToEnd, AFailureToStartIsNeverTheSolutions) {
  write_case("test/1", "", "");
  for (const char* content : {"#!/no/such/shell\n", "#!/bin/sh\r\n", "no first line\n",
                              "#!/usr/bin/env no-such-thing\n"}) {
    write("broken", content);
    fs::permissions(path("broken"), fs::perms::owner_all);
    const Outcome outcome = judge("test broken --json -");
    EXPECT_TRUE(ended(outcome, 2, "start"));
    EXPECT_THAT(outcome.verdicts(), ElementsAre("1 JE")) << content;
  }
}

TEST_F(LimitsEndToEnd, SanitizerBuildsRunUnderAMemoryLimit) {
  EXPECT_EQ(ruling("heap 10", "-m 64 --flags -fsanitize=address"), "AC ");
  write("a.c", "#include <stdlib.h>\nint main(void) { return malloc(1) == NULL; }\n");
  ASSERT_TRUE(ended(run("gcc -fsanitize=address a.c -o own-build"), 0));
  write_case("test/1", "", "");
  EXPECT_TRUE(ended(judge("test own-build -m 64"), 0));
}

TEST_F(LimitsEndToEnd, ABusyMachineGivesNoFalseTle) {
  for (int i = 0; i < 48; ++i) write_case("test/" + std::to_string(i), "spin 0.06\n", "ok\n");
  EXPECT_TRUE(ended(run("taskset -c " + std::to_string(sched_getcpu()) + ' ' + judge_program() +
                        " test " + fixture("actor.cpp") + " --cases test -t 0.2 -j 48"),
                    0, "48 of 48"));
}

TEST_F(LimitsEndToEnd, ATimeOutInCompanyIsRunAgainAlone) {
  write_script("once",
               "read mark; [ -e \"$mark\" ] || { touch \"$mark\"; timeout 20 sh -c 'while :; do :; "
               "done'; }");
  write_case("test/1", path("mark").string() + '\n', "");
  write_case("test/2", "/\n", "");
  EXPECT_TRUE(ended(judge("test once -t 0.2 -j 2"), 0, "2 of 2"));
  EXPECT_TRUE(exists("mark"));
}

TEST_F(LimitsEndToEnd, AllLimitsHoldForAnUnprivilegedUser) {
  fs::copy(build_folder() / "bin/judge", path("judge"));
  fs::copy(source_folder() / "judge/tests/fixtures/actor.cpp", path("actor.cpp"));
  for (const char* folder : {"..", ".", "../tmp"}) fs::permissions(path(folder), fs::perms::all);
  environment["XDG_CACHE_HOME"] = "/proc/unwritable";
  environment["PATH"] = "/usr/bin:/bin";
  int number = 0;
  for (const std::string& input : Words{"local-20", "spin 20", "heap 300", "flood", "heap 8000000",
                                        "child-and-sleep " + path("pid").string()}) {
    write_case("test/" + std::to_string(++number), input, "ok\n");
  }
  write_script("lock", "mkdir -p a/b; chmod 0 a .; echo ok");
  const std::string as_nobody =
      getuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups " : "";
  EXPECT_THAT(
      run(as_nobody + "./judge test actor.cpp -t 0.7 -m 64 --output-limit 8 --json -").verdicts(),
      ElementsAre("1 AC", "2 TLE", "3 MLE", "4 OLE", "5 MLE", "6 TLE"));
  EXPECT_FALSE(noted_child_lives());
  EXPECT_TRUE(ended(run(as_nobody + "./judge test lock"), 0, "6 of 6"));
}

}  // namespace
}  // namespace judge
