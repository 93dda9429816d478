#pragma once

#include "toolchain/compiler_run.hpp"

namespace judge {

// As run_compiler. A command that has the word {edition} is tried with each edition of Rust, newest
// first, until the source compiles.
Compiled compile_in_some_edition(const Command& command, const fs::path& folder,
                                 const fs::path& draft);

}  // namespace judge
