#include "solutions/matrixgame.cpp"

#include <gmock/gmock.h>

#include "bench/sweeping_game.hpp"
#include "cases/matrixgame/generators/games.hpp"
#include "cases/matrixgame/submissions/accepted/reference.cpp"
#include "cases/matrixgame/submissions/accepted/short.cpp"

namespace matrixgame {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr const char* bad_size = "Matrix size must be a positive integer.";
constexpr const char* bad_row_count = "The matrix dont match with size.";
constexpr const char* bad_row_length = "Each row in the matrix must have exactly 3 characters.";
constexpr const char* bad_character = "Matrix rows can only contain letters and numbers.";
constexpr const char* bad_move = "Each move must have exactly two numbers.";
constexpr const char* out_of_bounds = "Move is out of bounds for a matrix.";

auto fails_with(const char* message) {
  return ThrowsMessage<InputError>(testing::StrEq(message));
}

Rows picture(const Board& board, int size) {
  Rows rows(size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) rows[size - 1 - y] += board.at({x, y});
  }
  return rows;
}

std::string respond(const std::string& text) {
  try {
    std::istringstream input(text);
    const Game game = read_game(input);
    return std::to_string(process_game(game.rows, game.moves));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(MatrixGame, FindRepeat) {
  Board board({"ABA", "ABA", "AAA"});
  EXPECT_EQ(find_repeat(board, {0, 0}).size(), 7);
  EXPECT_THAT(picture(board, 3), ElementsAre("ABA", "ABA", "AAA"));
  Board blank({"---", "---", "---"});
  EXPECT_THAT(find_repeat(blank, {1, 1}), IsEmpty());
}

TEST(MatrixGame, IncrementScore) {
  EXPECT_EQ(increment_score(3), 6);
  EXPECT_EQ(increment_score(0), 0);
  EXPECT_EQ(increment_score(4'000'000), 8'000'002'000'000);
}

TEST(MatrixGame, MoveXAndMoveY) {
  Board falling(Rows{"-A", "--"});
  move_x(falling, 1);
  EXPECT_THAT(picture(falling, 2), ElementsAre("--", "-A"));
  Board closing(Rows{"-A", "--"});
  move_y(closing);
  EXPECT_THAT(picture(closing, 2), ElementsAre("A-", "--"));
}

TEST(MatrixGame, PlayAndProcessGame) {
  Board board(Rows{"RG", "RG"});
  EXPECT_EQ(play(board, {0, 0}), 3);
  EXPECT_THAT(picture(board, 2), ElementsAre("G-", "G-"));
  EXPECT_EQ(process_game({"aaa", "bbb", "ccc"}, {{0, 0}}), 6);
}

TEST(MatrixGame, ParseMoves) {
  EXPECT_THAT(parse_moves("0 1, 1 1"), ElementsAre(Cell{0, 1}, Cell{1, 1}));
  EXPECT_THAT([] { parse_moves("0 1, 1 1, 2"); },
              ThrowsMessage<InputError>(testing::StartsWith(bad_move)));
  EXPECT_THAT([] { parse_moves("0 1, 1 1, 2 4 5 6"); },
              ThrowsMessage<InputError>(testing::StartsWith(bad_move)));
}

TEST(MatrixGame, Validations) {
  EXPECT_THAT([] { validate_matrix_size(-1); }, fails_with(bad_size));
  EXPECT_THAT([] { validate_matrix_content(3, Rows(4, "aaaa")); }, fails_with(bad_row_count));
  EXPECT_THAT([] { validate_matrix_content(3, {"aa%", "aaa", "aaa"}); }, fails_with(bad_character));
  EXPECT_THAT(
      [] {
        validate_matrix_content(3, {"aaa", "aaa", "aaaa"});
      },
      fails_with(bad_row_length));
  EXPECT_THAT([] { validate_moves(3, {{1, 2}, {-1, 0}}); }, fails_with(out_of_bounds));
}

TEST(MatrixGame, EveryInputFormGivesTheSameScore) {
  const std::string untidy =
      "\357\273\277\r\n 4 \r\nRRBG\t\r\n\r\n "
      "RBBG\r\nYYGG\r\nXYGG\r\n\r\n2\r\n\r\n0 1,1 1\r\n\r\n";
  const std::string board = "4\nRRBG\nRBBG\nYYGG\nXYGG\n";
  for (const std::string& input : std::vector<std::string>{
           board + "2\n0 1,1 1\n", board + "0 1 , 1 1", board + "2\n0 1\n1 1\n",
           board + "0 1,\n1 1\n", "4 RRBG RBBG YYGG XYGG 2 0 1,1 1",
           "4 RRBG RBBG YYGG XYGG 0 1,1 1", untidy}) {
    EXPECT_EQ(respond(input), "12") << input;
  }
  EXPECT_EQ(respond("1\n7\n1\n0 0\n"), "1");
  EXPECT_EQ(respond("2 11 10 0 0"), "6");
  EXPECT_EQ(respond(board + "0\n"), "0");
  EXPECT_EQ(respond(board), "0");
}

TEST(MatrixGame, ErrorsAreFollowedByTheirLine) {
  const auto at = [](const std::string& message, int line) {
    return message + " (line " + std::to_string(line) + ")";
  };
  std::string nine_digit_rows;
  for (int row = 0; row < 9; ++row) nine_digit_rows += "12345678\n";
  const std::string board = "3\naaa\nbbb\nccc\n";
  for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
           {"", bad_size},
           {"\nx\n", at(bad_size, 2)},
           {"2.5\n", at(bad_size, 1)},
           {"99999999999999999999\n", at("Matrix size must be at most 2000.", 1)},
           {"3\naaa\nbbb\n1\n0 0\n", at(bad_row_count, 3)},
           {"3\naaaa\naaaa\naaaa\naaaa\n", at(bad_row_count, 5)},
           {"8\n" + nine_digit_rows, at(bad_row_count, 10)},
           {"3\naaa\nbb\nccc\n0\n", at(bad_row_length, 3)},
           {"3\n123\n12\n123\n0\n", at(bad_row_length, 3)},
           {"3\n" + std::string(5000, 'a'), at(bad_row_length, 2)},
           {"3\naaa\nb-b\nccc\n0\n", at(bad_character, 3)},
           {"3\naaa\nb,b\nccc\n0\n", at(bad_character, 3)},
           {board + "0 1, 2\n", at(bad_move, 5)},
           {board + "1 1 1\n", at(bad_move, 5)},
           {board + "0 0,,0 0\n", at(bad_move, 5)},
           {board + "1\n0 x\n", at(bad_move, 6)},
           {board + "0 0\n\n0 3\n", at(out_of_bounds, 7)},
           {board + "0 4294967296\n", at(out_of_bounds, 5)},
           {board + "2\n0 0\n", at("The number of moves is given as 2, but the list has 1.", 5)},
           {board + "1000001\n", at("The number of moves must be from 0 to 1000000.", 5)}}) {
    EXPECT_EQ(respond(input), message) << input;
  }
}

