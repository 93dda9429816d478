#pragma once

#include <optional>

#include "execution/execution.hpp"
#include "languages/language.hpp"
#include "toolchain/cache.hpp"

namespace judge {

// System headers precompiled under the name of the first, for one compiler and one set of
// flags.
class PrecompiledHeader {
 public:
  // `compile` is the command that solutions get, with its placeholders for files still in it.
  PrecompiledHeader(const Cache& cache, const Language& language, Words headers, Command compile);

  // The folder that has it, to be searched first; nothing if it is missing or stale.
  std::optional<fs::path> folder() const;

  // Making it takes longer than a plain compile, so nobody waits for that.
  void make_in_background() const;

  // Worth waiting for when many programs will use it. If it fails, they compile without it.
  void make_now(const SandboxRef& sandbox) const;

  void discard() const;
  // What it was made from, which the compiler leaves out of the dependencies of its users.
  Paths inputs() const { return read_dependencies(place_ / "deps", place_); }

 private:
  // Nothing if it is ready, or if someone else is making it.
  std::optional<Job> prepare_job() const;

  const WritableFolder& files_;
  Words headers_;
  std::string text_;
  Command compile_;
  fs::path place_;
};

}  // namespace judge
