// A program that calls a solution. These macros say what to call. Without them, it is only checked.
//
//   JUDGE_CLASS     The class, unless the function is free.
//   JUDGE_FUNCTION  The function or the method.
//   JUDGE_METHODS   In its place, for a list of calls: JUDGE_METHOD(get),JUDGE_METHOD(put)

#include <bits/stdc++.h>
// The order matters: a solution's macros would change the driver.
#include <judge_call.hpp>
#include <judge_site.hpp>

#include "judge_solution.hpp"

#if defined(JUDGE_FUNCTION) || defined(JUDGE_METHODS)

#define JUDGE_FORWARD(callee)           \
  ->decltype(callee(judge_values...)) { \
    return callee(judge_values...);     \
  }
#define JUDGE_METHOD(name)                                                                      \
  {                                                                                             \
#name, judge_driver::method < JUDGE_CLASS>                                                  \
               ([](auto& judge_object, auto&... judge_values) JUDGE_FORWARD(judge_object.name)) \
  }

// The linker starts this in place of a main, so the solution may have its own. It may also have
// made `int` a macro.
extern "C" signed __wrap_main() {
#if defined(JUDGE_METHODS)
  judge_driver::run_class<JUDGE_CLASS>({JUDGE_METHODS});
#elif defined(JUDGE_CLASS)
  auto* judge_object = new JUDGE_CLASS();
  judge_driver::run_function([&](auto&... judge_values)
                                 JUDGE_FORWARD(judge_object->JUDGE_FUNCTION));
#else
  judge_driver::run_function([](auto&... judge_values) JUDGE_FORWARD(::JUDGE_FUNCTION));
#endif
  return 0;
}

#endif
