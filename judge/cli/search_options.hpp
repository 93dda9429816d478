#pragma once

#include <CLI/CLI.hpp>
#include <optional>

#include "search/stress.hpp"

namespace judge {

// --runs, --seconds and --seed.
class SearchOptions {
 public:
  explicit SearchOptions(CLI::App& parser);
  StressPlan plan() const;

 private:
  std::optional<std::size_t> runs_;
  std::optional<double> seconds_;
  std::uint64_t seed_;
};

}  // namespace judge
