#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "languages/c/c.hpp"

namespace judge {
namespace {

// The source with each mistake of that kind, and one blank for each run of them.
Words c_mutants(const std::string& source, Mistake::Kind kind) {
  Words mutants;
  for (const Mistake& mistake : mistakes_in_c(source)) {
    if (mistake.kind != kind) continue;
    const auto [begin, end] = mistake.place;
    mutants.push_back(
        join(split_words(source.substr(0, begin) + mistake.replacement + source.substr(end)), " "));
  }
  return mutants;
}

TEST(MistakesInC, AreOfEachKind) {
  using enum Mistake::Kind;
  using testing::UnorderedElementsAre;
  EXPECT_THAT(c_mutants("bool f() { map<int, set<int>> m; return a <= b; }", comparison),
              UnorderedElementsAre("bool f() { map<int, set<int>> m; return a < b; }"));
  EXPECT_THAT(c_mutants("int k = 2;", constant), UnorderedElementsAre("int k = 1;", "int k = 3;"));
  EXPECT_THAT(c_mutants("using ll = long long; ll x; long double y;", narrow),
              UnorderedElementsAre("using ll = int; ll x; long double y;",
                                   "using ll = long long; int x; long double y;"));
  EXPECT_THAT(c_mutants("int a = -INF, b = c, d = e[0];", initial),
              UnorderedElementsAre("int a = 0, b = c, d = e[0];", "int a = -INF, b = c, d = 0;"));
  EXPECT_THAT(c_mutants("void f() { int x; cin >> x; rep(i, x) g(i); assert(x); }", dropped),
              UnorderedElementsAre("void f() { int x; cin >> x; rep(i, x) ; assert(x); }"));
  EXPECT_THAT(c_mutants("int x = a % p.m[i] + 1;", remainder),
              UnorderedElementsAre("int x = a + 1;"));
  EXPECT_THAT(c_mutants("int x = max(a, min);", extremum),
              UnorderedElementsAre("int x = min(a, min);"));
  EXPECT_THAT(
      c_mutants("#define N 2e5\nint a[N][100];", size),
      UnorderedElementsAre("#define N 100000 int a[N][100];", "#define N 2e5 int a[N][50];"));
  EXPECT_THAT(c_mutants("void f() { if (g(a, b) && c) h(); }", condition),
              UnorderedElementsAre("void f() { if (g(a, b) ) h(); }", "void f() { if ( c) h(); }"));
}

TEST(MistakesInC, LeaveCommentsLiteralsAndUnusedCodeAlone) {
  EXPECT_THAT(mistakes_in_c("#define N 100\nusing ll = long long; const int inf = 1 << 30;\n"
                            "int unused(int a) { return a < 1 && unused(a); } // b < 2\n"
                            "int main() { puts(\"c < 3\"); return 0; }"),
              testing::IsEmpty());
}

TEST(MistakesInC, LieWithinAnyText) {
  const Words parts = split_words(
      R"(( ) { } [ ] < > >> ; , : :: = && % - 0 1e9 7LL '"' '#define ' '#if' '
' if for case return struct auto const long int using typedef operator scanf %lld x main)");
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    std::mt19937_64 random(seed);
    std::string source;
    for (std::size_t count = random() % 40; count > 0; --count) {
      source += parts[random() % parts.size()] + ' ';
    }
    const std::vector<Mistake> mistakes = mistakes_in_c(source);
    for (const Mistake& mistake : mistakes) {
      ASSERT_LT(mistake.place.begin, mistake.place.end) << source;
      ASSERT_LE(mistake.place.end, source.size()) << source;
      const Mistake::Span around = mistake.switched.value_or(mistake.place);
      ASSERT_TRUE(around.begin <= mistake.place.begin && mistake.place.end <= around.end) << source;
    }
    EXPECT_GE(c_with_switches(source, mistakes).size(), source.size());
  }
}

}  // namespace
}  // namespace judge
