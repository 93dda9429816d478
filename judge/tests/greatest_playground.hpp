#pragma once

#include <fmt/core.h>

#include "tests/package_playground.hpp"

namespace judge {

// A package in the folder p: to find the greatest of some numbers. Its cases are short and
// positive.
class GreatestPlayground : public PackagePlayground {
 protected:
  GreatestPlayground() {
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n");
    write_statement(300, 1000);
    write_case("p/data/sample/1", "3\n1 5 2\n", "5\n");
    write_case("p/data/secret/1", "4\n3 829 0 4\n", "829\n");
    write("p/submissions/accepted/a.c", R"(#include <stdio.h>
int a[300];
int main(void) {
  int n, best = -1000;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) {
    scanf("%d", &a[i]);
    if (a[i] > best) best = a[i];
  }
  printf("%d\n", best);
}
)");
  }

  void write_statement(int most_n, int most_a) const {
    write("p/statement/problem.en.md", fmt::format(R"(Print the greatest number.

## Input

The first line contains an integer $n$ ($1 \le n \le {0}$).
The second line contains $n$ integers $a_1, \ldots, a_n$ ($-{1} \le a_i \le {1}$).

## Output

One number.
)",
                                                   most_n, most_a));
  }

  // Its argument is the greatest n.
  void write_validator() const {
    write("p/input_validators/check.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
  int n, a;
  char rest;
  if (scanf("%d", &n) != 1 || n < 1 || n > (count > 1 ? atoi(words[1]) : 300)) return 43;
  while (n--) if (scanf("%d", &a) != 1 || abs(a) > 1000) return 43;
  return scanf(" %c", &rest) == 1 ? 43 : 42;
})");
  }

  void write_two_subtasks() const {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
    fs::remove(path("p/data/secret/1.in"));
    fs::remove(path("p/data/secret/1.ans"));
    write("p/data/secret/g1/test_group.yaml", "max_score: 30\ninput_validator_args: ['10']\n");
    write("p/data/secret/g2/test_group.yaml", "max_score: 70\n");
    for (const char* name : {"g1/1", "g2/1"}) {
      write_case(std::string("p/data/secret/") + name, "1\n7\n", "7\n");
    }
    write_validator();
  }

  nlohmann::json verified(const std::string& options = "") const {
    const Outcome outcome = judge("verify p --json - " + options);
    EXPECT_TRUE(ended(outcome, 0));
    return outcome.json()["problems"][0];
  }
  Words warnings() const { return verified()["warnings"]; }
};

}  // namespace judge
