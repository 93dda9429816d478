// gen SEED SIZE            a random board, which grows as SIZE goes from 1 to 100
// gen SEED STYLE H W       a random board in one of the styles of boards.hpp
// gen FAMILY SIDE          a built board from families.hpp

#include <cctype>
#include <cstdio>
#include <string>
#include <vector>

#include "boards.hpp"
#include "families.hpp"

namespace {

boards::Grid make(const std::vector<std::string>& words) {
  if (words.size() < 2) return {};
  for (const boards::Family& family : boards::families) {
    if (words[0] == family.name) return family.make(std::stoi(words[1]));
  }
  if (std::isdigit(static_cast<unsigned char>(words[0][0])) == 0) return {};
  boards::Random random(std::stoull(words[0]));
  if (words.size() == 2) return boards::any(random, std::stoi(words[1]));
  for (const boards::Style& style : boards::styles) {
    if (words.size() == 4 && words[1] == style.name) {
      return style.make(random, std::stoi(words[2]), std::stoi(words[3]));
    }
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const boards::Grid grid = make({argv + 1, argv + argc});
  if (grid.empty()) {
    std::fputs("usage: gen SEED SIZE | gen SEED STYLE H W | gen FAMILY SIDE\n", stderr);
    return 2;
  }
  boards::print(grid);
}
