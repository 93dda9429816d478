#pragma once

#include <gtest/gtest.h>
#include <array>

#include "shape/instance.hpp"

namespace judge {

// Between them they use every word of the shape language, each as shape_text writes it.
constexpr std::array sample_shapes{
    "n in 1..50\na[n] in -1000..1000\nb[n] in 0..9 sorted\n",
    "n in 1..40\np[n] in 1..n permutation\nq[2*n] in 1..500 distinct descending\n",
    "n in 2..40\nn-1 lines: u in 1..n, v in 1..n; tree\n",
    "n in 2..40\np[n-1] in 1..i\n",
    "n in 3..12, m in n-1..30\nm lines: u in 1..n, v in 1..n, w in 1..99; simple graph; "
    "connected\n",
    "n in 1..30, q in 0..30\na[n] in 1..9\nq lines: l in 1..n, r in l..n\n",
    "n in 2..9, q in 1..3\nq lines: x in 1..n, y in 1..n but not x; distinct pairs\n",
    "h in 2..9, w in 1..9\nh lines: s[w] of \"#.GS\" one \"G\" one \"S\"\n",
    "h in 1..5, w in 1..5\na[h*w] in 0.00..1.50\n",
    "n in 1..9, q in 1..20\nq lines, each one of:\n  \"add\", x in 1..n, v in -5..5\n  \"ask\", x "
    "in 1..n\n",
    "t in 1..5\nt tests:\n  n in 1..20\n  s[n] of \"a-z\"\n",
    "s[1..30] of \"0-9\" as a number\nk in 1..len(s), d is \"left\" or \"right\"\n",
    "n in 1..4\na[2^n] in 0..1\n",
    "n in 1..9\nn lines: k in 1..4, a[k] in 1..99\n",
    "n in 1..9\nn lines: a[i] in 1..99\n",
    "n in 1..9, m in 1..9\nm items between commas: x in 0..n-1, y in 0..n-1\n",
    "1..20 lines: a in 1..9, b in 1..9\n",
    "t in 1..100\nt tests:\n  n in 1..100\n  a[n] in 1..9\nat most 150 values\n"};

// The learner finds none of these, so only people write them.
constexpr std::array written_shapes{
    "n in 1..30\na[n] in -n..n\n",
    "n in 2..9, m in 0..n*(n-1)/2\nm lines: u in 1..n, v in 1..n; simple graph\n",
    "n in 1..50, k in max(1, n-5)..min(n, 40)\na[min(n, 7)] in -(n*k)..n^2\n",
    "n in 1..6\na[n*(n+1)/2] in 0..100/i\n",
    "n in 1..9\nn lines: x in 0..9, y in -x..9-x, s[1..10-x] of \"ab\"\n",
    "t in 1..100\nt tests:\n  n in 1..200\n  a[n] in 1..9\nsum of n at most 200\n",
    "t in 1..9\nt tests:\n  h in 2..30, w in 2..30\n  h lines: s[w] of \"#.\"\nsum of h*w at most "
    "30\n",
    "t in 1..20, k in 1..3\nt tests:\n  s[1..50] of \"ab\"\n  n in 2..50, m in n-1..50\n"
    "  m lines: u in 1..n, v in 1..n; connected\nsum of len(s) at most 20*k\nsum of m at most "
    "50\n",
    "n in 1..9\na[n] in 1..50\nb[n] in a[i]..60 but not 55\nk in 1..sum(a)\n",
    "n in 1..9, s in n..40\na[n] in 1..s sum s\nb[n] in -9..9 sum at least -1 sum at most 3\n",
    "n in 1..9\nn lines: s[1..9] of \"ab\" sum at most 30, x in 1..9; distinct (s)\n",
    "t in 1..9\nt tests:\n  n in 1..9\n  n lines: k in 1..30, then a line: a[k] in 1..9\nsum of "
    "sum(k) at most 30\n",
    "n in 2..9, l in n..50\nx[n] in 0..l distinct sorted starts with 0 ends with l\np[n] in 1..n "
    "permutation starts with 1\n",
    "n in 1..6\nn lines: d[n] in 1..9 symmetric diagonal 0\ns[1..9] of \"0-9\" starts with "
    "\"1-9\"\n",
    "n in 1..12\np[n-1] in 1..n tree\nn lines: q in 0..n tree, c in 0..1 some 1\n",
    "k in 1..9, n in 1..99999 multiple of k\na[3] in 1..999999999 power of two\n",
    "q in 1..9\nq lines, each one of:\n  \"1\", x in 1..9\n  \"2\" at least once\n"};

inline std::vector<const char*> all_sample_shapes() {
  std::vector<const char*> all(sample_shapes.begin(), sample_shapes.end());
  all.insert(all.end(), written_shapes.begin(), written_shapes.end());
  return all;
}

inline testing::AssertionResult has_shape(const Shape& shape, std::string_view input) {
  const std::vector<Violation> violations = check(shape, input);
  if (violations.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "line " << violations[0].line << ": " << violations[0].rule;
}

}  // namespace judge
