#pragma once

#include "languages/outline.hpp"
#include "languages/sources.hpp"
#include "model/problem.hpp"
#include "toolchain/toolchain.hpp"

// A solution need not be a program. An olympiad's grader may call it, or else the judge's own
// driver calls one of its functions on the values of each case.
namespace judge {

// It is the solution's fault, and counts as a compile error.
struct NoMain : Error {
  using Error::Error;
};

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

// What the problem's cases are to call among the candidates, of which there must be some. It throws
// NoMain if the cases hold no arguments, and Unavailable unless just one fits them.
Call choose_call(const Problem& problem, const Sources& sources, const Outline& outline,
                 const std::vector<Outline::Function>& candidates);

// A case as a driver reads it: JSON, with a line for each argument. It is an error if the case
// does not fit the call.
std::string input_for(const Call& call, std::string_view text);

}  // namespace judge
