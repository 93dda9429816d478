#include <gmock/gmock.h>

#include "shape/invent.hpp"
#include "tests/shape_samples.hpp"

namespace judge {
namespace {

// A typical contest problem: the shape that its statement would give, and its samples.
struct CorpusProblem {
  const char* name;
  const char* truth;
  Words samples;
};

std::vector<CorpusProblem> corpus() {
  return {
      {"two numbers", "a in 1..1e9, b in 1..1e9", {"3 14\n", "100 7\n", "999999999 1000000000\n"}},
      {"largest subarray sum",
       "n in 1..2e5\na[n] in -1e9..1e9",
       {"8\n-1 3 -2 5 3 -5 2 2\n", "3\n-7 -4 -9\n"}},
      {"window of k",
       "n in 1..2e5, k in 1..n\na[n] in 1..1e9",
       {"7 3\n20 4 31 5 8 1 2\n", "4 4\n9 9 1 70\n", "5 1\n6 20 6 3 3\n"}},
      {"knapsack",
       "n in 1..100, w in 1..1e5\nn lines: x in 1..w, v in 1..1e9",
       {"3 8\n3 30\n4 50\n5 60\n", "4 15\n6 5\n5 6\n6 400\n15 6\n"}},
      {"two arrays",
       "n in 1..1e5, m in 1..1e5\na[n] in 1..1e9\nb[m] in 1..1e9",
       {"4 3\n60 45 80 60\n30 60 75\n", "2 5\n10 7\n9 100 9 4 12\n"}},
      {"inversions", "n in 1..2e5\np[n] in 1..n permutation", {"5\n4 2 1 5 3\n", "3\n1 2 3\n"}},
      {"binary search",
       "n in 1..1e5, q in 1..1e5\na[n] in 1..1e9 sorted distinct\nq lines: x in 1..1e9",
       {"5 3\n2 7 19 40 41\n7\n100\n1\n", "3 2\n10 20 30\n25\n25\n"}},
      {"range sums",
       "n in 1..2e5, q in 1..2e5\na[n] in 1..1e9\nq lines: l in 1..n, r in l..n",
       {"8 4\n30 2 4 50 1 1 5 3\n2 4\n5 6\n1 8\n3 3\n", "3 2\n7 90 7\n1 3\n2 2\n"}},
      {"updates and questions",
       "n in 1..2e5, q in 1..2e5\na[n] in 1..1e9\nq lines, each one of:\n \"1\", k in 1..n, x in "
       "1..1e9\n \"2\", k in 1..n",
       {"6 5\n30 2 4 50 1 1\n2 4\n1 3 100\n2 3\n1 6 25\n2 1\n", "3 2\n9 9 80\n1 1 44\n2 3\n"}},
      {"tree diameter",
       "n in 1..2e5\nn-1 lines: u in 1..n, v in 1..n; tree",
       {"5\n1 2\n1 3\n3 4\n3 5\n", "7\n2 1\n3 2\n7 2\n4 7\n5 6\n6 1\n"}},
      {"subordinates", "n in 2..2e5\np[n-1] in 1..i", {"5\n1 1 2 3\n", "7\n1 2 3 1 5 2\n"}},
      {"shortest path",
       "n in 2..1e5, m in 1..2e5\nm lines: u in 1..n, v in 1..n but not u, w in 1..1e9",
       {"3 4\n1 2 60\n1 3 20\n3 2 30\n1 3 40\n", "5 3\n2 5 7\n4 1 100\n5 4 7\n"}},
      {"spanning tree",
       "n in 2..1e5, m in n-1..min(2e5, n*(n-1)/2)\nm lines: u in 1..n, v in 1..n, w in 1..1e9; "
       "simple graph; connected",
       {"5 6\n1 2 30\n2 3 50\n2 4 20\n3 4 80\n5 1 70\n5 4 40\n", "3 2\n3 1 9\n2 3 9\n"}},
      {"graph from 0",
       "n in 2..1000, m in n-1..1e4\nm lines: u in 0..n-1, v in u+1..n-1, w in 1..1000; simple "
       "graph; connected",
       {"2 1\n0 1 50\n", "3 2\n0 1 40\n1 2 60\n", "4 4\n0 1 15\n1 2 7\n1 3 8\n0 3 9\n"}},
      {"maze",
       "h in 1..1000, w in 1..1000\nh lines: s[w] of \"#.AB\" one \"A\" one \"B\"",
       {"4 6\n######\n#.A#.#\n#...B#\n######\n", "2 3\nB#.\n..A\n"}},
      {"table of numbers",
       "h in 1..500, w in 1..500\nh lines: a[w] in 0..1e9",
       {"2 4\n5 0 13 8\n7 7 21 1\n", "3 5\n1 2 3 4 50\n9 8 7 6 5\n0 0 0 10 0\n"}},
      {"triangle",
       "n in 1..100\nn lines: a[i] in 0..99",
       {"4\n7\n30 8\n8 1 0\n2 70 4 4\n", "2\n5\n9 61\n"}},
      {"edit distance",
       "s[1..5000] of \"a-z\"\nt[1..5000] of \"a-z\"",
       {"kitten\nsitting\n", "love\nmovie\n", "a\nabc\n"}},
      {"sets of items",
       "n in 1..100\nn lines: k in 1..100, a[k] in 1..1e9",
       {"3\n2 15 40\n1 90\n4 8 15 16 23\n", "2\n3 70 10 20\n1 10\n"}},
      {"points",
       "n in 2..1e5\nn lines: x in -1e9..1e9, y in -1e9..1e9",
       {"4\n2 1\n-40 4\n1 -20\n6 3\n", "2\n0 0\n100 -100\n"}},
      {"coin tosses",
       "n in 1..2999\np[n] in 0.01..0.99",
       {"3\n0.30 0.60 0.80\n", "5\n0.42 0.01 0.42 0.99 0.42\n"}},
      {"tests of arrays",
       "t in 1..1e4\nt tests:\n n in 1..2e5\n a[n] in 1..1e9\nsum of n at most 2e5",
       {"4\n3\n10 2 30\n1\n7\n5\n4 4 100 1 9\n2\n8 8\n"}},
      {"tests of bits",
       "t in 1..1e4\nt tests:\n n in 1..2e5, k in 1..n\n s[n] of \"01\"\nsum of n at most 2e5",
       {"4\n4 2\n0110\n6 6\n101101\n1 1\n0\n5 3\n00111\n"}},
      {"tests of trees",
       "t in 1..1e4\nt tests:\n n in 2..2e5\n n-1 lines: u in 1..n, v in 1..n; tree\nsum of n at "
       "most 2e5",
       {"3\n2\n1 2\n4\n1 2\n3 2\n2 4\n5\n5 1\n1 2\n3 4\n4 1\n"}}};
}

// The lines, and what counts them and their items, without names, ranges or traits.
std::string layout_of(Shape shape) {
  const auto forget_range = [](std::optional<Range>& size) {
    if (size && !size->is_exact()) size = Range{{0}, {1}};
  };
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    Field& field = shape.fields[id];
    forget_range(field.length);
    field = {.name = 'f' + std::to_string(id),
             .type = field.type,
             .length = field.length,
             .decimals = field.decimals,
             .symbols = field.type == Field::Type::word ? field.symbols : Words()};
  }
  for (Block& block : shape.blocks) {
    forget_range(block.rows);
    block = {block.rows, block.kinds, block.is_comma_list};
  }
  return shape_text({shape.fields, shape.blocks, shape.tests, shape.first_of_test});
}

TEST(LearningCorpus, TheLayoutIsRightAndInventedInputsAreValid) {
  for (const auto& [name, text, samples] : corpus()) {
    SCOPED_TRACE(name);
    const Shape truth = parse_shape(text, name);
    for (const std::string& sample : samples) ASSERT_TRUE(has_shape(truth, sample));
    const Shape learned = learn_shape({samples.begin(), samples.end()}).value();
    EXPECT_TRUE(learned.is_guess());
    EXPECT_EQ(layout_of(learned), layout_of(truth));
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
      const std::string input =
          instance_text(learned, invent_small(learned, seed, 2 * seed).value());
      const testing::AssertionResult is_valid = has_shape(truth, input);
      EXPECT_TRUE(is_valid) << shape_text(learned) << input;
      if (!is_valid) break;
    }
  }
}

}  // namespace
}  // namespace judge
