// compare_revisions OLD_PROGRAM NEW_PROGRAM FILTER
//
// Runs each benchmark of two builds in pairs, with the statistics of `judge compare`, and exits
// with 1 if any became slower.

#include <fmt/core.h>

#include "base/deadline.hpp"
#include "bench/results.hpp"
#include "bench/stopwatch.hpp"
#include "measure/statistics.hpp"

namespace bench {
namespace {

constexpr double threshold = 0.05;
constexpr double seconds_per_benchmark = 3;

double microseconds_of(const std::string& program, const std::string& name) {
  const std::string json = printed_by({program, "--benchmark_filter=^" + name + '$',
                                       "--benchmark_min_time=0.005", "--benchmark_format=json"});
  return read_measurements(json).at(0).microseconds;
}

judge::Change compare_one(const std::string& before, const std::string& after,
                          const std::string& name) {
  std::vector<judge::Pair> pairs;
  const judge::Deadline deadline(seconds_per_benchmark);
  while (judge::wants_more(pairs, threshold, deadline.passed())) {
    const bool old_first = pairs.size() % 2 == 0;
    const double first = microseconds_of(old_first ? before : after, name);
    const double second = microseconds_of(old_first ? after : before, name);
    pairs.push_back(old_first ? judge::Pair{first, second} : judge::Pair{second, first});
  }
  const judge::Ratio ratio = judge::paired_ratio(pairs);
  const judge::Change change = judge::classify(ratio, threshold);
  fmt::print("{:<44}{:.3f} ({:.3f} to {:.3f})  {:>3} pairs  {}\n",
             judge::replace_all(name, "/manual_time", ""), ratio.value, ratio.low, ratio.high,
             pairs.size(), name_of(change));
  return change;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  return run_main([&] {
    if (argc != 4) throw judge::Error("usage: compare_revisions OLD_PROGRAM NEW_PROGRAM FILTER");
    const std::string listed = printed_by(
        {argv[2], "--benchmark_list_tests", std::string("--benchmark_filter=") + argv[3]});
    int compared = 0;
    bool slower = false;
    fmt::print("{:<44}{}\n", "benchmark", "new/old (95% interval)");
    for (const std::string_view name : judge::split_lines(listed)) {
      if (!judge::contains(name, "/shipped/") && !judge::contains(name, "/parsing/")) continue;
      slower = compare_one(argv[1], argv[2], std::string(name)) == judge::Change::worse || slower;
      ++compared;
    }
    if (compared == 0) {
      throw judge::Error(std::string("no benchmark of a solution matches ") + argv[3]);
    }
    return slower ? 1 : 0;
  });
}
