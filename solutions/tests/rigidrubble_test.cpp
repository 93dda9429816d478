#include "solutions/rigidrubble.cpp"

#include <gmock/gmock.h>

#include <fstream>

#include "bench/pass_counter.hpp"
#include "cases/rigidrubble/generators/families.hpp"
#include "cases/rigidrubble/submissions/accepted/reference.cpp"
#include "cases/rigidrubble/submissions/accepted/short.cpp"
#include "tests/playground.hpp"

namespace rigidrubble {
namespace {

using testing::HasSubstr;

std::string respond(const std::string& input) {
  try {
    const Puzzle puzzle = parse(input);
    return format(solve(puzzle.grid), puzzle.in_notation);
  } catch (const InputError& error) {
    return error.what();
  }
}

testing::AssertionResult agrees_with_literal(const Grid& grid) {
  literal_rubble::Board literal(grid);
  const int cleared = literal.play();
  Result by_short{grid, 0};
  by_short.cleared = short_rubble::play(by_short.grid);
  for (const auto& [version, result] : {std::pair{"shipped", solve(grid)},
                                        {"portable", solve_on(Portable(), grid)},
                                        {"short", by_short}}) {
    if (result.cleared != cleared || result.grid != literal.rows()) {
      return testing::AssertionFailure()
             << version << " differs on " << testing::PrintToString(grid);
    }
  }
  return testing::AssertionSuccess();
}

TEST(RigidRubble, TheStatementsExamples) {
  EXPECT_EQ(respond("5 4\nD...\n..E.\n..E.\nAA.B\n#A.B\n"), "....\n....\n....\nD...\n#...\n2\n");
  EXPECT_EQ(respond(".BB.\n.B..\nA...\nAA.#\n..#.\n"), "....\n....\n.BB.\nAB.#\nAA#.\n0\n");
}

TEST(RigidRubble, NotationIsAnsweredInNotation) {
  for (const char* input : {R"(grid = ["D.", "..", "AB"])", R"(Input: grid=['D.','..',"AB",])",
                            "Input:\r\n[\r\n  \"D.\",\r\n\r\n  \"..\" ,\n\"AB\"\n]\n"}) {
    EXPECT_EQ(respond(input), "([\"..\", \"..\", \"D.\"], 1)\n") << input;
  }
}

TEST(RigidRubble, UntidyFilesChangeNothing) {
  for (const char* input :
       {"\357\273\2772 2\r\nA.\r\n..\r\n", "\n\n 2\t2 \n\n\tA. \n\n..", "\357\273\277A.\n..\n\n"}) {
    EXPECT_EQ(respond(input), "..\nA.\n0\n") << input;
  }
}

TEST(RigidRubble, ErrorsNameTheCauseAndTheLine) {
  std::string tall;
  for (int row = 0; row < 31; ++row) tall += ".\n";
  for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
           {" \n", "no board"},
           {"[]", "no board"},
           {"AB\n\nA\n", "line 3: the row has 1 cells, but the first row has 2"},
           {"2 2\nAB\n", "line 1: the header says 2 rows of 2, but the board has 1 rows of 2"},
           {"1 3\nAB\n", "line 1: the header says"},
           {"0 1\n", "line 1: H and W must be 1 to 30"},
           {"-1 1\nA\n", "line 1: H and W must be 1 to 30"},
           {"1 99999999999999999999\nA\n", "line 1: H and W must be 1 to 30"},
           {"1\nA\n", "line 1: the header must be two numbers"},
           {"1 1 1\nA\n", "line 1: the header must be two numbers"},
           {std::string(31, '.'), "line 1: the row has 31 cells"},
           {tall, "line 31: the board has more than 30 rows"},
           {"..\n.a\n", "line 2: unexpected character 'a' in column 2"},
           {"A B\n", "unexpected character ' '"},
           {{"A\0", 2}, "unexpected byte 0"},
           {"[\n\"A\n\"]", "line 2: the quote is not closed"},
           {R"(["A" "B"])", "expected ,"},
           {"[\"A\"", "expected a quoted row or ]"},
           {"[\"A\"] x", "unexpected text after the board"}}) {
    EXPECT_THAT(respond(input), HasSubstr(message));
  }
}

TEST(RigidRubble, AgreesOnEveryTinyBoard) {
  for (const auto& [height, width] : {std::pair{1, 4}, {6, 1}, {2, 3}, {4, 2}}) {
    for (int code = 0; code < 1 << 2 * height * width; ++code) {
      Grid grid = boards::blank(height, width);
      for (int i = 0; i < height * width; ++i) {
        grid[i / width][i % width] = ".#AB"[code >> 2 * i & 3];
      }
      ASSERT_TRUE(agrees_with_literal(grid));
    }
  }
}

TEST(RigidRubble, AgreesOnRandomBoards) {
  for (int seed = 0; seed < 5000; ++seed) {
    boards::Random random(seed);
    ASSERT_TRUE(agrees_with_literal(boards::any(random, seed % 10 == 0 ? 100 : seed % 30)))
        << "seed " << seed;
  }
}

TEST(RigidRubble, AgreesOnEveryFamily) {
  for (const boards::Family& family : boards::families) {
    for (int side = 5; side <= 30; ++side) ASSERT_TRUE(agrees_with_literal(family.make(side)));
  }
}

std::array<int, 3> work_on(const Grid& grid) {
  literal_rubble::Board board(grid);
  board.play();
  return {board.work().passes, board.work().steps, board.work().rounds};
}

TEST(RigidRubble, TheWorkOnTheSavedBoardsIsAsKnown) {
  const auto work_on_saved = [](const std::string& name) {
    std::ifstream file(judge::source_folder() / "cases/rigidrubble/data/secret/saved" /
                       (name + ".in"));
    return work_on(literal_rubble::read_rows(file));
  };
  EXPECT_THAT(work_on_saved("staircase"), testing::ElementsAre(5179, 351, 27));
  EXPECT_THAT(work_on_saved("tangle"), testing::ElementsAre(1752, 57, 16));
  EXPECT_THAT(work_on_saved("most-passes"), testing::ElementsAre(10232, 379, 27));
  EXPECT_EQ(work_on(boards::hooks(30)), work_on_saved("most-passes"));
}

TEST(RigidRubble, TheSearchCountsPassesAsTheLiteralAlgorithmDoes) {
  for (int seed = 0; seed < 1000; ++seed) {
    boards::Random random(seed);
    const Grid grid = boards::any(random, seed % 100);
    ASSERT_EQ(bench::PassCounter(grid).count(), work_on(grid)[0]) << "seed " << seed;
  }
}

// Random boards lack the long chains and many rounds of those that the search visits.
TEST(RigidRubble, TheSearchCountsPassesNearEveryFamily) {
  boards::Random random(1);
  for (const boards::Family& family : boards::families) {
    for (const int side : {5, 10, 15, 30}) {
      Grid grid = family.make(side);
      for (int edits = 0; edits < 5; ++edits) {
        ASSERT_EQ(bench::PassCounter(grid).count(), work_on(grid)[0])
            << testing::PrintToString(grid);
        std::string& row = grid[random.between(0, side - 1)];
        const int column = random.between(0, side - 1);
        row[column] = ".#ABC"[random.between(0, 4)];
      }
    }
  }
}

TEST(RigidRubble, AFamilyReachesThirtyRoundsOfClears) {
  literal_rubble::Board board(boards::most_rounds(30));
  EXPECT_EQ(board.play(), 30);
  EXPECT_EQ(board.work().rounds, 31);
}

}  // namespace
}  // namespace rigidrubble
