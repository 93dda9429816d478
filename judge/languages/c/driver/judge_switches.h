// The judge puts this into a solution that holds many mistakes, of which it is to make one.

#include <stdlib.h>

static long judge_mistake;

// It runs before any of the solution's own constructors.
__attribute__((constructor(101))) static void judge_choose_mistake(void) {
  judge_mistake = atol(getenv("JUDGE_MISTAKE"));
}

// A constant expression cannot read the variable, and so has no mistake.
#ifdef __cplusplus
#define JUDGE_MAKES(n) \
  (!__builtin_is_constant_evaluated() && __builtin_expect(judge_mistake == (n), 0))
#else
#define JUDGE_MAKES(n) __builtin_expect(judge_mistake == (n), 0)
#endif
