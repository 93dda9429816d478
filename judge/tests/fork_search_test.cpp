#include "tests/playground.hpp"

namespace judge {
namespace {

// A forked run is the child of a program of its own name, and a fresh one is the supervisor's.
class ForkSearchEndToEnd : public Playground {
 protected:
  ForkSearchEndToEnd() {
    write("n.shape", "n in 1..1000\n");
    write_case("test/1", "1\n", "1\n");
    write("echo.c", program("n"));
  }

  static std::string program(const std::string& answer) {
    return "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n"
           "int is_forked(void) { char path[40], name[20] = \"\";\n"
           "  sprintf(path, \"/proc/%d/comm\", getppid());\n"
           "  return fscanf(fopen(path, \"r\"), \"%19s\", name) && !strcmp(name, \"program\"); }\n"
           "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", " +
           answer + "); }\n";
  }

  Outcome stress(const std::string& solution) {
    return judge("stress " + solution + " --reference echo.c --shape n.shape --runs 60 --seed 1");
  }
};

TEST_F(ForkSearchEndToEnd, WhatOnlyAForkGetsWrongIsNoCounterexample) {
  write("a.c", program("n + is_forked()"));
  EXPECT_TRUE(ended(judge("test a.c"), 0));
  EXPECT_TRUE(ended(stress("a.c"), 0, "did not happen again in a fresh run"));
  EXPECT_FALSE(exists("a-counterexample-1.in"));
}

// A shape's search would meet the crash in its UBSan runs, which are fresh, so this has a
// generator. On a busy machine the search makes some runs afresh, and then meets the crash itself.
TEST_F(ForkSearchEndToEnd, ACrashThatOnlyAFreshRunShowsIsNoAllClear) {
  write_script("gen", "echo $(($1 + 1))");
  write("a.c", program("n == 1 || is_forked() ? n : (_exit(3), 0)"));
  const std::string said =
      judge("stress a.c --reference echo.c --generator gen --runs 20 --seed 1").all();
  EXPECT_THAT(said, HasSubstr("RTE"));
  EXPECT_THAT(said, Not(HasSubstr("AC  no failure")));
}

TEST_F(ForkSearchEndToEnd, WhatIsSavedIsTheResultOfAFreshRun) {
  write("a.c", program("n < 7 ? n : is_forked() ? -111 : -222"));
  const Outcome outcome = stress("a.c");
  EXPECT_TRUE(ended(outcome, 1, "got -222"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("-111")));
  EXPECT_EQ(read("a-counterexample-1.in"), "7\n");
}

TEST_F(ForkSearchEndToEnd, AProgramMayUseTheNamesOfSystemCalls) {
  write("a.c",
        "#include <stdio.h>\nint fork, read, write, close, wait4, recvmsg, dup2, chdir, syscall;\n"
        "int main(void) { scanf(\"%d\", &read); printf(\"%d\\n\", read + fork + syscall); }\n");
  EXPECT_TRUE(ended(stress("a.c"), 0, "no failure"));
}

TEST_F(ForkSearchEndToEnd, AScriptKeepsItsOwnModuleOfAStandardName) {
  write("heapq.py", "def same(n):\n    return n\n");
  write("a.py", "import heapq\nprint(heapq.same(input()))\n");
  const Outcome outcome = stress("a.py");
  EXPECT_TRUE(ended(outcome, 0, "no failure"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("not counted")));
}

}  // namespace
}  // namespace judge
