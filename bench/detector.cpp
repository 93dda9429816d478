// How often `judge compare` is right about a program that takes 25 ms: against an equal one, and
// against those that do 15% and 1% more work. Then the same for scores with 5% of noise.

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "bench/stopwatch.hpp"
#include "execution/execution.hpp"

namespace bench {
namespace {

// Sorting, so that it meets caches and branch prediction as a real solution does.
void write_program(const std::string& name, int rounds) {
  ScratchFolder::write(name, fmt::format(R"(#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>
int main() {{
  std::mt19937 random(1);
  std::vector<unsigned> numbers(2000);
  unsigned sum = 0;
  for (int round = 0; round < {}; ++round) {{
    for (unsigned& number : numbers) number = random();
    std::sort(numbers.begin(), numbers.end());
    sum |= numbers[round % 2000];
  }}
  std::puts(sum != 0 ? "done" : "odd");
}}
)",
                                         rounds));
}

nlohmann::json compare(const std::string& before, const std::string& after,
                       const Words& options = {}) {
  spawn(judge::Command{{JUDGE_PROGRAM, "compare", before, after, "--json", "result.json"}}
            .with(options)
            .words);
  nlohmann::json result = nlohmann::json::parse(judge::read_file("result.json"));
  fs::remove("result.json");
  return result;
}

void tally(const std::string& label, const std::string& other, const Words& options = {}) {
  std::map<std::string, int> findings;
  std::vector<double> pairs;
  std::vector<double> times;
  for (int trial = 0; trial < 20; ++trial) {
    const nlohmann::json result = compare("base.cpp", other, options);
    ++findings[result.at("finding")];
    pairs.push_back(result.at("pairs"));
    times.push_back(result.at("old").at("total"));
  }
  fmt::print(
      "{:<22} slower {:>2}, same {:>2}, unclear {:>2}, faster {:>2}; median {:.0f} pairs of {:.0f} "
      "ms\n",
      label, findings["slower"], findings["same"], findings["unclear"], findings["faster"],
      judge::median_of(pairs), judge::median_of(times));
}

void tally_times() {
  ScratchFolder::write("test/1.in", "");
  ScratchFolder::write("test/1.ans", "done\n");
  write_program("base.cpp", 300);
  const double trial_ms = compare("base.cpp", "base.cpp").at("old").at("total");
  const int rounds = static_cast<int>(std::lround(300 * 25 / trial_ms / 100)) * 100;
  write_program("base.cpp", rounds);
  write_program("equal.cpp", rounds);
  write_program("slower.cpp", rounds * 115 / 100);
  tally("equal", "equal.cpp");
  tally("15% slower", "slower.cpp");
  write_program("slower.cpp", rounds * 101 / 100);
  const Words fine{"--threshold", "0.5", "--seconds", "10"};
  tally("equal, threshold 0.5%", "equal.cpp", fine);
  tally("1% slower", "slower.cpp", fine);
}

// Each case has a size of its own, and each run's score is off by a normal 5%.
void write_heuristic(const std::string& name, double gain) {
  ScratchFolder::write(name, fmt::format(R"(#include <iostream>
#include <random>
int main() {{
  double size = 0;
  std::cin >> size;
  std::random_device random;
  std::cout << size * {} * std::normal_distribution<double>(1, 0.05)(random);
}}
)",
                                         gain));
}

void tally_scores() {
  constexpr int trials = 200;
  for (int i = 0; i < 100; ++i) {
    ScratchFolder::write(fmt::format("in/{:04}.txt", i), fmt::to_string(100 + 37 * i));
  }
  ScratchFolder::write("vis.c",
                       "#include <stdio.h>\nint main(int n, char** v) { FILE* f = fopen(v[2], "
                       "\"r\"); for (int c; (c = getc(f)) > 0;) putchar(c); }");
  write_heuristic("old.cpp", 1);
  for (const double gain : {1.0, 1.03}) {
    write_heuristic("new.cpp", gain);
    std::map<std::string, int> findings;
    for (int trial = 0; trial < trials; ++trial) {
      ++findings[compare("old.cpp", "new.cpp", {"--cases", "in", "--scorer", "vis.c"})
                     .at("finding")];
    }
    fmt::print("scores x {:<4}  worse {:>3}, same {:>3}, unclear {:>3}, better {:>3} of {}\n", gain,
               findings["worse"], findings["same"], findings["unclear"], findings["better"],
               trials);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  return run_parts({argv + 1, argv + argc}, {{"scores", tally_scores}, {"times", tally_times}});
}
