#include <csignal>

#include <fmt/format.h>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class WorstEndToEnd : public Playground {
 protected:
  WorstEndToEnd() {
    write_case("test/1", "4\n30 10 20 10\n", "10\n");
    write("big", "n in 1..400\na[n] in 1..1000\n");
    write_sort("");
  }

  // An insertion sort, whose inner loop is line 7.
  void write_sort(const std::string& ending) {
    write("sort.c", R"(#include <stdio.h>
int n, a[100000];
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0, j, x; i < n; a[j] = x, ++i) {
    if (scanf("%d", &x) != 1) return 1;
    for (j = i; j > 0 && a[j - 1] > x; --j) a[j] = a[j - 1];
  }
  printf("%d\n", a[0]);
  )" + ending + "\n}\n");
  }

  std::vector<int> saved_numbers(const std::string& name) const {
    std::vector<int> numbers;
    for (const std::string& word : split_words(read(name))) numbers.push_back(std::stoi(word));
    return numbers;
  }
};

TEST_F(WorstEndToEnd, FindsExplainsAndSavesTheWorstInput) {
  write_script("least", "echo 1");
  const Outcome outcome = judge("worst sort.c --shape big --runs 100 --seed 1 --reference least");
  EXPECT_TRUE(ended(outcome, 0, "saved as test/worst-1.in\n"));
  for (const char* said : {"times the work of the costliest case, 1", "about as n²",
                           "of it is at sort.c:7", "of the limit"}) {
    EXPECT_THAT(outcome.all(), HasSubstr(said));
  }
  const std::vector<int> numbers = saved_numbers("test/worst-1.in");
  ASSERT_EQ(numbers.size(), 401U);
  EXPECT_TRUE(std::is_sorted(numbers.rbegin(), numbers.rend() - 1));
  EXPECT_EQ(read("test/worst-1.ans"), "1\n");
}

TEST_F(WorstEndToEnd, ClimbsToWhatNoPatternHasAndASeedRepeats) {
  write("big", "a[6] in 1..9\n");
  write("lock.c", R"(#include <stdio.h>
volatile int sink;
int main(void) {
  for (int i = 0, x; scanf("%d", &x) == 1; ++i)
    for (int k = 0; x == "\3\1\4\1\5\11"[i % 6] && k < 1000; ++k) sink = k;
})");
  for (const std::string jobs : {"1", "3"}) {
    ASSERT_TRUE(ended(
        judge(fmt::format(
            "worst lock.c --cases test --shape big --runs 60 --seed 2 -j {0} --save {0}", jobs)),
        0));
  }
  EXPECT_EQ(read("1/worst-1.in"), read("3/worst-1.in"));
  ASSERT_TRUE(
      ended(judge("worst lock.c --cases test --shape big --runs 2500 --seed 2 --save out"), 0));
  EXPECT_EQ(read("out/worst-1.in"), "3 1 4 1 5 9\n");
}

#ifdef __x86_64__
// The assembler's macro for counting cannot read Intel's syntax.
TEST_F(WorstEndToEnd, BlocksAreCountedAlikeInPlaceAndByCalls) {
  const auto steps_with = [&](const std::string& flags) {
    const Outcome outcome = judge("worst sort.c --shape big --runs 9 --seed 1 --save out" + flags);
    const std::string said = outcome.all();
    EXPECT_TRUE(ended(outcome, 0, " steps: "));
    const std::size_t start = said.rfind('\n', said.find(" steps: "));
    return said.substr(start, said.find(" times", start) - start);
  };
  EXPECT_EQ(steps_with(""), steps_with(" --flags=-masm=intel"));
}
#endif

TEST_F(WorstEndToEnd, ACrashOrATimeOutIsExitOne) {
  write_sort("return n > 300 && a[0] == a[n - 1] ? 3 : 0;");
  EXPECT_TRUE(ended(judge("worst sort.c --shape big --seed 1 --runs 100 --save crash"), 1,
                    "exit status 3"));
  EXPECT_GT(saved_numbers("crash/worst-1.in")[0], 300);
  write_script("slow", "read n; [ $n -gt 300 ] && timeout 20 sh -c 'while :; do :; done'; true");
  const Outcome outcome =
      judge("worst slow --cases test --shape big -t 0.1 --seed 1 --runs 100 --save slowly");
  EXPECT_TRUE(ended(outcome, 1, "TLE"));
  EXPECT_THAT(outcome.all(), HasSubstr("searching by CPU time"));
}

TEST_F(WorstEndToEnd, StaysWithinTheCasesSizesAndTheValidator) {
  EXPECT_TRUE(ended(judge("worst sort.c --seed 1 --runs 100 --save small"), 0, "raise the bounds"));
  EXPECT_EQ(saved_numbers("small/worst-1.in").size(), 5U);
  write_script("valid", "read n first; read first rest; [ $first -lt 500 ]");
  EXPECT_TRUE(
      ended(judge("worst sort.c --shape big --validator valid --seed 1 --runs 100 --save out"), 0,
            "the validator rejected"));
  EXPECT_LT(saved_numbers("out/worst-1.in")[1], 500);
}

TEST_F(WorstEndToEnd, CtrlCKeepsTheBestSoFar) {
  write_script("slow", "echo >> " + path("runs").string());
  Child search = start_judge("worst slow --cases test --shape big --seconds 100 --save out");
  ASSERT_TRUE(eventually([&] { return exists("runs") && read("runs").size() > 30; }));
  EXPECT_TRUE(ended(search.end_with(SIGINT), 130, "saved as out/worst-1.in"));
}

TEST_F(WorstEndToEnd, ACrashLeadsWithItsLine) {
  write("crash.py", "n = int(input())\nprint(1 // (400 - n))\n");
  EXPECT_TRUE(ended(judge("worst crash.py --cases test --shape big --seed 1 --runs 9 --save out"),
                    1, "crash.py:2: "));
}

TEST_F(WorstEndToEnd, ASearchThatIsCutShortSaysSo) {
  const Outcome outcome = judge("worst sort.c --shape big --seconds 0.001 --save out");
  EXPECT_TRUE(ended(outcome, 0, "classic patterns; give it more"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr(" 0 runs")));
}

}  // namespace
}  // namespace judge
