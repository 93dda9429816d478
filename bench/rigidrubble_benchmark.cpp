// Names are rigidrubble/VERSION/INPUT, so that `summarise` can put versions side by side.

#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <functional>

#include "cases/rigidrubble/generators/families.hpp"
#include "cases/rigidrubble/submissions/accepted/reference.cpp"
#include "cases/rigidrubble/submissions/accepted/short.cpp"
#include "solutions/rigidrubble.cpp"

namespace {

using boards::Grid;
using Boards = std::vector<Grid>;
using rigidrubble::Result;

Result solve_literally(Grid grid) {
  literal_rubble::Board board(grid);
  const int cleared = board.play();
  board.copy_to(grid);
  return {std::move(grid), cleared};
}

Result solve_with_short(Grid grid) {
  const int cleared = short_rubble::play(grid);
  return {std::move(grid), cleared};
}

void count_work(benchmark::State& state, const Boards& inputs) {
  const auto share = 1 / static_cast<double>(inputs.size());
  for (const Grid& grid : inputs) {
    literal_rubble::Board board(grid);
    board.play();
    state.counters["passes"] += board.work().passes * share;
    state.counters["steps"] += board.work().steps * share;
    state.counters["rounds"] += board.work().rounds * share;
  }
}

// A solver uses its board up, so boards are copied in batches while the clock is stopped.
template <Result (*solve)(Grid)>
void solving(benchmark::State& state, const Boards& inputs) {
  constexpr int batch_size = 32;
  std::vector<Result> batch(batch_size);
  std::size_t next = 0;
  while (state.KeepRunningBatch(batch_size)) {
    for (Result& slot : batch) slot.grid = inputs[next++ % inputs.size()];
    const auto start = std::chrono::steady_clock::now();
    for (Result& slot : batch) slot = solve(std::move(slot.grid));
    benchmark::DoNotOptimize(batch.data());
    state.SetIterationTime(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  for (const Grid& grid : inputs) {
    const Result result = solve(grid);
    const Result expected = solve_literally(grid);
    if (result.grid != expected.grid || result.cleared != expected.cleared) {
      return state.SkipWithError("wrong result");
    }
  }
  count_work(state, inputs);
}

void parsing(benchmark::State& state, const Grid& grid) {
  std::string text = "30 30\n";
  for (const std::string& row : grid) text += row + '\n';
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(rigidrubble::parse(text));
  if (rigidrubble::parse(text).grid != grid) state.SkipWithError("wrong result");
}

Grid saved_board(const std::string& name) {
  std::ifstream file(SOURCE_FOLDER "/cases/rigidrubble/data/secret/saved/" + name + ".in");
  return literal_rubble::read_rows(file);
}

// Too many for the branch predictor to learn.
Boards random_boards(const std::function<Grid(boards::Random&)>& make) {
  boards::Random random(1);
  Boards many(512);
  for (Grid& grid : many) grid = make(random);
  return many;
}

void add(const std::string& name, const std::function<Boards()>& make) {
  for (const auto& [version, run] : {std::pair{"literal", &solving<solve_literally>},
                                     {"short", &solving<solve_with_short>},
                                     {"shipped", &solving<rigidrubble::solve>}}) {
    const auto body = [make, run = run](benchmark::State& state) { run(state, make()); };
    benchmark::RegisterBenchmark((std::string("rigidrubble/") + version + '/' + name).c_str(), body)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

bool add_all() {
  for (const char* name : {"staircase", "tangle", "most-mask-tests"}) {
    add(name, [=] { return Boards{saved_board(name)}; });
  }
  for (const boards::Family& family : boards::families) {
    add(family.name, [=] { return Boards{family.make(30)}; });
  }
  for (const boards::Style& style : boards::styles) {
    add(std::string("random-") + style.name,
        [=] { return random_boards([&](auto& random) { return style.make(random, 30, 30); }); });
  }
  for (const int empty : {95, 75, 50, 10}) {
    add("random-" + std::to_string(empty) + "%-empty", [=] {
      return random_boards(
          [&](auto& random) { return boards::uniform(random, 30, 30, 26, 100 - empty, 10); });
    });
  }
  for (int side = 5; side <= 30; side += 5) {
    add("growth/side:" + std::to_string(side), [=] { return Boards{boards::combined(side)}; });
  }
  benchmark::RegisterBenchmark("rigidrubble/parsing/tangle", [](benchmark::State& state) {
    parsing(state, saved_board("tangle"));
  })->Unit(benchmark::kMicrosecond);
  return true;
}

[[maybe_unused]] const bool added = add_all();

}  // namespace
