#pragma once

#include "languages/outline.hpp"
#include "languages/sources.hpp"
#include "model/problem.hpp"

namespace judge {

// It is the solution's fault, and counts as a compile error.
struct NoMain : Error {
  using Error::Error;
};

// What the problem's cases are to call among the candidates, of which there must be some. It throws
// NoMain if the cases hold no arguments, and Unavailable unless just one fits them.
Call choose_call(const Problem& problem, const Sources& sources, const Outline& outline,
                 const std::vector<Outline::Function>& candidates);

// A case as a driver reads it: JSON, with a line for each argument. It is an error if the case
// does not fit the call.
std::string input_for(const Call& call, std::string_view text);

}  // namespace judge
