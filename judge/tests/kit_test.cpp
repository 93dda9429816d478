#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class SlowKit : public Playground {
 protected:
  void expect_sound_package(const std::string& name) {
    copy_kit();
    const std::string checksums = "cases/" + name + "/generators/checksums.txt";
    const std::string committed = read(checksums);
    // The limit is raised because the machine's speed is not on trial.
    const Outcome tested = judge("test " + name + " -t 20 --json -");
    EXPECT_TRUE(ended(tested, 0, "AC"));
    EXPECT_GE(tested.verdicts().size(), 100);
    EXPECT_EQ(read(checksums), committed);
    EXPECT_TRUE(ended(judge("verify " + name + " -t 20"), 0, "9 as expected, 0 missed, 0 skipped"));
  }
};

TEST_F(SlowKit, RigidRubbleIsSound) {
  expect_sound_package("rigidrubble");
}

TEST_F(SlowKit, TheMatrixGameIsSound) {
  expect_sound_package("matrixgame");
}

TEST_F(SlowKit, AnotherCompilerGeneratesTheSameBytes) {
  copy_kit();
  write("../config/rubble-kit/settings.yaml",
        "languages: {cpp: {compile: 'clang++ -std=c++17 -O1 {sources} -o {binary}'}}");
  EXPECT_TRUE(ended(judge("gen"), 0, "0 up to date"));
}

class SetUpScript : public Playground {
 protected:
  // A machine with only a shell, and the given programs.
  Outcome set_up(const std::string& user, const Words& programs) {
    for (const char* tool : {"cat", "env"}) {
      fs::create_symlink(fs::path("/usr/bin") / tool, path(tool));
    }
    write_script("id", "echo " + user);
    for (const std::string& program : programs) {
      write_script(program, "echo " + program + " \"$@\" >> log");
    }
    environment["PATH"] = path();
    return run("/bin/sh " +
               shell_quote((source_folder() / "judge/packaging/install-missing.sh").string()) +
               " lint");
  }
};

TEST_F(SetUpScript, TouchesNothingWhenNothingIsMissing) {
  EXPECT_EQ(set_up("0", {"apt-get", "clang-format", "clang-tidy", "flake8", "mypy"}).all(), "");
  EXPECT_FALSE(exists("log"));
}

TEST_F(SetUpScript, InstallsOnlyWhatIsMissing) {
  EXPECT_TRUE(ended(set_up("0", {"apt-get", "clang-format", "flake8", "mypy"}), 0,
                    "Installing with apt-get: clang-tidy"));
  EXPECT_THAT(read("log"), HasSubstr("--no-install-recommends clang-tidy\n"));
}

TEST_F(SetUpScript, UsesSudoForOtherUsers) {
  EXPECT_TRUE(ended(set_up("1000", {"apt-get", "sudo"}), 0, "Installing with sudo apt-get"));
  EXPECT_THAT(read("log"), HasSubstr("sudo apt-get update"));
}

TEST_F(SetUpScript, ListsThePackagesWhereItCannotInstall) {
  EXPECT_TRUE(ended(set_up("1000", {"apt-get"}), 1, "clang-format clang-tidy"));
  EXPECT_FALSE(exists("log"));
}

}  // namespace
}  // namespace judge
