#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/result.hpp"

namespace judge {

struct Shard {
  std::size_t index = 1;  // From 1.
  std::size_t count = 1;

  // From "K/N".
  static std::optional<Shard> parse(std::string_view text);
};

// A pattern is a case's name, or a glob on names or on their folders. One that finds nothing
// that way is tried on the last part of each name. No pattern keeps every case.
std::vector<CaseRef> matching_cases(const std::vector<CaseRef>& cases, const Words& patterns);

// Every Nth case, so that slow neighbours are spread over the shards.
std::vector<CaseRef> shard_of(const std::vector<CaseRef>& cases, const Shard& shard);

// The case with the shortest input among those that the solution is to blame for; null if none.
CaseRef smallest_failure(const RunResult& run);

}  // namespace judge
