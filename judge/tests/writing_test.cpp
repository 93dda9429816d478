// What the judge writes goes only where it should, and what it has found is never lost to a write.

#include <fmt/format.h>

#include <csignal>
#include <random>

#include "tests/playground.hpp"

namespace judge {
namespace {

class WritingEndToEnd : public Playground {
 protected:
  WritingEndToEnd() {
    write_case("test/1", "1\n", "2\n");
    write("a.sh", "# For Rubble Kit: {\"format\":1, <testsuites> submission,verdict,\necho 2\n");
  }

  fs::perms mode_of(const std::string& name) const { return fs::status(path(name)).permissions(); }
};

TEST_F(WritingEndToEnd, OutputsStayInTheirFolder) {
  for (const std::string folder : {"test/", ""}) {
    write(folder + "in1.txt", "1\n");
    write(folder + "ans1.txt", "2\n");
  }
  EXPECT_TRUE(ended(judge("test a.sh --outputs out"), 0, "3 of 3"));
  EXPECT_EQ(read("in1.txt"), "1\n");
  EXPECT_THAT(files_of(path("out"), Naming::relative),
              ElementsAre("1.txt", "_above/in1.txt", "in1.txt"));

  fs::remove(path("out/1.txt"));
  fs::create_symlink("../in1.txt", path("out/1.txt"));
  const Outcome outcome = judge("test a.sh --outputs out --json -");
  EXPECT_TRUE(ended(outcome, 2, "not every output is kept"));
  EXPECT_EQ(outcome.json()["runs"][0]["verdict"], "AC");
  EXPECT_EQ(read("in1.txt"), "1\n");
}

TEST_F(WritingEndToEnd, AReportReplacesOnlyAReportAndKeepsItsModeAndItsLink) {
  const std::string source = read("a.sh");
  for (const auto& [option, extension] :
       {std::pair{"--json", "json"}, {"--junit", "xml"}, {"--html", "html"}, {"--csv", "csv"}}) {
    const std::string file = std::string("r.") + extension;
    write(file, source);
    for (const std::string& own : {std::string("a.sh"), file}) {
      EXPECT_TRUE(ended(judge(join({"test a.sh", option, own}, " ")), 2, "would overwrite"));
      EXPECT_EQ(read(own), source);
    }
    write(file, "");
    fs::permissions(path(file), fs::perms{0600});
    fs::create_symlink(file, path(file + ".link"));
    for (const std::string& name : {file, file + ".link"}) {
      EXPECT_TRUE(ended(judge(join({"test a.sh", option, name}, " ")), 0));
    }
    EXPECT_THAT(read(file), HasSubstr("a.sh"));
    EXPECT_EQ(mode_of(file), fs::perms{0600});
    EXPECT_TRUE(fs::is_symlink(path(file + ".link")));
  }
}

TEST_F(WritingEndToEnd, ATableThatWasWorkedOnIsNotReplaced) {
  ASSERT_TRUE(ended(judge("test a.sh --csv r.csv"), 0));
  const std::string table = read("r.csv");
  for (const std::string& edited : {replace_all(table, "\r\n", ",\"mark\"\r\n"),
                                    replace_all(table, "\"", ""), table + "late,WA\r\n"}) {
    write("r.csv", edited);
    EXPECT_TRUE(ended(judge("test a.sh --csv r.csv"), 2, "has been edited"));
    EXPECT_EQ(read("r.csv"), edited);
  }
}

TEST_F(WritingEndToEnd, NoNewCaseChangesTheScoresOfALegacyPackage) {
  write("p/problem.yaml", "type: scoring");
  write("p/.timelimit", "1");
  write_case("p/data/secret/g1/1", "1\n", "2\n");
  write("p/submissions/accepted/a.sh", "echo 2");
  write("wrong.sh", "echo 3");
  write_case("p/data/secret/g1/2", "9\n", "2\n");
  write("crash.sh", "read n; [ $n = 1 ] || [ $n = 9 ] || exit 1; echo 2");
  write("own", "x in 1..9");
  const Words cases = files_of(path("p/data"));
  for (const char* line :
       {"stress wrong.sh", "test wrong.sh --shrink", "worst crash.sh --seed 1"}) {
    EXPECT_THAT(judge(line + std::string(" --cases p --shape own")).all(),
                HasSubstr("--name GROUP/"));
  }
  EXPECT_TRUE(ended(judge("add p .judge/found/counterexample-1.in"), 2, "--name GROUP/NAME"));
  EXPECT_EQ(files_of(path("p/data")), cases);
  EXPECT_TRUE(ended(judge("add p .judge/found/counterexample-1.in --name g1/found"), 0));
}

TEST_F(WritingEndToEnd, NothingIsRememberedOfWhatCannotBeVerified) {
  for (const char* line : {"verify test", "export test --to kattis"}) {
    EXPECT_TRUE(ended(judge(line + std::string(" --remember")), 2, "is no problem package"));
  }
  EXPECT_FALSE(exists("test/judge.yaml"));
  EXPECT_FALSE(exists("../config/rubble-kit/trusted.txt"));
}

TEST_F(WritingEndToEnd, ARememberedValueThatIsReplacedIsNamed) {
  write("test/judge.yaml", "include: [../old]\n");
  for (const char* folder : {"old", "new"}) fs::create_directory(path(folder));
  EXPECT_TRUE(ended(judge("test a.sh -I new --remember"), 0, "no longer remembered: -I old"));
}

TEST_F(WritingEndToEnd, TwoReportsCannotShareAFileByAnyName) {
  fs::create_symlink(".", path("here"));
  for (const char* pair :
       {"r --html ./r", "r --html here/r", "r --csv test/../r", "- --junit /dev/stdout"}) {
    EXPECT_TRUE(
        ended(judge(std::string("test a.sh --json ") + pair), 2, "two reports cannot both"));
  }
  EXPECT_FALSE(exists("r"));
}

TEST_F(WritingEndToEnd, APlaceThatCannotBeWrittenIsRefusedBeforeTheWork) {
  write("class/a.sh", "touch " + path("ran").string());
  write_case("p/data/secret/1", "1\n", "2\n");
  write("p/submissions/accepted/a.sh", read("class/a.sh"));
  for (const char* line :
       {"grade class --cases test --csv", "test class/a.sh --cases test --json", "verify p --html",
        "export p --to kattis --output", "compare class/a.sh a.sh --cases test --json",
        "stress class/a.sh --cases test --save", "worst class/a.sh --cases test --save",
        "test class/a.sh --cases test --outputs"}) {
    for (const char* place : {"a.sh/below", "/proc/none"}) {
      EXPECT_TRUE(ended(judge(join({line, place, "--no-sandbox"}, " ")), 2, "cannot write"))
          << line;
      EXPECT_FALSE(exists("ran")) << line;
    }
  }
}

TEST_F(WritingEndToEnd, AReportThatFailsLateCostsNoOtherResult) {
  write("class/a.sh", "echo 2");
  EXPECT_TRUE(ended(judge("grade class --cases test --csv /dev/full --json r.json"), 2,
                    "1 submission: 1 AC"));
  EXPECT_THAT(read("r.json"), HasSubstr("\"AC\""));
  EXPECT_TRUE(ended(judge("test a.sh --json /dev/full --html r.html"), 2, "No space left"));
  EXPECT_TRUE(exists("r.html"));
}

TEST_F(WritingEndToEnd, AFoundInputThatCannotJoinTheCasesIsShownAndKeptElsewhere) {
  write_case("p/data/secret/1", "1\n", "2\n");
  write("p/problem.yaml", "limits: {time_limit: 5}");
  write("p/data/secret/saved", "a file, where the folder would be");
  write("gen.sh", "echo 31337");
  write("wrong.sh", "echo 3");
  write("big.shape", "n in 31337..31337");
  environment["XDG_CACHE_HOME"] = path("../cache");
  const Outcome stress =
      judge("stress wrong.sh --cases p --generator gen.sh --reference a.sh --shrink-seconds 0");
  EXPECT_TRUE(ended(stress, 1, "31337"));
  EXPECT_THAT(stress.all(), testing::AllOf(HasSubstr("cannot write"), Not(HasSubstr("again:"))));
  EXPECT_EQ(read("../cache/rubble-kit/unsaved/counterexample-1.in"), "31337\n");

  fs::remove_all(path("../cache/rubble-kit/unsaved"));
  write("../cache/rubble-kit/unsaved", "");
  write("crash.sh", "read n; exit $((n > 1))");
  EXPECT_TRUE(ended(judge("worst crash.sh --cases p --shape big.shape --reference a.sh"), 1,
                    "here it is:\n31337"));
}

TEST_F(WritingEndToEnd, OnlyOptionsThatWorkAreRemembered) {
  write("a.c", "#include <stdio.h>\nint main() { puts(\"2\"); }");
  write("notes.txt", "no program");
  for (const char* options :
       {"'--flags=-DA=\"x'", "--flags=--no-such-flag", "--checker notes.txt",
        "--checker a.sh --interactor a.sh --style icpc", "'--generator=a.sh \"x'"}) {
    EXPECT_NE(judge(std::string("test a.c --remember ") + options).status, 0) << options;
    EXPECT_FALSE(exists("test/judge.yaml") || exists("a.judge.yaml")) << options;
  }
  EXPECT_FALSE(exists("../config"));
}

TEST_F(WritingEndToEnd, RememberingChangesOnlyTheLinesOfItsOptions) {
  const std::string text =
      "\xEF\xBB\xBF# Top\r\nformat: 1\r\n\r\n# Why two\r\ntime-limit: {}   # measured\r\n"
      "flags: \"-DA=' #'\"  # kept as written\r\n{}# measured\r\n{}";
  write("shared.yaml",
        fmt::format(fmt::runtime(text), 2, "include:  # ours\r\n  - . # here\r\n", ""));
  fs::permissions(path("shared.yaml"), fs::perms{0640});
  fs::create_symlink("../shared.yaml", path("test/judge.yaml"));
  EXPECT_TRUE(ended(judge("test a.sh -t 3 -m 64 -I . --remember"), 0));
  EXPECT_EQ(read("shared.yaml"),
            fmt::format(fmt::runtime(text), 3, "include: [..]  # ours\r\n# here\r\n",
                        "memory-limit: 64\r\n"));
  EXPECT_TRUE(fs::is_symlink(path("test/judge.yaml")));
  EXPECT_EQ(mode_of("shared.yaml"), fs::perms{0640});

  for (const char* other : {"{time-limit: 2, compare: lines}\n", "# only my notes\n", ""}) {
    write("shared.yaml", other);
    EXPECT_EQ(judge("test a.sh -m 64 --remember").status, 2) << other;
    EXPECT_EQ(read("shared.yaml"), other);
  }
}

TEST_F(WritingEndToEnd, GeneratingFollowsNoLinkOutOfItsFolder) {
  write("p/problem.yaml", "limits: {time_limit: 1}");
  write("p/generators/recipe.txt", "g/2 gen");
  write("p/generators/gen.sh", "echo 1");
  write("p/submissions/accepted/a.sh", "echo 2");
  for (const std::string folder : {"own", "p/data/secret/by_hand"}) {
    for (const char* name : {"/1", "/2"}) write_case(folder + name, "mine", "mine");
    fs::remove_all(path("p/data/secret/generated"));
    write("p/data/secret/generated/.stamps", "g/1 0\n");
    fs::create_symlink(path(folder), path("p/data/secret/generated/g"));
    EXPECT_TRUE(ended(judge("verify p"), 2, "which is outside"));
    for (const char* name : {"/1.in", "/1.ans", "/2.in", "/2.ans"}) {
      EXPECT_EQ(read(folder + name), "mine");
    }
  }
}

TEST_F(WritingEndToEnd, ACaseThatIsDroppedAfterAKilledGenIsGone) {
  write("p/problem.yaml", "limits: {time_limit: 1}");
  write("p/generators/recipe.txt", "dropped gen 0\nlast gen 50");
  write("p/generators/gen.sh", "sleep $1; echo 1");
  write("p/submissions/accepted/a.sh", "echo 2");
  Child generating = start_judge("gen p -j 1");
  ASSERT_TRUE(eventually([&] { return exists("p/data/secret/generated/dropped.in"); }));
  generating.end_with(SIGKILL);
  write("p/generators/recipe.txt", "last gen 0");
  EXPECT_THAT(judge("test a.sh --cases p --json -").verdicts(),
              ElementsAre("secret/generated/last AC"));
  EXPECT_FALSE(exists("p/data/secret/generated/dropped.in"));
}

// Each seed makes a package in which random places are links to the user's files, or to nothing.
class RandomLinksEndToEnd : public Playground, public testing::WithParamInterface<unsigned> {
 protected:
  void SetUp() override {
    for (const std::string& name : files_) write("home/" + name, "");
    for (const char* name : {"1", "2", "g/1", "g/2", "counterexample-1"}) {
      write_case(std::string("home/cases/") + name, "3\n", "mine\n");
    }
    write("wrong.sh", "read n; echo $((n == 1 ? 2 : 0))");
    write("score.sh", "echo 'Score = 1'");
    write("p/problem.yaml", "limits: {time_limit: 5}");
    write("p/generators/gen.sh", "echo 3");
    write("p/submissions/accepted/a.sh", "read n; echo $((2 * n))");
    write_case("p/data/sample/1", "1\n", "2\n");
    write("p/data/secret/by_hand/1.in", "2\n");
    write("p/generators/recipe.txt", any({"1", "g/2", "secret/g/1", "sample/2"}) + " gen");
    write("p/data/secret/generated/.stamps",
          any({"g/1", "2", "../../../../home/cases/1", path("home/cases/2")}) + " 0");
    write("out/.judge-outputs", "");
    for (int links = 0; links < 3; ++links) add_link();
  }

