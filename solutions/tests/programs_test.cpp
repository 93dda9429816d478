#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// The solutions as a judge would have them: one file, compiled alone.
class SlowSolutionPrograms : public Playground {
 protected:
  void compile(const std::string& name) {
    fs::copy(source_folder() / "solutions" / (name + ".cpp"), path("a.cpp"));
    for (const std::string compiler : {"clang++ -O2", "g++"}) {
      const Outcome outcome = run(compiler + " -std=c++17 -Wall -Wextra -Wpedantic a.cpp -o solve");
      EXPECT_EQ(outcome.all(), "") << compiler;
      const fs::path sample = source_folder() / "cases" / name / "data/sample";
      EXPECT_EQ(run("./solve", read_file(sample / "1.in")).out, read_file(sample / "1.ans"));
    }
  }

  // Judges give the input as a file or through a pipe.
  void expect_to_pass_a_strict_filter(const std::string& name) {
    const fs::path sample = source_folder() / "cases" / name / "data/sample";
    fs::copy(sample / "1.in", path("1.in"));
    fs::copy(source_folder() / "solutions/tests/strict_filter.cpp", path("filter.cpp"));
    ASSERT_TRUE(ended(run("g++ -std=c++17 a.cpp filter.cpp -o filtered"), 0));
    for (const std::string command : {"./filtered < 1.in", "cat 1.in | ./filtered"}) {
      const Outcome outcome = run("sh -c " + shell_quote(command));
      EXPECT_TRUE(ended(outcome, 0)) << command;
      EXPECT_EQ(outcome.out, read_file(sample / "1.ans")) << command;
    }
  }

  static void expect_refusal(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(split_lines(outcome.err).size(), 1) << outcome.err;
  }

  void expect_endless_input_refused(const std::string& start, const std::string& line) {
    expect_refusal(
        run("sh -c " + shell_quote("{ echo " + start + "; yes '" + line +
                                   "' | head -c 1G; } 2>/dev/null | (ulimit -v 131072; ./solve)")));
  }
};

TEST_F(SlowSolutionPrograms, RigidRubble) {
  compile("rigidrubble");
  expect_to_pass_a_strict_filter("rigidrubble");
  expect_refusal(run("./solve", "ab\n"));
  expect_endless_input_refused("", "AAAA");
}

TEST_F(SlowSolutionPrograms, MatrixGame) {
  compile("matrixgame");
  expect_to_pass_a_strict_filter("matrixgame");
  expect_refusal(run("./solve", "0\n"));
  expect_endless_input_refused("2", "aa");
  expect_endless_input_refused("1 a", "0 0");
  EXPECT_EQ(run("./solve", "1\na\n1\n0 0\n").all(), "1\n");
  EXPECT_TRUE(ended(on_terminal("./solve", "1\na\n1\n0 0\n"), 0,
                    "Number of moves: Moves (x y, x y, ...): 1"));
}

}  // namespace
}  // namespace judge
