#include <sched.h>
#include <csignal>

#include "tests/playground.hpp"

namespace judge {
namespace {

class BlameEndToEnd : public Playground {
 protected:
  BlameEndToEnd() { write_case("test/1", "", ""); }
};

TEST_F(BlameEndToEnd, ASignalThatTheSolutionRaisesIsItsCrash) {
  for (const std::string signal : {"SYS", "XCPU", "ALRM", "USR1"}) {
    write_script("solve", "kill -" + signal + " $$");
    EXPECT_THAT(judge("test solve --json -").verdicts(), ElementsAre("1 RTE")) << signal;
  }
}

TEST_F(BlameEndToEnd, WhatAProgramPrintsIsNoEvidenceAgainstTheMachine) {
  for (const std::string words :
       {"No space left on device", "Disk quota exceeded", "File too large",
        "solve: error while loading shared libraries: libm.so.6", "/usr/bin/env: x: not found"}) {
    for (const std::string status : {"1", "127"}) {
      write_script("solve", join({"echo '", words, "' >&2; exit ", status}, ""));
      EXPECT_THAT(judge("test solve --json -").verdicts(), ElementsAre("1 RTE")) << words;
    }
  }
  write("a.c", "#error No space left on device");
  EXPECT_TRUE(ended(judge("test a.c"), 1, "CE"));
  write("b.c",
        "#include <stdio.h>\nint main(void) { "
        "fputs(\"error while loading shared libraries\", stderr); return 127; }");
  ASSERT_TRUE(ended(run("gcc b.c -o b"), 0));
  EXPECT_THAT(judge("test b --json -").verdicts(), ElementsAre("1 RTE"));
}

TEST_F(BlameEndToEnd, AMissingLibraryIsNotTheSolutionsFault) {
  write("a.c", "int f(void); int main(void) { return f(); }");
  write("f.c", "int f(void) { return 0; }");
  ASSERT_TRUE(ended(run("gcc -shared f.c -o libgone.so"), 0));
  ASSERT_TRUE(ended(run("gcc a.c -L. -lgone -o a"), 0));
  fs::remove(path("libgone.so"));
  EXPECT_TRUE(ended(judge("test a"), 2, "could not be started: libgone.so"));
}

TEST_F(BlameEndToEnd, AnInterruptedCompilerLeavesNoFile) {
  write_script("compiler", "mktemp > " + path("draft").string() + "; mv draft started; sleep 50");
  write("../config/rubble-kit/settings.yaml", "languages: {c: {compile: ./compiler}}");
  write("a.c", "");
  Child judging = start_judge("test a.c");
  ASSERT_TRUE(eventually([&] { return exists("started"); }));
  EXPECT_EQ(judging.end_with(SIGINT).status, 130);
  EXPECT_TRUE(fs::is_empty(path("../tmp")));
}

// A sanitized judge cannot start under a limit on address space.
class SlowBlame : public BlameEndToEnd {
 protected:
  Outcome under(const std::string& limit, const std::string& arguments) const {
    return run("prlimit " + limit + ' ' + judge_program() + " test " + arguments);
  }
  void write_threads(const std::string& name, const std::string& body,
                     const std::string& starting) const {
    write(name,
          "#include <pthread.h>\n#include <time.h>\n#include <unistd.h>\nvoid* work(void* a) {" +
              body + " return a; }\nint main(void) { pthread_t t; " + starting + " }");
  }
};

TEST_F(SlowBlame, WaitingForACoreIsFreeInThreadsThatHaveEnded) {
  write_threads(
      "a.c", "for (clock_t end = clock() + CLOCKS_PER_SEC / 100; clock() < end;) {}",
      "for (int i = 0; i < 10; ++i) { pthread_create(&t, 0, work, 0); pthread_join(t, 0); }");
  for (int i = 0; i < 20; ++i) write_case("test/" + std::to_string(i), "", "");
  EXPECT_TRUE(ended(run("taskset -c " + std::to_string(sched_getcpu()) + ' ' + judge_program() +
                        " test a.c -t 0.2 -j 20"),
                    0, "20 of 20"));
}

TEST_F(SlowBlame, AFullDiskIsNotTheSolutionsFault) {
  const std::string on_small_disk = join(
      {"bwrap --dev-bind / / --size 2097152 --tmpfs", path("../tmp"), judge_program(), "test "},
      " ");
  write_script("solve", "head -c 3000000 /dev/zero > file 2>&-");
  EXPECT_TRUE(ended(run(on_small_disk + "solve"), 2, "No space left"));
  write("a.c", "char table[3000000] = {1}; int main(void) { return table[1]; }");
  EXPECT_TRUE(ended(run(on_small_disk + "a.c"), 2, "cannot compile: No space left"));
}

TEST_F(SlowBlame, AnInheritedLimitIsMetOrNamed) {
  write_script("solve", "echo cannot allocate >&2; exit 1");
  EXPECT_TRUE(ended(under("--as=3072000000", "solve"), 1, "RTE"));
  write_threads("a.c", "sleep(5);",
                "for (int i = 0; i < 4; ++i) if (pthread_create(&t, 0, work, 0)) return 1;");
  EXPECT_TRUE(ended(under("--as=3072000000", "a.c"), 0));
  write("a.py", "x = bytearray(900 << 20)");
  EXPECT_TRUE(ended(under("--as=800000000", "a.py -m 2000"), 2, "(ulimit -v)"));
  write_script("flood", "head -c 10000000 /dev/zero | tr '\\0' ' '");
  EXPECT_TRUE(ended(under("--fsize=4096000", "flood"), 2, "3.9 MiB on file size (ulimit -f)"));
  EXPECT_TRUE(ended(under("--fsize=4096000:unlimited", "flood"), 0));
  write("spin.c", "#include <time.h>\nint main(void) { while (clock() < 2 * CLOCKS_PER_SEC) {} }");
  EXPECT_TRUE(ended(under("--cpu=1", "spin.c -t 5"), 2, "(ulimit -t)"));
  write("deep.c", "int main(void) { volatile char a[20 << 20]; a[0] = 0; return a[0]; }");
  EXPECT_TRUE(ended(under("--stack=8388608", "deep.c"), 1, "(ulimit -s)"));
  write("test/1.in", std::string(5'000'000, '1'));
  EXPECT_TRUE(ended(under("--fsize=4096000", "a.c"), 2, "(ulimit -f)"));
}

}  // namespace
}  // namespace judge
