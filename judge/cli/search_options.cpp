#include "cli/search_options.hpp"

#include <limits>
#include <random>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace judge {

// The random seed stays within a generator's int.
SearchOptions::SearchOptions(CLI::App& parser) : seed_(std::random_device()() % 1'000'000'000) {
  add_option(parser, "--runs", runs_, "N", "Stop after this many runs")
      ->check(number_between(1, 1e15));
  add_option(parser, "--seconds", seconds_, "S",
             "Stop after this long (default: 10, unless --runs is given)")
      ->check(number_between(0, 1e9));
  add_option(parser, "--seed", seed_, "N", "The first run's seed (default: a random one)")
      ->check(number_between(0, 1e18));
}

StressPlan SearchOptions::plan() const {
  return {seed_, runs_.value_or(std::numeric_limits<std::size_t>::max()),
          seconds_.value_or(runs_ ? std::numeric_limits<double>::infinity() : 10)};
}

}  // namespace judge
