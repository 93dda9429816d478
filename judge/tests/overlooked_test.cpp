#include "tests/playground.hpp"

namespace judge {
namespace {

using OverlookedEndToEnd = Playground;

TEST_F(OverlookedEndToEnd, NoWayOfComparingDisplacesTheCheckerAfterAnInteractor) {
  write("a.sh", "read n; echo 7\n");
  write("p/talk.sh", "cat $1; read got; echo $got > $2; [ \"$got\" -gt 0 ] || exit 1\n");
  write("p/check.sh", "cmp -s $2 $3\n");
  write("p/tests/01", "1\n");
  write("p/tests/01.a", "2\n");
  write("p/problem.xml", R"(<problem short-name="twice"><judging><testset name="tests">
<time-limit>1000</time-limit><memory-limit>67108864</memory-limit><test-count>1</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual"/></tests></testset></judging><assets>
<checker><source path="check.sh"/></checker><interactor><source path="talk.sh"/></interactor>
</assets></problem>)");
  write_case("t/1", "1\n", "2\n");
  ASSERT_TRUE(ended(
      judge("test a.sh --cases t --checker p/check.sh --interactor p/talk.sh --remember"), 1));
  for (const std::string option : {"--tolerance 1e-6", "--compare lines", "--ignore-case"}) {
    EXPECT_TRUE(ended(judge("test a.sh --cases p " + option), 1, "rejected by the checker"));
    EXPECT_TRUE(ended(judge("test a.sh --cases t " + option), 2, "--checker rules alone"));
  }
}

TEST_F(OverlookedEndToEnd, ShardsWithOppositeObjectivesAreNotMerged) {
  write("a.sh", "cat\n");
  write("score.sh", "cat $2\n");
  write("in/1.in", "1\n");
  write("in/2.in", "2\n");
  const std::string command = "test a.sh --cases in --scorer score.sh ";
  ASSERT_TRUE(ended(judge(command + "--shard 1/2 --json 1.json"), 0));
  ASSERT_TRUE(ended(judge(command + "--shard 2/2 --json 2.json --objective min"), 0));
  EXPECT_TRUE(ended(judge("report 1.json 2.json"), 2, "not shards of one run"));
}

TEST_F(OverlookedEndToEnd, ASubmissionThatCannotBeTimedIsNamed) {
  write("p/problem.yaml", "name: Two\n");
  write_case("p/data/secret/1", "1\n", "2\n");
  write("p/submissions/accepted/a.sh", "echo 2\n");
  write("p/submissions/accepted/b.unknown", "two\n");
  write("a.sh", "echo 2\n");
  EXPECT_TRUE(ended(judge("test a.sh --cases p"), 0, "b.unknown is not timed"));
}

TEST_F(OverlookedEndToEnd, WhatLiesBesideAStudentsZipIsNamed) {
  write_case("t/1", "1\n", "2\n");
  write("a.sh", "echo 2\n");
  write("class/ann/fix.rb", "puts 2\n");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c class/ann/work.zip a.sh"), 0));
  EXPECT_TRUE(ended(judge("grade class --cases t"), 0, "not built or started: fix.rb"));
}

}  // namespace
}  // namespace judge
