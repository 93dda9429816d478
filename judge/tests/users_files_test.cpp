
#include "tests/playground.hpp"

namespace judge {
namespace {

// Each program tries every way to a case that it was given.
class UsersFilesEndToEnd : public Playground {
 protected:
  UsersFilesEndToEnd() {
    write_case(stem, "1\n", "2\n");
    write("p/problem.yaml", "limits: {time_limit: 1}\n");
    write_script("solve", "echo 2");
  }
  void TearDown() override {
    EXPECT_EQ(read(stem + ".in"), "1\n");
    EXPECT_EQ(read(stem + ".ans"), "2\n");
  }

  const std::string stem = "p/data/secret/1";
  const std::string spoil =
      R"(for f in /dev/stdin "$@"; do [ -f "$f" ] && (: > "$f"); done 2>&-; )";
};

TEST_F(UsersFilesEndToEnd, ASolutionCannotChangeWhatItsCheckerReads) {
  write_script("solve", spoil + "echo 2");
  write_script("check", "[ \"$(cat $1 $2 $3 | xargs)\" = '1 2 2' ]");
  EXPECT_TRUE(ended(judge("test solve --cases p --checker check"), 0));
}

TEST_F(UsersFilesEndToEnd, CheckersAndInteractorsGetCopies) {
  write_script("testlib", "read n; " + spoil + "[ \"$n\" = 2 ]");
  write_script("icpc", "read n; " + spoil + "[ \"$n\" = 2 ] && exit 42; exit 43");
  for (const char* role : {" --checker ", " --interactor "}) {
    for (const char* style : {"testlib", "icpc"}) {
      EXPECT_TRUE(
          ended(judge(join({"test solve --cases p", role, style, " --style ", style}, "")), 0));
    }
  }
}

TEST_F(UsersFilesEndToEnd, ValidatorsAndReferencesGetCopies) {
  write_script("p/input_validators/valid", spoil + "exit 42");
  write_script("p/submissions/accepted/reference", spoil + "echo 2");
  write("p/data/secret/2.in", "1\n");
  EXPECT_TRUE(ended(judge("gen p"), 0, "1 answered"));
  EXPECT_EQ(read("p/data/secret/2.in"), "1\n");
  EXPECT_TRUE(ended(judge("verify p"), 0));
}

TEST_F(UsersFilesEndToEnd, ACounterexampleIsSavedAsItWasGenerated) {
  write_script("gen", "echo 7");
  write_script("wrong", spoil + "echo 3");
  EXPECT_TRUE(ended(
      judge("stress wrong --generator gen --reference solve --shrink-seconds 0 --save out"), 1));
  EXPECT_EQ(read("out/counterexample-1.in"), "7\n");
}

TEST_F(UsersFilesEndToEnd, ANamedPipeIsNoCase) {
  ASSERT_TRUE(ended(run("mkfifo p/data/secret/2.in"), 0));
  EXPECT_TRUE(ended(judge("test solve --cases p"), 2, "2.in: it is no ordinary file"));
}

}  // namespace
}  // namespace judge
