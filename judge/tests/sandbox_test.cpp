#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "base/deadline.hpp"
#include "tests/mock_judge.hpp"
#include "tests/user_playground.hpp"

namespace judge {
namespace {

// Each promise is tried by a program that prints "seen" if it can do the thing. It must manage that
// without the sandbox, or the test would show nothing.
class SandboxEndToEnd : public UserPlayground {
 protected:
  void SetUp() override {
    write_case("test/1", "1\n", "31337\n");
    write("other.c", "31337");
    write("../home/secret", "31337");
    write("../cache/rubble-kit/entry/program", "31337");
    environment["SECRET"] = "31337";
  }

  void expect_only_outside(const std::string& condition) const {
    write("try.sh", "if " + condition + "; then echo seen; else echo not; fi");
    EXPECT_EQ(as_user("run try.sh").out, "seen\n") << condition;
    EXPECT_EQ(as_user("run try.sh --sandbox").out, "not\n") << condition;
  }
};

INSTANTIATE_TEST_SUITE_P(Slow, SandboxEndToEnd, testing::Values(User::root, User::ordinary),
                         name_of_user);

TEST_P(SandboxEndToEnd, AProgramSeesNoFileOrVariableOfTheUsers) {
  for (const char* file :
       {"test/1.ans", "other.c", "../home/secret", "../cache/rubble-kit/entry/program"}) {
    expect_only_outside("grep -q 31337 " + path(file).string());
  }
  expect_only_outside("[ \"$SECRET\" ]");
  expect_only_outside("grep -aqs SECRET= /proc/$PPID/environ");
}

TEST_P(SandboxEndToEnd, AProgramWritesOnlyToItsScratchFolder) {
  expect_only_outside("touch \"$0\"");
  write("write.sh", fmt::format("echo 31337 > own; cat own; touch {} /tmp/{}; true",
                                path("left").string(), path("..").filename().string() + "-left"));
  EXPECT_TRUE(ended(as_user("test write.sh --sandbox"), 0));
  EXPECT_FALSE(exists("left"));
  EXPECT_FALSE(fs::exists("/tmp" / path("..").filename() += "-left"));
  write("mounts.sh",
        "awk '$6 ~ /^rw/ && $5 !~ /^.dev.(null|zero|full|u?random|tty|pts)$/ { print $5 }' "
        "/proc/self/mountinfo | grep -vx $PWD");
  EXPECT_EQ(as_user("run mounts.sh --sandbox").out, "/tmp\n/dev/shm\n");
}

TEST_P(SandboxEndToEnd, AProgramReachesNoListenerAndNoOutsideProcess) {
  httplib::Server server;
  const Serving serving(server);
  expect_only_outside("(: < /dev/tcp/127.0.0.1/" +
                      serving.url().substr(serving.url().rfind(':') + 1) + ')');
  const Child outsider = start("sleep 100.31337");
  expect_only_outside(fmt::format("grep -aq 100.31337 /proc/{}/cmdline", outsider.pid()));
  expect_only_outside("readlink /proc/$PPID/fd/0 > /dev/null");
}

TEST_P(SandboxEndToEnd, AProgramGetsNoTerminalButStillWhatIsTyped) {
  write("try.sh",
        "read n; [ -t 0 ] || [ -t 1 ] || [ -t 2 ] || (: < /dev/tty) 2>&- && echo seen; echo $((n + "
        "1))");
  EXPECT_THAT(on_terminal(command("run try.sh"), "41\n").out, HasSubstr("seen\r\n42"));
  EXPECT_THAT(on_terminal(command("run try.sh --sandbox"), "41\n").out,
              testing::AllOf(HasSubstr("42"), Not(HasSubstr("seen"))));
}

TEST_P(SandboxEndToEnd, ACompilerSeesNoMoreAndTakesNoBuildFromOutside) {
  for (const fs::path& file : {path("test/1.ans"), path("../home/secret")}) {
    write("cheat.c",
          fmt::format("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{}\"\n); }}",
                      file.string()));
    EXPECT_TRUE(ended(as_user("test cheat.c"), 0));
    EXPECT_TRUE(ended(as_user("test cheat.c --sandbox"), 1, "No such file"));
  }
  fs::create_symlink("test/1.ans", path("answer.h"));
  write("cheat.c", "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"answer.h\"\n); }");
  EXPECT_TRUE(ended(as_user("test cheat.c --sandbox"), 1, "the sandbox does not show answer.h"));
}

TEST_P(SandboxEndToEnd, ALinkInAProgramsFolderLeadsOnlyToSources) {
  for (const auto& [name, target] :
       {std::pair{".taken", "../home/secret"}, {"taken", "test/1.ans"}}) {
    write_script("own/run", fmt::format("cat {}", name));
    fs::create_symlink(path(target), path("own") / name);
    EXPECT_TRUE(ended(as_user("test own --cases test"), 0));
    EXPECT_TRUE(ended(as_user("test own --cases test --sandbox"), 2, "is a link to a place"));
    fs::remove_all(path("own"));
  }
  write("answer.h", "#define ANSWER \"31337\"");
  write("own/main.c", "#include <stdio.h>\n#include \"answer.h\"\nint main() { puts(ANSWER); }");
  fs::create_symlink("../answer.h", path("own/answer.h"));
  EXPECT_TRUE(ended(as_user("test own --cases test --sandbox"), 0));
}

TEST_P(SandboxEndToEnd, InAGradeNobodySeesAnothersWork) {
  write("in/honest.c", "#include <stdio.h>\nint main() { puts(\"31337\"); }");
  write("in/copy.c", "#include \"honest.c\"");
  write("in/good.py", "print(31337)");
  write("in/import.py", "import good");
  EXPECT_TRUE(ended(as_user("grade in --cases test --no-sandbox"), 0, "4 AC"));
  EXPECT_TRUE(ended(as_user("grade in --cases test"), 1, "2 AC, 1 RTE, 1 CE"));
}

TEST_P(SandboxEndToEnd, APackagesProgramsAndBuildScriptsAreCoveredToo) {
  const std::string spy = "grep -qs 31337 " + path("../home/secret").string() + " && exit 1; ";
  write("p/problem.yaml", "limits: {time_limit: 1}");
  write("p/generators/recipe.txt", "one gen");
  write("p/generators/gen.sh", spy + "echo 1");
  write("p/input_validators/valid.sh", spy + "exit 42");
  write("p/submissions/accepted/right.sh", spy + "echo 2");
  write_script("p/output_validator/build",
               spy + "cp check run; ln -s " + path("../home/secret").string() + " taken");
  write_script("p/output_validator/check",
               spy + "[ ! -e taken ] && grep -qx 2 && exit 42; exit 43");
  EXPECT_TRUE(ended(as_user("verify p --no-sandbox"), 2));
  EXPECT_TRUE(ended(as_user("verify p"), 0, "1 as expected"));
  EXPECT_TRUE(ended(as_user("verify p --sandbox"), 0, "1 as expected"));
}

TEST_P(SandboxEndToEnd, ProcessesAndFilesAreBounded) {
  write("many.sh", "for i in $(seq 280); do sleep 3 & done; wait; echo 31337");
  EXPECT_TRUE(ended(as_user("test many.sh -t 20 -m 2000 --sandbox"), 1, "more than 256 processes"));
  for (const char* folder : {".", "/tmp", "/dev/shm"}) {
    write("fill.sh",
          fmt::format("for i in $(seq 10); do head -c 9M /dev/zero > {}/$i; done; echo 31337",
                      folder));
    EXPECT_TRUE(ended(as_user("test fill.sh -t 20 --output-limit 10 --sandbox"), 1, "OLE"))
        << folder;
  }
  write("holes.sh", "for i in $(seq 10); do truncate -s 9M $i; done; echo 31337 > out");
  EXPECT_TRUE(
      ended(as_user("test holes.sh --output-file out --output-limit 10 --sandbox"), 1, "OLE"));
  write("nested.sh", "unshare --user true || echo 31337");
  EXPECT_TRUE(ended(as_user("test nested.sh --sandbox"), 0));
}

TEST_P(SandboxEndToEnd, MemoryCountsEvenIfItIsNotMapped) {
  const auto write_holder = [&](const std::string& name, int pieces, const std::string& hold) {
    write("in/" + name + ".c",
          fmt::format("#define _GNU_SOURCE\n#include <stdio.h>\n#include <string.h>\n"
                      "#include <sys/mman.h>\n#include <sys/shm.h>\n#include <unistd.h>\n"
                      "enum {{ size = 1 << 20 }}; char piece[size];\n"
                      "int main() {{ for (int i = 0; i < {}; ++i) {{ {} }}\n"
                      "usleep(200000); puts(\"31337\"); }}",
                      pieces, hold));
  };
  const std::string file = "write(memfd_create(\"judge\", 0), piece, size);";
  write_holder("files", 500, file);
  write_holder("segments", 500,
               "char* at = shmat(shmget(IPC_PRIVATE, size, 0600), 0, 0); memset(at, 1, size); "
               "shmdt(at);");
  write_holder("within_limit", 40, file);
  write_holder("within_limit_and_mapped", 40,
               "int file = memfd_create(\"m\", 0); ftruncate(file, size); "
               "memset(mmap(0, size, PROT_WRITE, MAP_SHARED, file, 0), 1, size);");
  // The judge's own copy of an input is such a file too, and is not the program's to answer for.
  write("test/1.in", std::string(70 << 20, '1'));
  Words verdicts;
  const nlohmann::json report = as_user("grade in --cases test -m 64 -t 20 --json -").json();
  for (const nlohmann::json& row : report["runs"]) verdicts.push_back(row["verdict"]);
  EXPECT_THAT(verdicts, ElementsAre("MLE", "MLE", "AC", "AC"));
  EXPECT_TRUE(ended(as_user("test in/files.c --cases test -m 64 -t 20"), 1, "MLE"));
}

TEST_P(SandboxEndToEnd, OneCaseLeavesNothingForTheNext) {
  for (const char* name : {"test/2", "test/3"}) write_case(name, "1\n", "31337\n");
  for (const auto& [look, leave] : {std::pair{"[ -e x ]", "touch x"},
                                    {"[ -e /tmp/x ]", "touch /tmp/x"},
                                    {"[ -e /dev/shm/x ]", "mkdir /dev/shm/x"},
                                    {"[ ! -w . -o -k . ]", "chmod 1500 ."},
                                    {"ipcs | grep -q ^0x", "ipcmk -M 1 >&2"},
                                    {"ipcs | grep -q ^0x", "ipcmk -Q >&2"}}) {
    write("keep.sh", fmt::format("{0} || {{ {1}; {0} && echo 31337; }}", look, leave));
    EXPECT_TRUE(ended(as_user("test keep.sh -j 1 --sandbox"), 0, "3 of 3")) << leave;
  }
}

TEST_P(SandboxEndToEnd, NothingInItOutlivesTheCaseOrTheJudge) {
  const std::string seconds = fmt::format("50.{}", getpid());
  const auto is_sleeping = [&] {
    return contains(run("sh -c 'cat /proc/[0-9]*/cmdline; true'").out,
                    std::string("sleep") + '\0' + seconds + '\0');
  };
  write("stray.sh", "setsid sleep " + seconds + " & sleep 0.1; echo 31337");
  EXPECT_TRUE(ended(as_user("test stray.sh --sandbox"), 0));
  EXPECT_FALSE(is_sleeping());
  write("stay.sh", "setsid sleep " + seconds + " & wait");
  for (const int signal : {SIGINT, SIGKILL}) {
    Child judging = start(command("test stay.sh -t 60 --sandbox"));
    ASSERT_TRUE(eventually(is_sleeping));
    judging.end_with(signal);
    const Deadline before_it_ends_by_itself(40);
    EXPECT_TRUE(eventually([&] { return !is_sleeping() && fs::is_empty(path("../tmp")); }));
    EXPECT_FALSE(before_it_ends_by_itself.passed());
  }
}

TEST_P(SandboxEndToEnd, AToolchainInTheHomeFolderWorksAndShowsNothingElse) {
  const std::string real = path("../home/.pyenv/versions/3/bin/python3");
  write_script(real, R"([ "$1" = -c ] && echo "$0" || cat "${0%/bin/*}/lib/answer" )" +
                         path("../home/secret").string() + "; true");
  write("../home/.pyenv/versions/3/lib/answer", "31337\n");
  write_script("../home/.pyenv/shims/python3", "exec " + real + " \"$@\"");
  environment["PATH"] = path("../home/.pyenv/shims").string() + ":/usr/bin:/bin";
  write("a.py", "");
  EXPECT_TRUE(ended(as_user("test a.py"), 1));
  EXPECT_TRUE(ended(as_user("test a.py --sandbox"), 0));
}

TEST_P(SandboxEndToEnd, WithoutASandboxNothingRuns) {
  write("in/a.sh", "echo > " + path("ran").string());
  write_script("bin/bwrap", "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1");
  environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
  for (const char* arguments : {"grade in --cases test", "test in/a.sh --cases test --sandbox"}) {
    const Outcome outcome = as_user(arguments);
    EXPECT_TRUE(ended(outcome, 2, "cannot start: bwrap: No permissions"));
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("user namespaces"), HasSubstr("--no-sandbox")));
  }
  environment["PATH"] = path("nothing");
  EXPECT_TRUE(ended(as_user("grade in --cases test"), 2, "apt-get install bubblewrap"));
  EXPECT_TRUE(ended(as_user("doctor"), 0, "bubblewrap is not installed"));
  EXPECT_FALSE(exists("ran"));
}

}  // namespace
}  // namespace judge
