#pragma once

#include "model/problem.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// What the package says about the program if it is one of its submissions, and else the program.
ProgramSpec spec_for(const Problem& problem, const ProgramSpec& program);

// Builds a solution as the problem asks: with the files that it includes, and within its limits on
// languages and on the size of code. Breaking those is a compile error.
Build build_for(Toolchain& toolchain, const Problem& problem, const ProgramSpec& program,
                const BuildOptions& options = {});

// Differs whenever an included file does.
std::string included_fingerprint(const Problem& problem);

}  // namespace judge
