// What the commands share: their options, and the commands that they print for the user to paste.

#include "tests/playground.hpp"

namespace judge {
namespace {

class CommandLine : public Playground {
 protected:
  CommandLine() {
    write_case("t/1", "1\n", "1\n");
    write_case("t/2", "2\n", "2\n");
    write("class/echo.py", "print(input())\n");
  }
};

TEST_F(CommandLine, EachCommandNamesAPatternThatMatchesNoCase) {
  for (const std::string command :
       {"test class/echo.py", "compare class/echo.py class/echo.py --seconds 0",
        "grade class --no-sandbox"}) {
    EXPECT_THAT(judge(command + " --cases t --only 1 --only typo").err,
                HasSubstr("no case matches --only typo"))
        << command;
  }
}

TEST_F(CommandLine, EachCommandRefusesABadShard) {
  for (const std::string command : {"test class/echo.py", "grade class"}) {
    for (const char* shard : {"0/2", "3/2", "2", "''"}) {
      EXPECT_TRUE(ended(judge(command + " --cases t --shard " + shard), 2, "--shard needs K/N"));
    }
  }
}

TEST_F(CommandLine, TheCommandToJudgeASeedAgainGivesTheSameVerdict) {
  write("wrong.py", "print(0)\n");
  write("gen.py", "import sys\nprint(sys.argv[1])\n");
  const Outcome first =
      judge("test wrong.py --cases t --generator gen.py --seeds 1-2 --reference class/echo.py");
  ASSERT_TRUE(ended(first, 1, "again: "));
  EXPECT_TRUE(ended(run(first.out.substr(first.out.find("again: ") + 7)), 1, "expected 1, got 0"));
}

TEST_F(CommandLine, CompletionOffersValuesAndNoPlaceholders) {
  EXPECT_EQ(judge("complete :compare :--by :").out, "time\nscore\n");
  EXPECT_EQ(judge("complete :test :--statement :").out, "");
}

}  // namespace
}  // namespace judge