TEST(MatrixGame, APlayerIsPromptedAndNotAskedForMore) {
  for (const char* moves : {"2\n0 0\n0 0\n", "0 0, 0 0\n", "0\n"}) {
    std::istringstream input(std::string("2\nab\ncd\n") + moves + "unread");
    std::ostringstream prompts;
    read_game(input, &prompts);
    EXPECT_THAT(prompts.str(),
                testing::StartsWith("Matrix size: Row 1 of 2: Row 2 of 2: Number of moves: "));
    EXPECT_EQ(input.get(), 'u');
  }
}

testing::AssertionResult agrees_with_reference(const games::Game& game) {
  const std::string expected = std::to_string(plain_game::total_score({game.rows, game.moves}));
  for (const auto& [version, score] :
       {std::pair{"shipped", respond(games::text(game))},
        {"short", std::to_string(short_game::total_score(game.rows, game.moves))},
        {"sweeping", std::to_string(sweeping_game::total_score(game.rows, game.moves))}}) {
    if (score == expected) continue;
    return testing::AssertionFailure()
           << version << " gives " << score << ", not " << expected << ", for\n"
           << games::text(game);
  }
  return testing::AssertionSuccess();
}

TEST(MatrixGame, AgreesOnEveryTinyGame) {
  for (int cells = 0; cells < 512; ++cells) {
    for (int moves = 0; moves < 81; ++moves) {
      games::Game game{Rows(3), {{moves % 3, moves / 3 % 3}, {moves / 9 % 3, moves / 27}, {1, 0}}};
      for (int i = 0; i < 9; ++i) game.rows[i / 3] += "ab"[cells >> i & 1];
      ASSERT_TRUE(agrees_with_reference(game));
    }
  }
}

TEST(MatrixGame, AgreesOnRandomGames) {
  for (int seed = 0; seed < 2000; ++seed) {
    games::Random random(seed);
    ASSERT_TRUE(agrees_with_reference(games::any(random, seed % 30))) << "seed " << seed;
  }
}

}  // namespace
}  // namespace matrixgame
