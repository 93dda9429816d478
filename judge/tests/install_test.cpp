#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class SlowInstall : public Playground {
 protected:
  void clone_the_working_copy() {
    for (const char* part : {"CMakeLists.txt", "Makefile", "README.md", "docs", "judge"}) {
      for (const fs::path file : files_of(source_folder() / part)) {
        const fs::path copy = path("origin") / file.lexically_relative(source_folder());
        fs::create_directories(copy.parent_path());
        fs::copy(file, copy);
      }
    }
    for (const char* command :
         {"init -q", "add .", "-c user.name=t -c user.email=t@t.invalid commit -qm all"}) {
      ASSERT_TRUE(ended(run(std::string("git -C origin ") + command), 0));
    }
    ASSERT_TRUE(ended(
        run("git clone -q " + shell_quote("file://" + path("origin").string()) + " 'the clone'"),
        0));
  }

  void expect_working_installation(const std::string& prefix) {
    const std::string folder = "contest-" + fs::path(prefix).filename().string();
    write(folder + "/empty", "");
    const std::string installed =
        "env -C " + folder + ' ' + shell_quote(path(prefix + "/bin/judge").string());
    EXPECT_TRUE(ended(run(installed + " new a"), 0));
    EXPECT_TRUE(ended(run(installed + " add a empty empty"), 0));
    EXPECT_TRUE(ended(run(installed + " test --html r.html"), 0, "1 of 1 passed"));
    for (const char* file : {"bash-completion/completions/judge", "zsh/vendor-completions/_judge",
                             "doc/rubble-kit/docs/reference.md"}) {
      EXPECT_TRUE(exists(prefix + "/share/" + file)) << file;
    }
  }
};

TEST_F(SlowInstall, BothWaysWorkOnceTheCheckoutIsGone) {
  clone_the_working_copy();
  environment["MAKEFLAGS"] = "";
  // Optimising is most of a build, and is not on trial here. Without it, Clang is the quicker.
  environment["CXX"] = "clang++";
  environment["CXXFLAGS"] = "-O0";
  ASSERT_TRUE(ended(
      run("make -C 'the clone' install deb PREFIX=" + shell_quote(path("prefix").string())), 0));
  for (const fs::path& file : list_folder(path("the clone/build"))) {
    if (file.extension() == ".deb") fs::copy(file, path("kit.deb"));
  }
  for (const char* library : {"libcurl4", "libzip", "libssl", "libcpp-httplib0", "libc6"}) {
    EXPECT_TRUE(ended(run("dpkg-deb --field kit.deb Depends"), 0, library));
  }
  ASSERT_TRUE(ended(run("dpkg-deb --extract kit.deb root"), 0));
  fs::remove_all(path("the clone"));
  fs::remove_all(path("origin"));
  expect_working_installation("prefix");
  expect_working_installation("root/usr");
}

class CompletionEndToEnd : public Playground {
 protected:
  CompletionEndToEnd() {
    for (const char* folder : {"solutions", "cases/alpha", "cases/also", "cases/beta"}) {
      fs::create_directories(path(folder));
    }
    environment["PATH"] = (build_folder() / "bin").string() + ":/usr/bin:/bin";
    environment["SCRIPTS"] = source_folder() / "judge/packaging";
  }

  void expect_completions(const std::string& shell, const std::string& script) {
    const auto complete = [&](const std::string& words) {
      return split_words(run(shell + " -c " + shell_quote(script) + " shell judge " + words).out);
    };
    EXPECT_THAT(complete("s"), ElementsAre("stress", "shape", "submit"));
    EXPECT_THAT(complete("co"), ElementsAre("compare"));
    EXPECT_THAT(complete("test al"), ElementsAre("alpha", "also"));
    EXPECT_THAT(complete("stress a.cpp --cases ''"), ElementsAre("alpha", "also", "beta"));
    EXPECT_THAT(complete("test --fail"), ElementsAre("--fail-fast"));
    EXPECT_THAT(complete("submit --to ''"), ElementsAre("kattis", "domjudge"));
    EXPECT_THAT(complete("test --checker ''"), IsEmpty());
  }
};

TEST_F(CompletionEndToEnd, Bash) {
  expect_completions(
      "bash",
      R"(. "$SCRIPTS/judge.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _judge; echo "${COMPREPLY[@]}")");
}

TEST_F(CompletionEndToEnd, Zsh) {
  expect_completions(
      "zsh -f",
      R"(fpath=($SCRIPTS); autoload _judge; compadd() { print -l -- ${(P)2} }; words=("$@"); CURRENT=$#; _judge)");
}

}  // namespace
}  // namespace judge