  std::string any(const Words& choices) { return choices[random_() % choices.size()]; }

  void add_link() {
    const bool is_folder = random_() % 2 == 0;
    const fs::path place =
        path(is_folder ? any({"p/data/secret/generated", "p/data/secret/generated/g",
                              "p/data/secret/generated/secret", "p/data/secret/saved",
                              "p/data/sample", "p/data/secret/by_hand", "out/secret", "out/sample"})
                       : any({"p/judge.yaml", "p/judge.shape", "p/best_scores.yaml",
                              "p/generators/checksums.txt", "p/data/secret/generated/.stamps",
                              "p/data/secret/generated/.answers", "p/data/secret/generated/1.in",
                              "p/data/secret/generated/1.ans", "p/data/secret/by_hand/1.ans",
                              "p/data/secret/saved/counterexample-1.ans", "out/sample/1.txt",
                              "out/.judge-outputs"}));
    const fs::path target = path("home/" + (random_() % 4 == 0 ? "absent"
                                            : is_folder        ? "cases"
                                                               : any(files_)));
    if (fs::weakly_canonical(place.parent_path()) != place.parent_path()) return;
    std::error_code behind_a_dangling_link;
    fs::create_directories(place.parent_path(), behind_a_dangling_link);
    if (behind_a_dangling_link) return;
    fs::remove_all(place);
    fs::create_symlink(random_() % 2 == 0 ? target : target.lexically_relative(place.parent_path()),
                       place);
  }

