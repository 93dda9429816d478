// search passes|tests SEED TRIES < board > harder-board
//
// Simulated annealing on counted work: the literal algorithm's marking passes, or the shipped
// solver's mask tests. No clock is involved, so a seed always gives the same board.

#include <fmt/core.h>

#include <cmath>
#include <iostream>

#include "bench/pass_counter.hpp"
#include "cases/rigidrubble/generators/boards.hpp"
#include "cases/rigidrubble/submissions/accepted/reference.cpp"
#include "solutions/rigidrubble.cpp"

namespace {

using boards::Grid;
using boards::Random;

int marking_passes(const Grid& grid) {
  return bench::PassCounter(grid).count();
}

struct CountingProcessor {
  int& tests;

  bool any(const rigidrubble::Cells& cells) const {
    ++tests;
    return rigidrubble::Portable::any(cells);
  }
};

int mask_tests(const Grid& grid) {
  int tests = 0;
  rigidrubble::solve_on(CountingProcessor{tests}, grid);
  return tests;
}

void swap_letters(Grid& grid, char a, char b) {
  for (std::string& row : grid) {
    for (char& cell : row) {
      if (cell == a || cell == b) cell = cell == a ? b : a;
    }
  }
}

void mutate(Grid& grid, Random& random) {
  const int last_row = static_cast<int>(grid.size()) - 1;
  const int last_column = static_cast<int>(grid[0].size()) - 1;
  const int row = random.between(0, last_row);
  const int column = random.between(0, last_column);
  const int other_column = random.between(0, last_column);
  const char letter = boards::letter(random.between(0, 25));
  char& cell = grid[row][column];
  char& below = grid[std::min(row + 1, last_row)][column];
  switch (random.between(0, 9)) {
    case 0:
      cell = '#';
      break;
    case 1:
      cell = letter;
      break;
    case 2:  // A new contact between two pieces.
      cell = letter;
      below = boards::letter(random.between(0, 25));
      break;
    case 3:
      std::swap(cell, below);
      break;
    case 4:
      std::swap(cell, grid[random.between(0, last_row)][other_column]);
      break;
    case 5:  // The same game, scanned in another order.
      for (std::string& cells : grid) std::swap(cells[column], cells[other_column]);
      break;
    case 6:
      swap_letters(grid, letter, boards::letter(random.between(0, 25)));
      break;
    default:
      cell = '.';
  }
}

Grid anneal(Grid current, int (*work)(const Grid&), Random random, int tries) {
  int current_work = work(current);
  Grid best = current;
  int best_work = current_work;
  for (int done = 0; done < tries; ++done) {
    Grid next = current;
    while (next == current || random.percent(25)) mutate(next, random);
    const int next_work = work(next);
    const double temperature = 0.0007 * best_work * (tries - done) / tries;
    const double chance = std::exp(std::min(0, next_work - current_work) / temperature);
    if (random.between(0, 999'999) >= chance * 1e6) continue;
    current = std::move(next);
    current_work = next_work;
    if (current_work <= best_work) continue;
    best = current;
    best_work = current_work;
  }
  return best;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 3 || (words[0] != "passes" && words[0] != "tests")) {
    throw std::invalid_argument("usage: search passes|tests SEED TRIES < board");
  }
  const Grid start = rigidrubble::parse(rigidrubble::read_input(stdin)).grid;
  const Grid best = anneal(start, words[0] == "passes" ? marking_passes : mask_tests,
                           Random(std::stoull(words[1])), std::stoi(words[2]));
  boards::print(best);
  literal_rubble::Board literal(best);
  literal.play();
  const auto [passes, steps, rounds] = literal.work();
  fmt::print(stderr, "{} passes, {} steps, {} rounds; {} mask tests\n", passes, steps, rounds,
             mask_tests(best));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
