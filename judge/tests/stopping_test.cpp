// Every command ends: on endless input with a refusal, and on slow programs at the time given. No
// test here reads a clock. Each slow program would end by itself, and then with another result.

#include <fmt/format.h>

#include <csignal>

#include "tests/playground.hpp"

namespace judge {
namespace {

class StoppingEndToEnd : public Playground {
 protected:
  StoppingEndToEnd() {
    write_case("test/1", "5\n", "2\n");
    write("a.sh", "echo 2");
    write("slow.sh", "sleep 8; touch " + path("finished").string());
  }

  // Each folder has two links to the one before, so there are 2^24 ways to the first.
  void write_doubling_links(const std::string& folder) const {
    write(folder + "/0/a.sh", "echo 2");
    for (int level = 1; level < 25; ++level) {
      const fs::path here = path(folder) / std::to_string(level);
      fs::create_directory(here);
      for (const char* name : {"x", "y"}) {
        fs::create_symlink("../" + std::to_string(level - 1), here / name);
      }
    }
  }
};

TEST_F(StoppingEndToEnd, LinksThatMultiplyAndEndlessDepthAreRefused) {
  write_doubling_links("many");
  write(
      "zip.py",
      "import os, zipfile\nwith zipfile.ZipFile('class/links.zip', 'w') as z:\n"
      "  z.write('many/0/a.sh')\n"
      "  for level in range(1, 25):\n    for name in 'xy':\n"
      "      link = zipfile.ZipInfo(f'many/{level}/{name}'); link.external_attr = 0o120777 << 16\n"
      "      z.writestr(link, f'../{level - 1}')\n"
      "with zipfile.ZipFile('class/deep.zip', 'w') as z: z.writestr('d/' * 3000 + 'a.sh', 'echo "
      "2')");
  write("class/right.sh", "echo 2");
  ASSERT_TRUE(ended(run("python3 zip.py"), 0));
  EXPECT_TRUE(ended(judge("grade class --cases test"), 1, "1 AC, 2 CE"));
  for (const char* line :
       {"test a.sh --cases many", "test many --cases test", "test a.sh --cases class/links.zip"}) {
    EXPECT_TRUE(ended(judge(line), 2, "in more than 100 ways")) << line;
  }
  write("p/problem.yaml", "limits: {time_limit: 1}");
  write_case("p/data/secret/1", "5\n", "2\n");
  write("p/input_validators/v/v.sh", "exit 42");
  write_doubling_links("p/input_validators/v/.hidden");
  for (const char* line : {"verify p", "verify p --no-sandbox"}) {
    EXPECT_TRUE(ended(judge(line), 2, "in more than 100 ways")) << line;
  }
  write_case("deep/" + join(Words(70, "d"), "/"), "5\n", "2\n");
  EXPECT_TRUE(ended(judge("test a.sh --cases deep"), 2, "nested more than 64 deep"));
}

TEST_F(StoppingEndToEnd, EveryYamlFileHasLimits) {
  std::string multiplying = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 40; ++level) {
    multiplying += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  }
  const auto nested = [](std::size_t depth) {
    return "credits: " + std::string(depth, '[') + std::string(depth, ']');
  };
  const std::map<std::string, std::string> causes{
      {"credits: &b [*b]", "an alias stands inside the value that it repeats"},
      {multiplying, "its aliases repeat more than 1 MiB"},
      {nested(200), "it is nested more than 100 deep"},
      {nested(5'000), "it is nested more than 100 deep"}};
  write_case("p/data/secret/1", "5\n", "2\n");
  write("p/submissions/accepted/a.sh", "echo 2");
  for (const std::string file :
       {"p/problem.yaml", "p/generators/generators.yaml", "p/data/secret/test_group.yaml",
        "p/data/secret/1.yaml", "p/submissions/submissions.yaml", "p/judge.yaml",
        "p/best_scores.yaml", "../config/rubble-kit/settings.yaml"}) {
    for (const auto& [text, cause] : causes) {
      write(file, text);
      const Outcome outcome = judge("test a.sh --cases p -t 1 --scorer a.sh");
      EXPECT_TRUE(ended(outcome, 2, cause)) << file;
      EXPECT_THAT(outcome.err, HasSubstr(fs::path(file).filename().string() + ':'));
    }
    fs::remove(path(file));
  }
  write("p/problem.yaml", "a: &a [x, y]\ncredits: [*a, *a]");
  EXPECT_TRUE(ended(judge("test a.sh --cases p -t 1"), 0));
}

TEST_F(StoppingEndToEnd, ANamedPipeInAPackageIsNotWaitedFor) {
  write_case("p/data/secret/1", "5\n", "2\n");
  for (const std::string file : {"p/problem.yaml", "p/judge.yaml", "p/.timelimit"}) {
    ASSERT_TRUE(ended(run("mkfifo " + file), 0));
    EXPECT_TRUE(ended(judge("test a.sh --cases p"), 2, "it is no ordinary file")) << file;
    fs::remove(path(file));
  }
}

TEST_F(StoppingEndToEnd, CtrlCEndsAJudgeThatIsStuckInARead) {
  ASSERT_TRUE(ended(run("mkfifo pipe"), 0));
  // Once the judge has opened the pipe, this holds it open for a while, and sends nothing.
  const Child writer = start("sh -c 'exec 3> pipe; echo open; exec sleep 60'");
  Child reading =
      start("sh -c " + shell_quote("exec " + judge_program() + " report /dev/stdin < pipe"));
  ASSERT_TRUE(writer.prints("open"));
  const fs::path process = "/proc/" + std::to_string(reading.pid());
  ASSERT_TRUE(eventually([&] { return list_folder(process / "task").size() > 1; }));
  EXPECT_TRUE(ended(reading.end_with(SIGINT), 130, "interrupted"));
  EXPECT_THAT(read_file("/proc/" + std::to_string(writer.pid()) + "/stat"), HasSubstr(") S "));
}

TEST_F(StoppingEndToEnd, ASearchLeavesOutCasesThatItCannotAfford) {
  write_case("test/huge", std::string(5 << 20, '7'), "2\n");
  for (const char* line :
       {"stress a.sh --runs 3", "worst a.sh --runs 3 --save out", "shape a.sh"}) {
    const Outcome outcome = judge(line);
    EXPECT_TRUE(ended(outcome, 0, "so it leaves out huge")) << line;
    EXPECT_THAT(outcome.all(), HasSubstr("learned from 1 case"));
  }
}

TEST_F(StoppingEndToEnd, AHugeFailingInputIsKeptAndNotShrunk) {
  write_case("test/huge", std::string((32 << 20) + 1, '7'), "3\n");
  write("three.sh", "echo 3");
  const Outcome outcome = judge("test a.sh --only huge --shrink --reference three.sh --save out");
  EXPECT_TRUE(ended(outcome, 1, "over 32 MiB is not shrunk"));
  EXPECT_THAT(outcome.out, HasSubstr(" 0 tries"));
  EXPECT_EQ(fs::file_size(path("out/counterexample-1.in")), fs::file_size(path("test/huge.in")));
}

TEST_F(StoppingEndToEnd, NoSlowHelperKeepsASearchPastItsTime) {
  for (const std::string role : {"reference", "generator", "validator", "checker", "interactor"}) {
    const Outcome outcome = judge(fmt::format("stress a.sh -t 0.1 --seconds 0 --{} slow.sh", role));
    EXPECT_TRUE(ended(outcome, 2, "did not finish in time")) << role;
    EXPECT_FALSE(exists("finished")) << role;
  }
  write("crash.sh", "exit 1");
  EXPECT_TRUE(ended(judge("worst crash.sh -t 0.5 --seconds 0 --reference slow.sh --save out"), 1,
                    "did not answer the worst input in time"));
  EXPECT_FALSE(exists("finished"));
}

TEST_F(StoppingEndToEnd, ShrinkingEndsOnTimeAndKeepsWhatItHas) {
  write("gen.sh", "echo 9");
  write("brute.sh", "read n; [ $n = 9 ] || sh " + path("slow.sh").string() + "; echo 3");
  EXPECT_TRUE(ended(
      judge("stress a.sh -t 0.5 --generator gen.sh --reference brute.sh --shrink-seconds 0.5"), 1,
      "until the time ran out"));
  EXPECT_FALSE(exists("finished"));
}

TEST_F(StoppingEndToEnd, WorstGoesByTimeWhereCountingIsTooSlow) {
  // Only the counting build has this function, and in that the program spins for 20 s of CPU.
  write("a.c",
        "#include <time.h>\nvoid __sanitizer_cov_trace_pc(void) __attribute__((weak));\n"
        "int main() { while (__sanitizer_cov_trace_pc && clock() < 20 * CLOCKS_PER_SEC) {} }");
  EXPECT_TRUE(ended(judge("worst a.c -t 3 --seconds 1 --runs 3"), 0, "so it goes by CPU time"));
}

TEST_F(StoppingEndToEnd, CompareSaysWhenItsTimeIsTooShort) {
  write("nap.sh", "sleep 0.5; echo 2");
  EXPECT_TRUE(ended(judge("compare nap.sh nap.sh -t 0.2 --seconds 0"), 2, "give more --seconds"));
}

using SlowGrowth = Playground;

TEST_F(SlowGrowth, AnsweringSavedInputsWritesNoMoreForEachAsTheyMultiply) {
  const auto bytes_for_each = [&](int count) {
    const std::string package = "p" + std::to_string(count);
    write(package + "/submissions/accepted/a.sh", "echo 2");
    for (int i = 0; i < count; ++i) write(fmt::format("{}/data/secret/{}.in", package, i), "1\n");
    // A shell's account of what was written takes in its children's.
    const std::string said =
        run("sh -c " + shell_quote(judge_program() + " gen -j 1 --no-sandbox " + package +
                                   " && cat /proc/$$/io"))
            .out;
    EXPECT_THAT(said, HasSubstr(fmt::format("{} answered", count)));
    return std::stod(said.substr(said.find("wchar:") + 6)) / count;
  };
  EXPECT_LT(bytes_for_each(800), bytes_for_each(200));
}

}  // namespace
}  // namespace judge
