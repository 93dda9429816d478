// gen SEED SIZE                   a random game, which grows as SIZE goes from 1 to 100
// gen SEED PATTERN N AIM MOVES    a game with a pattern and an aim from games.hpp

#include <cstdio>
#include <exception>
#include <string>

#include "games.hpp"

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 6) {
    std::fputs("usage: gen SEED SIZE | gen SEED PATTERN N AIM MOVES\n", stderr);
    return 2;
  }
  games::Random random(std::stoull(argv[1]));
  const games::Game game =
      argc == 3 ? games::any(random, std::stoi(argv[2]))
                : games::make(random, argv[2], std::stoi(argv[3]), argv[4], std::stoi(argv[5]));
  std::fputs(games::text(game).c_str(), stdout);
} catch (const std::exception& error) {
  std::fprintf(stderr, "gen: %s\n", error.what());
  return 2;
}
