#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class RunEndToEnd : public Playground {};

TEST_F(RunEndToEnd, StandardOutputIsTheProgramsAloneAndNothingIsSaved) {
  write("a.sh", "read n; echo thinking >&2; echo $((2 * n))");
  write_case("test/first", "4\n", "0\n");
  write("mine.txt",
        "\xEF\xBB\xBF"
        "5\r\n");
  const Words before = files_of(path());
  for (const auto& [input, printed] :
       {std::pair{"", "6\n"}, {"first", "8\n"}, {"mine.txt", "10\n"}}) {
    const Outcome outcome = judge("run a.sh " + std::string(input), "3\n");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, printed);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("thinking\nRAN .* ms .* MiB"));
  }
  EXPECT_EQ(files_of(path()), before);
  EXPECT_TRUE(ended(judge("run a.sh second"), 2, "neither a file nor a case; test has first"));
}

TEST_F(RunEndToEnd, FailuresAreNamed) {
  write("a.py", "x = []\nprint(x[1])\n");
  EXPECT_TRUE(ended(judge("run a.py"), 1, "2 | print(x[1])"));
  write("a.sh", "for ((i = 0; i < 9999999; ++i)); do :; done");
  EXPECT_TRUE(ended(judge("run a.sh -t 0.05"), 1, "TLE"));
}

TEST_F(RunEndToEnd, TheUserCanPlayEitherSideAndTakeTheirTime) {
  write("a.sh", "echo ready; read reply; echo got $reply");
  write("talk.sh",
        "mkfifo up; \"$1\" run a.sh -t 0.1 < up | { exec 3> up; read -r line; sleep 1.3; echo "
        "$line >&3; cat; }");
  EXPECT_EQ(run("bash talk.sh " + shell_quote(judge_program())).out, "got ready\n");

  write("secret.txt", "7\n");
  write("i.sh", "echo guess; read n; [ $n = $(cat $1) ]");
  EXPECT_TRUE(ended(judge("run a.sh secret.txt --play --interactor i.sh", "7\n"), 0, "AC"));
  EXPECT_TRUE(ended(judge("run a.sh secret.txt --play --interactor i.sh", "8\n"), 1, "WA"));
}

TEST_F(RunEndToEnd, NamedFilesAreGivenAndShown) {
  write("a.sh", "rev < cow.in > cow.out");
  EXPECT_EQ(judge("run a.sh --input-file cow.in --output-file cow.out", "moo\n").out, "oom\n");
  EXPECT_FALSE(exists("cow.out"));
}

}  // namespace
}  // namespace judge
