// What users stored with release 2 (525383d) must open whole. The fixtures are that release's own
// output, and are never to be edited.

#include "tests/playground.hpp"

namespace judge {
namespace {

class SlowRelease2 : public Playground {
 protected:
  void copy_stored(const std::string& folder) const {
    fs::copy(stored / folder, path(), fs::copy_options::recursive);
  }

  void expect_unchanged(const std::string& folder) const {
    for (const std::string& name : files_of(stored / folder, Naming::relative)) {
      EXPECT_EQ(read(name), read_file(stored / folder / name)) << name;
    }
  }

  const fs::path stored = source_folder() / "judge/tests/fixtures/release2";
};

TEST_F(SlowRelease2, ItsRememberedOptionsAndItsShapeApply) {
  copy_stored("work");
  // Without the remembered flag and folder, sum.c does not compile.
  const Outcome tested = judge("test sum.c --json -");
  EXPECT_THAT(tested.verdicts(), ElementsAre("1 AC", "2 AC", "3 AC"));
  EXPECT_EQ(tested.json()["runs"][0]["time_limit_ms"], 3000);
  EXPECT_EQ(tested.json()["runs"][0]["memory_limit_kib"], 128 * 1024);
  EXPECT_TRUE(ended(judge("test class/bob.sh --cases test"), 1, "checker"));
  EXPECT_TRUE(ended(judge("stress sum.c --runs 20"), 0, "judge.shape"));
  EXPECT_TRUE(ended(judge("shape sum.c"), 0, "n in 2..4\na[n] in 1..9\n"));
  EXPECT_TRUE(ended(judge("test sum.c --remember"), 0));
  expect_unchanged("work");
}

TEST_F(SlowRelease2, ItsBestScoresAreTheOnesToBeat) {
  copy_stored("work");
  const nlohmann::json half =
      judge("test heuristic/half.sh --cases heuristic/in --json -").json()["runs"][0];
  EXPECT_EQ(half["relative_score"], 0.5);
  EXPECT_EQ(half["cases"][0]["best_score"], 20);
  EXPECT_EQ(half["cases"][1]["best_score"], 32);
  expect_unchanged("work");
}

TEST_F(SlowRelease2, ItsImportsAnswerToEveryName) {
  copy_stored("kit");
  for (const std::string name : {"cf7b", "b", "bdoubleit"}) {
    EXPECT_TRUE(ended(judge("test " + name), 1, "cf7b  solutions/cf7b.cpp")) << name;
  }
  expect_unchanged("kit");
}

TEST_F(SlowRelease2, ItsShardsMergeWithEachOtherAndWithTodays) {
  copy_stored("work");
  copy_stored("reports");
  const auto expect_whole = [&] {
    EXPECT_THAT(judge("report test-1.json test-2.json --json -").verdicts(),
                ElementsAre("1 AC", "2 AC", "3 AC"));
    EXPECT_TRUE(ended(judge("report grade-1.json grade-2.json"), 1, "2 submissions: 1 AC, 1 WA"));
  };
  expect_whole();
  EXPECT_TRUE(ended(judge("test sum.c --shard 2/2 --json test-2.json"), 0));
  EXPECT_TRUE(ended(judge("grade class --cases test --shard 2/2 --json grade-2.json"), 1));
  expect_whole();
}

TEST_F(SlowRelease2, ItsReportsMayBeReplacedByTodays) {
  copy_stored("work");
  copy_stored("reports");
  EXPECT_TRUE(ended(
      judge("test class/ann.sh --cases test --csv test.csv --html test.html --junit test.xml"), 0));
  for (const char* name : {"test.csv", "test.html", "test.xml"}) {
    EXPECT_THAT(read(name), HasSubstr("ann.sh")) << name;
  }
}

}  // namespace
}  // namespace judge
