#include "base/text.hpp"
#include "platform/machine.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// Each program spins until its own CPU clock shows a set time, so the ratios hold on any machine.
class CompareEndToEnd : public Playground {
 protected:
  CompareEndToEnd() { write_case("test/1", "", "ok\n"); }

  void write_spinner(const std::string& name, const std::string& milliseconds) {
    write(name,
          "#include <stdio.h>\n#include <time.h>\n#include \"pace.h\"\n"
          "int main(void) { while (clock() < 1000 * (" +
              milliseconds + ")) {} puts(\"ok\"); }\n");
    if (!exists("pace.h")) write("pace.h", "#define PACE 10\n");
  }

  void commit_all() {
    for (const char* command :
         {"init -q", "add .", "-c user.name=t -c user.email=t@t.invalid commit -qm all"}) {
      ASSERT_TRUE(ended(run(std::string("git ") + command), 0));
    }
  }
};

TEST_F(CompareEndToEnd, OnlyASlowdownPastTheThresholdFails) {
  write_spinner("quick.c", "10");
  write_spinner("slow.c", "40");
  const Outcome slower = judge("compare quick.c slow.c --json -");
  EXPECT_TRUE(ended(slower, 1, "cases that changed most"));
  EXPECT_TRUE(ended(slower, 1, "peak memory"));
  const nlohmann::json result = slower.json();
  EXPECT_EQ(result["format"], 1);
  EXPECT_EQ(result["finding"], "slower");
  EXPECT_EQ(result["startup_dominates"], false);
  EXPECT_LT(result["low"], result["ratio"]);
  EXPECT_LT(result["ratio"], result["high"]);
  EXPECT_TRUE(ended(judge("compare slow.c quick.c"), 0, "faster  new/old"));
  EXPECT_TRUE(ended(judge("compare quick.c slow.c --threshold 1000"), 0, "same  new/old"));
}

// On a shared core `shy.c` does less work, as does a program that stops by the wall clock,
// and `fussy.c` fails. The threshold is the true ratio, so the ordinary pairs cannot settle it.
TEST_F(CompareEndToEnd, WhatSharingACoreChangesDoesNotCount) {
  if (available_cores() < 2) GTEST_SKIP() << "a program cannot tell that it shares a core";
  write("pace.h",
        "#include <stdlib.h>\nint sched_getaffinity(int, size_t, void*);\n"
        "int is_pinned(void) { unsigned long long cores[16] = {0}; int count = 0;\n"
        "  sched_getaffinity(0, sizeof cores, cores);\n"
        "  for (int i = 0; i < 16; ++i) count += __builtin_popcountll(cores[i]);\n"
        "  return count == 1; }\n");
  write_spinner("old.c", "10");
  write_spinner("shy.c", "is_pinned() ? 6 : 10");
  write_spinner("fussy.c", "is_pinned() ? (exit(1), 0) : 10");
  for (const std::string name : {"shy.c", "fussy.c"}) {
    const Outcome outcome = judge("compare old.c " + name + " --threshold 0 --seconds 2 --json -");
    EXPECT_NEAR(outcome.json()["ratio"].get<double>(), 1, 0.15) << outcome.all();
  }
}

TEST_F(CompareEndToEnd, NoiseIsCalledUnclear) {
  write_spinner("quick.c", "10");
  write_script("erratic", "echo >> " + path("count").string() + "; [ $(($(wc -l < " +
                              path("count").string() +
                              ") % 2)) = 0 ] && head -c 100M /dev/zero | md5sum >&2; echo ok");
  EXPECT_TRUE(ended(judge("compare quick.c erratic --seconds 0"), 0, "unclear"));
}

TEST_F(CompareEndToEnd, BothMustPassFirst) {
  write_spinner("quick.c", "1");
  write_script("wrong", "echo no");
  EXPECT_TRUE(ended(judge("compare quick.c wrong"), 1, "wrong must pass the cases"));
  EXPECT_TRUE(ended(judge("compare wrong quick.c"), 1, "wrong must pass the cases"));
  EXPECT_TRUE(ended(judge("compare quick.c"), 2, "OLD and NEW"));
}

TEST_F(CompareEndToEnd, StartUpThatDrownsTheWorkIsNamed) {
  write_spinner("idle.c", "0");
  EXPECT_THAT(judge("compare idle.c idle.c --seconds 0.2").all(), HasSubstr("start-up"));
}

TEST_F(CompareEndToEnd, ARevisionBringsItsOwnHeadersAndLeavesTheWorkTreeAlone) {
  write_spinner("a.c", "PACE");
  commit_all();
  write("pace.h", "#define PACE 40\n");
  write("staged", "");
  ASSERT_TRUE(ended(run("git add staged"), 0));
  const std::string status = run("git status --porcelain").out;
  const std::string index = read(".git/index");
  environment["GIT_INDEX_FILE"] = path(".git/index");
  EXPECT_TRUE(ended(judge("compare a.c --against HEAD"), 1, "slower"));
  EXPECT_EQ(read(".git/index"), index);
  EXPECT_EQ(run("git status --porcelain").out, status);
  EXPECT_TRUE(ended(judge("compare a.c --against nothing"), 2, "no revision 'nothing'"));
  write_spinner("new.c", "1");
  EXPECT_TRUE(ended(judge("compare new.c --against HEAD"), 2, "new.c does not exist in HEAD"));
}

TEST_F(CompareEndToEnd, InstructionCountsRepeat) {
  for (const std::string rounds : {"1000000", "1100000"}) {
    write(rounds + ".c", "#include <stdio.h>\nint main(void) { for (volatile int i = 0; i < " +
                             rounds + "; ++i) {} puts(\"ok\"); }");
  }
  const Outcome first = judge("compare 1000000.c 1100000.c --instructions --json -");
  EXPECT_TRUE(ended(first, 1, "counted exactly"));
  EXPECT_NEAR(first.json()["ratio"].get<double>(), 1.1, 0.005);
  EXPECT_EQ(judge("compare 1000000.c 1100000.c --instructions --json -").json()["ratio"],
            first.json()["ratio"]);
  environment["PATH"] = path();
  EXPECT_TRUE(ended(judge("compare 1000000.c 1100000.c --instructions"), 2, "needs valgrind"));
}

}  // namespace
}  // namespace judge
