#pragma once

#include <numeric>
#include <vector>

namespace judge {

// The connected parts of a graph, as its edges are added.
class Components {
 public:
  explicit Components(std::size_t size) : leaders_(size) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::size_t leader(std::size_t vertex) {
    while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
    return vertex;
  }

  // False if they were joined already. The first one's leader leads both.
  bool join(std::size_t first, std::size_t second) {
    if (leader(first) == leader(second)) return false;
    leaders_[leader(second)] = leader(first);
    return true;
  }

 private:
  std::vector<std::size_t> leaders_;
};

}  // namespace judge
