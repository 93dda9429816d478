#pragma once

#include <string>

#include "toolchain/toolchain.hpp"

namespace judge {

// A solution as one file, built with nothing beside it.
struct Standalone {
  fs::path file;  // In the cache, under a name that judges accept.
  std::string text;
  const Language* language;
  std::string entry_point{};
  fs::path tested{};       // That file, or the original if only its project has its libraries.
  BuildOptions options{};  // Those that it was built with.
  Build build{};
};

// The driver serves only to build it, and is not put into it.
Standalone make_standalone(Toolchain& toolchain, const fs::path& source, const Driver& driver,
                           const BuildOptions& options, bool strips);

}  // namespace judge
