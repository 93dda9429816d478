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

TEST_F(BlameEndToEnd, AFullDiskIsNotTheSolutionsFault) {
  write_script("solve", "env LC_ALL=C echo 1 > /dev/full");
  EXPECT_TRUE(ended(judge("test solve"), 2, "No space left"));
  write("../config/rubble-kit/settings.yaml",
        "languages: {c: {compile: 'env LC_ALL=C cp {source} /dev/full', static_flags: ''}}");
  write("a.c", "int main(void) {}");
  EXPECT_TRUE(ended(judge("test a.c"), 2, "cannot compile: No space left"));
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

TEST_F(SlowBlame, AnInheritedLimitIsMetOrNamed) {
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