  // Of everything but the package and the folder of --outputs.
  std::map<std::string, std::string> snapshot() const {
    std::map<std::string, std::string> stamps;
    for (fs::recursive_directory_iterator entry(path()), end; entry != end; ++entry) {
      if (entry->path() == path("p") || entry->path() == path("out")) {
        entry.disable_recursion_pending();
      } else {
        stamps[entry->path()] = file_stamp(entry->path());
      }
    }
    return stamps;
  }

 private:
  const Words files_{"notes.txt", "data.in", "settings.yaml"};
  std::mt19937 random_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Slow, RandomLinksEndToEnd, testing::Range(0U, 24U));

TEST_P(RandomLinksEndToEnd, NoCommandChangesAnythingOutsideItsOwnOutputs) {
  const auto before = snapshot();
  const std::string rights = GetParam() % 3 == 0 ? "" : " --no-sandbox";
  for (const char* line :
       {"gen p --update-checksums", "verify p", "test wrong.sh --cases p --outputs out", "add p",
        "add p --sample", "add p --name by_hand/2", "shape p --save",
        "stress wrong.sh --cases p --runs 2 --shrink-seconds 0",
        "worst wrong.sh --cases p --runs 2", "test wrong.sh --cases p --scorer score.sh",
        "export p --to kattis --output ../p.zip", "test wrong.sh --cases p -t 3 --remember",
        "gen p"}) {
    const Outcome outcome = judge(line + rights, "7\n");
    EXPECT_LE(outcome.status, 2) << outcome.all();
    // A pasted input that cannot be saved is kept in the current folder.
    fs::remove(path("pasted-1.txt"));
    ASSERT_EQ(snapshot(), before) << line << '\n' << outcome.all();
  }
}

}  // namespace
}  // namespace judge
