#pragma once

#include "model/problem.hpp"
#include "toolchain/toolchain.hpp"

// A solution need not be a program. An olympiad's grader may call it, or else the judge's own
// driver calls one of its functions on the values of each case.
namespace judge {

// What is to call the solution, which is nothing if it is a program. It throws NoMain, or
// Unavailable if the judge cannot tell what to call or cannot call that.
Driver driver_for(const Toolchain& toolchain, const Problem& problem, const ProgramSpec& solution,
                  Reach reach = Reach::nearby);

// For a caller that only checks that it compiles, for which a script needs none.
Driver driver_to_compile_with(const Toolchain& toolchain, const Problem& problem,
                              const ProgramSpec& solution);

// Notes in the problem what the solution shows of it, so that the reference is treated alike: the
// grader beside it, or that it asks for a function.
void learn_from_solution(const Toolchain& toolchain, Problem& problem, const ProgramSpec& solution);

}  // namespace judge
