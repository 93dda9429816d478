#pragma once

#include <optional>
#include <string>
#include <vector>

#include "execution/execution.hpp"
#include "toolchain/cache.hpp"

namespace judge {

// A system header precompiled by GCC, for one compiler and one set of flags.
class PrecompiledHeader {
 public:
  // `compile` is the command that solutions get, with its placeholders for files still in it.
  PrecompiledHeader(const Cache& cache, std::string header, Command compile);

  // The folder that has it, to be searched first; nothing if it is missing or stale.
  std::optional<fs::path> folder() const;

  // Making it takes longer than a plain compile, so nobody waits for that.
  void make_in_background() const;

  void discard() const;
  // What it was made from, which the compiler leaves out of the dependencies of its users.
  std::vector<fs::path> inputs() const { return read_dependencies(place_ / "deps"); }

 private:
  std::string header_;
  Command compile_;
  fs::path place_;
};

}  // namespace judge
