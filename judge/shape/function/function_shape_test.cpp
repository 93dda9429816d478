#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/notation.hpp"
#include "shape/function/trees.hpp"
#include "shape/invent.hpp"
#include "shape/statement/statement.hpp"

namespace judge {
namespace {

// Backticks stand for <code>.
Page function_page(const std::string& story, const std::string& input, const Words& constraints,
                   const std::string& output = "[1]") {
  std::string text = story + "\n\n**Example 1:**\n\n```\nInput: " + input + "\nOutput: " + output +
                     "\n```\n\n**Constraints:**\n\n";
  for (const std::string& line : constraints) text += "- " + line + '\n';
  return read_page(text, "page.md");
}

// Each is also saved and read again, and each input that it invents must have it.
std::string function_shape(const std::string& story, const std::string& input,
                           const Words& constraints) {
  const Page page = function_page(story, input, constraints);
  const std::optional<Shape> shape = read_shape(page, {page.samples.at(0).input});
  if (!shape) return "none";
  const std::string text = shape_text(*shape);
  const Shape saved = parse_shape(text, "shape");
  EXPECT_EQ(shape_text(saved), text);
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const std::string invented = instance_text(saved, invent_small(saved, seed, 1 + seed).value());
    EXPECT_TRUE(check(saved, invented).empty()) << invented;
    EXPECT_EQ(instance_text(saved, read_instance(saved, invented).value()), invented);
  }
  return text + (shape->is_guess() ? "not confirmed" : "");
}

TEST(FunctionShape, ListsStringsAndNumbers) {
  EXPECT_EQ(
      function_shape("You are given `digits`, `s` and `k`.", "digits = [3,1], s = \"\", k = 2",
                     {"`1 <= k <= digits.length <= 10^2`", "`-9 <= digits[i] <= 9`",
                      "All the values of `digits` are unique.", "`0 <= s.length <= 20`",
                      "`s` consists of lowercase English letters and spaces."}),
      "digits_length in 1..100\ns[0..20] of \" a-z\"\nk in 1..digits_length\n"
      "digits[digits_length] in -9..9 distinct\narguments: digits, s, k\n");
}

TEST(FunctionShape, TuplesAndALengthThatIsAnArgument) {
  EXPECT_EQ(
      function_shape("You are given `edges`, where `edges[i] = [u_i, v_i]`.",
                     "n = 3, edges = [[0,1],[2,1]]",
                     {"`2 <= n <= 50`", "`edges.length == n - 1`", "`edges[i].length == 2`",
                      "`0 <= u_i, v_i < n`", "`edges` represents a valid tree."}),
      "n in 2..50\nn-1 lines: u in 0..n-1, v in 0..n-1; tree\narguments: n, edges = [u, v]\n");
}

TEST(FunctionShape, AGridOfCharactersAndRowsOfAnyLength) {
  EXPECT_EQ(function_shape("Look.", R"(grid = [["0","1"]], on = true, rows = [[1],[],[2,2]])",
                           {"`m == grid.length`", "`n == grid[i].length`", "`1 <= m, n <= 9`",
                            "`grid[i][j]` is `'0'` or `'1'`.", "`1 <= rows.length <= 5`",
                            "`0 <= rows[i].length <= 4`", "`1 <= rows[i][j] <= 7`"}),
            "m in 1..9\nn in 1..9\nrows_length in 1..5\non is \"false\" or \"true\"\nm lines: "
            "grid[n] of \"01\"\n"
            "rows_length lines: rows_width in 0..4, rows[rows_width] in 1..7\n"
            "arguments: grid = characters(grid), on, rows\n");
}

TEST(FunctionShape, ASearchTreeIsSorted) {
  EXPECT_EQ(
      function_shape(
          "Given the `root` of a binary search tree, return it.", "root = [2,1,4,null,null,3]",
          {"The number of nodes in the tree is in the range `[0, 40]`.", "`0 <= Node.val <= 99`"}),
      "root_length in 0..40\nroot[root_length] in 0..99 distinct sorted\n"
      "root_children[root_length] in 0..3\narguments: root = tree(root, root_children)\n");
  EXPECT_EQ(tree_json(tree_lists("[2,1,4,null,null,3]")), "[2,1,4,null,null,3]");
}

TEST(FunctionShape, TheCallsOfAClass) {
  EXPECT_EQ(
      function_shape("`Box(int size)` makes it. `void put(int key)` adds, and `int top()` looks.",
                     "[\"Box\",\"put\",\"top\"]\n[[2],[5],[]]",
                     {"`1 <= size <= 9`", "`0 <= key <= 50`", "At most `30` calls will be made."}),
      "size in 1..9\ncalls in 1..30\ncalls lines, each one of:\n  \"put\", key in 0..50\n  "
      "\"top\"\n"
      "class \"Box\" with arguments: size\n");
}

TEST(FunctionShape, ARuleThatNoShapeHoldsLeavesItUnconfirmed) {
  const Words bounds{"`1 <= a.length <= 9`", "`0 <= a[i] <= 9`"};
  for (const char* rule :
       {"The input is generated such that a majority exists.",
        "The answer fits in a 32-bit integer.", "`a` is sorted and then rotated.",
        "You may assume that one solution exists."}) {
    Words constraints = bounds;
    constraints.emplace_back(rule);
    EXPECT_THAT(function_shape("Go.", "a = [1,1]", constraints), testing::EndsWith("not confirmed"))
        << rule;
  }
  EXPECT_THAT(function_shape("The testcases are generated so that the answer is less than `10^9`.",
                             "a = [1,1]", bounds),
              testing::EndsWith("not confirmed"));
  EXPECT_THAT(
      function_shape("You are given `a`, in which exactly one value repeats.", "a = [1,1]", bounds),
      testing::EndsWith("not confirmed"));
}

TEST(FunctionShape, AnUnfinishedEquationOfALengthIsQuoted) {
  for (const std::string rule : {"a[i].length ==", "== a[i].length", "a.length =="}) {
    const Page page =
        function_page("Go.", "a = [[1,2],[3,4]]",
                      {"`1 <= a.length <= 5`", "`0 <= a[i][j] <= 9`", '`' + rule + '`'});
    EXPECT_THAT(read_shape(page, {page.samples.at(0).input}).value().unread,
                testing::ElementsAre(rule));
  }
}

TEST(FunctionShape, AParameterIsNotTakenForALengthByItsName) {
  EXPECT_EQ(function_shape("Go.", "a = [1,2], a_length = 2",
                           {"`1 <= a.length <= 5`", "`0 <= a[i] <= 9`", "`1 <= a_length <= 70`"}),
            "the_a_length in 1..5\na_length in 1..70\na[the_a_length] in 0..9\n"
            "arguments: a, a_length\n");
}

TEST(FunctionShape, AFaultySignatureIsRefused) {
  for (const char* text :
       {"n in 1..2\narguments: m", "n in 1..2\nk in 1..2\narguments: n", "arguments: n",
        "n in 1..2\narguments: r = tree(n, n)", "n in 1..2\narguments: n\nk in 1..2",
        "n in 1..2\nclass \"A\" with arguments: n",
        "n in 1..2\nn lines: a in 1..2\narguments: x = [n, a]"}) {
    EXPECT_THROW(parse_shape(text, "shape"), Error) << text;
  }
}

TEST(FunctionPage, SaysWhatMayDifferInAResult) {
  const auto page = [](const char* story, const char* output = "[1]") {
    return function_page(story, "a = 1", {}, output);
  };
  EXPECT_EQ(page("You may return the answer in **any order**.").order, "unordered");
  EXPECT_EQ(page("Return all subsets. Return them in any order.").order, "sets");
  EXPECT_EQ(page("You can do the operations in any order. Return the list.").order, "");
  EXPECT_EQ(page("If there are several, return any of them.").several_answers,
            "return any of them");
  EXPECT_EQ(page("The path [1,2] is also valid. Count the paths.", "2").several_answers, "");
  EXPECT_FALSE(
      read_page("Input\n\nTwo numbers.\n\nOutput\n\nTheir sum.\n\nInput\n(1,2)\nOutput\n3\n",
                "a.txt")
          .asks_for_function);
}

}  // namespace
}  // namespace judge
