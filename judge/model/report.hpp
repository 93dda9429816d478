#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "model/result.hpp"

namespace judge {

struct Shard {
  std::size_t index = 1;  // From 1.
  std::size_t count = 1;

  // From "K/N".
  static std::optional<Shard> parse(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const std::size_t index = parse_number<std::size_t>(text.substr(0, slash)).value_or(0);
    const std::size_t count = parse_number<std::size_t>(text.substr(slash + 1)).value_or(0);
    return index >= 1 && index <= count ? std::optional(Shard{index, count}) : std::nullopt;
  }

  // Every Nth item, so that slow neighbours are spread over the shards.
  template <class Item>
  std::vector<Item> share_of(const std::vector<Item>& items) const {
    std::vector<Item> kept;
    for (std::size_t i = index - 1; i < items.size(); i += std::min(count, items.size())) {
      kept.push_back(items[i]);
    }
    return kept;
  }
};

// Which shard a report is, and of what.
struct ShardLabel : Shard {
  std::string solutions_hash;
  std::string cases_hash;  // With all else that decides a verdict.
};

// What one `judge test` or `judge grade` found.
struct Report {
  std::vector<RunResult> runs;
  bool is_grades = false;  // Then shards share out the runs, and otherwise each run's cases.
  std::optional<ShardLabel> shard{};
  std::string file{};  // That it was read from.
};

}  // namespace judge
