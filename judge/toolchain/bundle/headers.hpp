#pragma once

#include <string>
#include <vector>

#include "toolchain/includes.hpp"

namespace judge {

struct Bundle {
  // An include that was left as it is: a system header, or one that is missing.
  struct Leftover {
    std::string header;
    std::string place;
  };

  std::string text;
  std::vector<Leftover> leftovers;
};

// Puts the local headers of a C or C++ source in place of their includes. No condition is
// evaluated, so the result behaves like the original under any macros.
Bundle bundle_source(const fs::path& source, const IncludePaths& paths);

}  // namespace judge
