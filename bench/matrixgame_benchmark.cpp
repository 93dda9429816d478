// Names are matrixgame/VERSION/INPUT, so that `summarise` can put versions side by side.

#include <benchmark/benchmark.h>

#include "bench/sweeping_game.hpp"
#include "cases/matrixgame/generators/games.hpp"
#include "cases/matrixgame/submissions/accepted/reference.cpp"
#include "cases/matrixgame/submissions/accepted/short.cpp"
#include "solutions/matrixgame.cpp"

namespace {

struct Setup {
  const char* pattern;
  int size;
  const char* aim;
  int moves;

  games::Game make() const {
    games::Random random(1);
    return games::make(random, pattern, size, aim, moves);
  }
};

template <class Solve>
void solving(benchmark::State& state, const games::Game& game, const Solve& solve) {
  std::int64_t score = 0;
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(score = solve());
  if (score != plain_game::total_score({game.rows, game.moves})) {
    state.SkipWithError("wrong result");
  }
}

void shipped(benchmark::State& state, const Setup& setup) {
  const games::Game game = setup.make();
  std::vector<matrixgame::Cell> moves;
  for (const auto& [x, y] : game.moves) moves.push_back({x, y});
  solving(state, game, [&] { return matrixgame::process_game(game.rows, moves); });
}

void short_version(benchmark::State& state, const Setup& setup) {
  const games::Game game = setup.make();
  solving(state, game, [&] { return short_game::total_score(game.rows, game.moves); });
}

void sweeping(benchmark::State& state, const Setup& setup) {
  const games::Game game = setup.make();
  solving(state, game, [&] { return sweeping_game::total_score(game.rows, game.moves); });
}

void parsing(benchmark::State& state, const Setup& setup) {
  const games::Game game = setup.make();
  std::istringstream input(games::text(game));
  matrixgame::Game read;
  for ([[maybe_unused]] auto iteration : state) read = matrixgame::read_game(input.seekg(0));
  if (read.rows != game.rows || read.moves.size() != game.moves.size()) {
    state.SkipWithError("wrong result");
  }
}

void add(const char* version, void (*run)(benchmark::State&, const Setup&), const std::string& name,
         const Setup& setup) {
  benchmark::RegisterBenchmark((std::string("matrixgame/") + version + '/' + name).c_str(), run,
                               setup)
      ->Unit(benchmark::kMillisecond);
}

// Past a few billion cells, one sweeping run would take longer than all the rest together.
void add_versions(const std::string& name, const Setup& setup) {
  if (1.0 * setup.size * setup.size * setup.moves <= 4e9) add("sweeping", sweeping, name, setup);
  add("short", short_version, name, setup);
  add("shipped", shipped, name, setup);
}

bool add_all() {
  for (const auto& [name, pattern] : {std::pair{"one-colour", "solid"},
                                      {"stripes-across", "rows"},
                                      {"stripes-down", "columns"},
                                      {"checkerboard", "checker"},
                                      {"random-2-colours", "two"},
                                      {"random-4-colours", "four"}}) {
    add_versions(name, {pattern, 300, "anywhere", 10'000});
  }
  for (const int size : {10, 30, 100, 300, 1000, 2000}) {
    add_versions("growth/n:" + std::to_string(size), {"four", size, "low", 1000});
  }
  for (const int moves : {100, 10'000, 100'000, 1'000'000}) {
    add_versions("growth/moves:" + std::to_string(moves), {"four", 2000, "low", moves});
  }
  for (const char* pattern : {"solid", "rows", "checker", "snake", "two", "four"}) {
    add_versions(std::string("limits/") + pattern, {pattern, 2000, "floor", 1'000'000});
  }
  add("parsing", parsing, "n:300", {"four", 300, "anywhere", 10'000});
  add("parsing", parsing, "limits", {"four", 2000, "anywhere", 1'000'000});
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
