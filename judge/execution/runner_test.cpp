#include "execution/runner.hpp"

#include <csignal>

#include "execution/capture.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

TEST(Runner, APeakIsNotInheritedFromALargeJudge) {
  const std::vector<char> ballast(400 * mib, 1);
  const Execution execution = Runner().run({{{"/bin/true"}}, {}});
  EXPECT_TRUE(execution.succeeded());
  EXPECT_LT(execution.usage.memory_kib, 4096);
  EXPECT_EQ(ballast.back(), 1);
}

TEST(Runner, AProgramInheritsNoSignalSettingsAndNoDescriptors) {
  const auto previous = std::signal(SIGPIPE, SIG_IGN);
  const Descriptor leaky(dup(STDIN_FILENO));
  EXPECT_EQ(
      run_for_output({{{"/bin/grep", "-cE", "^Sig(Blk|Ign):.*0{7}$", "/proc/self/status"}}, {}})
          .output,
      "2\n");
  EXPECT_EQ(run_for_output({{{"/bin/ls", "/proc/self/fd"}}, {}}).output, "0\n1\n2\n3\n");
  std::signal(SIGPIPE, previous);
}

TEST(Runner, ItCanBeUsedAgainAfterAnAbandonedJob) {
  Runner runner;
  runner.start({{{"/bin/sleep", "50"}}, {}});
  EXPECT_EQ(runner.run({{{"/bin/echo", "a b", "$c"}}, {}}).errors, "a b $c\n");
}

// Its server ends at once, so a runner that tries to fork it has to run it afresh.
Command unservable(const std::string& script) {
  return {.words = {"/bin/sh", "-c", script},
          .server = std::make_shared<ServerStart>(ServerStart{{"/bin/sh"}, {"/bin/true"}})};
}

TEST(Runner, AJobThatIsRunAgainAfreshKeepsItsFolderAndItsFiles) {
  Runner runner;
  runner.allow_forks(true);
  for (int round = 0; round < 3; ++round) {
    const std::string folder = runner.scratch_folder();
    const Execution first = runner.run(
        {.command = unservable("ls; echo 1 > " + shell_quote(folder + "/a")), .out = {"a"}});
    EXPECT_EQ(first.errors, "");
    EXPECT_EQ(first.folder, folder);
    ASSERT_THAT(first.files, ElementsAre(testing::Key("a")));
    EXPECT_EQ(runner.run({.command = unservable("cat a"), .in = {{first.folder}}}).errors, "1\n");
  }
  EXPECT_EQ(runner.forked_runs(), 0);
}

// Page faults stand in for cycles, which few virtual machines can count.
TEST(Runner, EventsAreCountedInAProgramAndItsChildren) {
  Runner runner;
  const auto faults = [&](const std::string& size, std::uint32_t type) {
    Command command{{"/bin/sh", "-c", "yes | head -c " + size + " | sort >/dev/null"}};
    command.counted = {type, PERF_COUNT_SW_PAGE_FAULTS, false};
    const Execution execution = runner.run({command, {.cpu_seconds = 20}});
    EXPECT_TRUE(execution.succeeded());
    return execution.usage.events;
  };
  EXPECT_EQ(faults("1", PERF_TYPE_MAX + 1000), 0);
  const std::uint64_t few = faults("1", PERF_TYPE_SOFTWARE);
  if (few == 0) GTEST_SKIP() << "this system lets nobody count events";
  EXPECT_GT(faults("500K", PERF_TYPE_SOFTWARE), few + 100);
  EXPECT_LT(faults("1", PERF_TYPE_SOFTWARE), few + 100);
}

TEST(InputFile, TidyingHoldsAcrossChunks) {
  for (const std::size_t length : {65531, 65532, 65533, 65534}) {
    const std::string line(length, 'x');
    const Capture file = Capture::of("\r\n" + line + "\r\n\ry\r");
    EXPECT_EQ(read_file(InputFile(file.path(), InputFile::Form::tidied).path()),
              "\n" + line + "\n\ry\r");
  }
}

TEST(InputFile, LineEndsAreTidiedWhereverTheyAre) {
  const auto as_given = [](const std::string& text) {
    return read_file(InputFile(Capture::of(text).path(), InputFile::Form::tidied).path());
  };
  const std::string line(200'000, 'x');
  EXPECT_EQ(as_given(line + "\r\n"), line + "\n");
  EXPECT_EQ(as_given("a\n" + line + "\r\n"), "a\n" + line + "\n");
  EXPECT_EQ(as_given("a\rb\r"), "a\nb\n");
  const std::string binary = "\r\n" + line + '\0';
  EXPECT_EQ(as_given(binary), binary);
}

using Files = Playground;

TEST_F(Files, CreatingNeverReplaces) {
  EXPECT_TRUE(WritableFolder(path()).create("a/b", "first"));
  EXPECT_FALSE(WritableFolder(path()).create("a/b", "second"));
  EXPECT_EQ(read("a/b"), "first");
  EXPECT_EQ(std::distance(fs::directory_iterator(path("a")), {}), 1);
}

TEST_F(Files, AJobGetsAndLeavesWhatItDeclares) {
  write("given", "1");
  write("folder/inner", "2");
  Runner runner;
  const Execution execution =
      runner.run({.command = {{"/bin/sh", "-c", "cat a inner > b; : > a; : > c; ln -s b link"}},
                  .in = {{path("given"), "a"}, {path("folder")}},
                  .out = {"b", "link", "missing"}});
  ASSERT_THAT(execution.files, ElementsAre(testing::Key("b")));
  EXPECT_EQ(read_file(execution.files.at("b")), "12");
  EXPECT_EQ(read("given"), "1");
}

}  // namespace
}  // namespace judge
