#pragma once

#include "judging/pass.hpp"
#include "model/problem.hpp"

// The ruling on a pass where there is an answer and no checker.
namespace judge {

// For a program. Where the problem asks for a function, an answer that is a value is held as one.
Ruling compare_output(Pass& pass, const TestCase& test, const Compared& compared,
                      bool asks_for_function);

// For what a function returned.
Ruling compare_result(const Pass& pass, const TestCase& test, const Compared& compared);

}  // namespace judge
