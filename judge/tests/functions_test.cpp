#include <fmt/format.h>

#include "tests/playground.hpp"

namespace judge {
namespace {

class FunctionEndToEnd : public Playground {
 protected:
  FunctionEndToEnd() {
    write("page.html",
          "<p>You are given <code>nums</code> and <code>k</code>. Return the values that are at "
          "least "
          "<code>k</code>, in <b>any order</b>.</p><p><b>Example 1:</b></p>"
          "<pre><b>Input:</b> nums = [3,1,4], k = 3\n<b>Output:</b> [4,3]\n<b>Explanation:</b> 1 "
          "is less.</pre>"
          "<p><b>Constraints:</b></p><ul><li><code>1 &lt;= nums.length &lt;= 50</code></li>"
          "<li><code>-10<sup>2</sup> &lt;= nums[i], k &lt;= 10<sup>2</sup></code></li></ul>");
    write("right.py", "def large(nums, k):\n    return [x for x in nums if x >= k]\n");
  }

  // On one case, in a folder of its own.
  Outcome called(const std::string& file, const std::string& source, const std::string& input,
                 const std::string& answer, const std::string& options = "") {
    const std::string folder = "cases" + std::to_string(++folders_);
    write(file, source);
    write_case(folder + "/1", input, answer);
    return judge("test " + file + " --cases " + folder + ' ' + options);
  }

 private:
  int folders_ = 0;
};

using SlowFunction = FunctionEndToEnd;

TEST_F(FunctionEndToEnd, TheStatementGivesCasesOrderAndShape) {
  EXPECT_TRUE(ended(judge("test right.py --statement page.html"), 0, "1 of 1 passed"));
  write("wrong.py",
        "class Solution:\n    def large(self, nums: List[int], k: int) -> List[int]:\n"
        "        return list(Counter(x for x in nums if x >= k))\n");
  EXPECT_TRUE(
      ended(judge("stress wrong.py --reference right.py --statement page.html --seed 1 --runs 200"),
            1, "in any order, it lacks"));
  EXPECT_THAT(read("wrong-counterexample-1.in"),
              testing::MatchesRegex("nums = \\[.,.\\], k = .\n"));
}

TEST_F(FunctionEndToEnd, ACaseOfTheUsersDoesNotDisplaceTheExamples) {
  write("a.py", "def large(nums, k): return nums\n");
  write_case("a-1", "nums = [1], k = 0", "[1]");
  EXPECT_THAT(judge("test a.py --statement page.html --json -").verdicts(),
              ElementsAre("a-1 AC", "sample/1 WA"));
  write_case("a-2", "nums = [3,1,4], k = 3", "[3,4]");
  EXPECT_THAT(judge("test a.py --statement page.html --json -").verdicts(),
              ElementsAre("a-1 AC", "a-2 WA"));
}

TEST_F(FunctionEndToEnd, TheStatementSaysWhetherAFunctionWithoutTypesWorksInPlace) {
  const std::string example = "\nExample 1:\nInput: a = [2,1]\nOutput: [1,2]\n";
  write("changes.txt", "Sort a in place." + example);
  write("returns.txt", "Return a sorted." + example);
  write("changes.py", "class Solution:\n    def f(self, a): a.sort()\n");
  write("returns.py", "class Solution:\n    def f(self, a): return sorted(a)\n");
  for (const char* solution : {"changes", "returns"}) {
    for (const std::string statement : {"changes", "returns"}) {
      EXPECT_EQ(judge(fmt::format("test {}.py --statement {}.txt", solution, statement)).status,
                statement == solution ? 0 : 1);
    }
  }
}

TEST_F(FunctionEndToEnd, AGuessedBoundDoesNotKeepAGeneratorsInputFromShrinking) {
  write("page.txt", "Example 1:\nInput: a = [1,2]\nOutput: 2\nConstraints:\n1 <= a.length <= 9\n");
  write("a.py", "def f(a): return max(a) % 50\n");
  write("b.py", "def f(a): return max(a)\n");
  write("gen.py", "print('a = [7,8,50,9]')\n");
  EXPECT_TRUE(ended(judge("stress a.py --reference b.py --generator gen.py --statement page.txt"),
                    1, "a = [50]"));
}

TEST_F(SlowFunction, AJavaGraderNeverTakesTheSolutionBesideTheOneThatIsJudged) {
  write("grader.java",
        "public class grader { public static void main(String[] words) { "
        "System.out.println(task.f(2)); } }\n");
  write("task.java", "public class task { static int f(int n) { return n; } }\n");
  EXPECT_TRUE(
      ended(called("b.java", "public class b { static int f(int n) { return 0; } }\n", "", "2"), 2,
            "uses no class of b.java"));
  EXPECT_TRUE(ended(called("b.java", "class task { static int f(int n) { return 0; } }\n", "", "2"),
                    1, "expected 2, got 0"));
}

TEST_F(FunctionEndToEnd, CasesMayBeNamedInAnyOrderOrBare) {
  write_case("test/named", "k = 3,\r\nnums = [3, 1]\r\n", "Output: (3,)");
  write_case("test/bare", "[3,1]\n3", "[ 3 ]");
  write_case("test/short", "nums = [3]", "[3]");
  write_case("test/slip", "nums = [3,, k = 1", "[3]");
  const Outcome outcome = judge("test right.py --json -");
  EXPECT_THAT(outcome.verdicts(), ElementsAre("bare AC", "named AC", "short JE", "slip JE"));
  EXPECT_TRUE(ended(outcome, 2, "line 1, column 11: expected a value"));
  EXPECT_EQ(judge("run right.py", "nums = [1, 9], k = 2").out, "[9]\n");
}

TEST_F(FunctionEndToEnd, WhatItPrintsIsShownAndIsNoAnswer) {
  const Outcome outcome =
      called("a.py", "def f(n):\n    print(5)\n    print('trying')\n    return 6\n", "n = 1", "5");
  EXPECT_TRUE(ended(outcome, 1, "expected 5, got 6"));
  EXPECT_THAT(outcome.all(), HasSubstr("trying"));
  EXPECT_TRUE(ended(called("a.py", "def f(n):\n    print(5)\n    exit()\n", "n = 1", "5"), 1,
                    "exited before it returned"));
}

TEST_F(FunctionEndToEnd, PythonTakesNodesChangesAndCalls) {
  EXPECT_TRUE(ended(called("a.py",
                           "class Solution:\n    def f(self, root: Optional[TreeNode], lists: "
                           "List[ListNode]) -> None:\n"
                           "        root.right.val = lists[1].next.val\n",
                           "root = [1,null,2,3], lists = [[], [7,8]]", "[1,null,8,3]"),
                    0, "AC"));
  EXPECT_TRUE(ended(
      called("a.py", "def f(head: ListNode) -> ListNode:\n    return head.next\n", "[1]", "[]"), 0,
      "AC"));
  EXPECT_TRUE(ended(
      called(
          "a.py",
          "class Box:\n    def __init__(self, n): self.n = n\n    def add(self, k): self.n += k\n"
          "    def get(self): return self.n\n",
          "[\"Box\",\"add\",\"get\"]\n[[1],[2],[]]", "[null,null,4]"),
      1, "call 3, get(): expected 4, got 3"));
}

TEST_F(FunctionEndToEnd, AnErrorIsAtTheUsersLine) {
  const Outcome outcome = called("a.py", "def f(a):\n    return a[5]\n", "a = [1]", "1");
  EXPECT_TRUE(ended(outcome, 1, "a.py:2: IndexError"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("driver")));
}

TEST_F(FunctionEndToEnd, ItChoosesTheFunctionOrAsks) {
  const std::string two = "def double(n): return 2 * n\ndef triple(n): return 3 * n\n";
  EXPECT_TRUE(
      ended(called("a.py", two, "n = 1", "3"), 2, "double, triple; name one with --function"));
  EXPECT_EQ(judge("bundle a.py").out, two);
  EXPECT_TRUE(ended(called("a.py", two, "n = 1", "3", "--function triple"), 0, "AC"));
  EXPECT_TRUE(ended(called("a.py", two, "n = 1", "3", "--function half"), 2, "no function half"));
  EXPECT_TRUE(
      ended(called("a.py", two + "def f(n): return double(triple(n))\nprint(f(2))\n", "n = 1", "6"),
            0, "AC"));
  EXPECT_TRUE(
      ended(called("a.py", "def f(n): return n\nprint(f(input()))\n", "n = 1", "n = 1"), 0, "AC"));
}

TEST_F(FunctionEndToEnd, AMainThatReadsIsSkippedOnlyWhereAFunctionIsAsked) {
  const std::string source =
      "class Solution:\n    def large(self, nums, k): return [3, 4]\n"
      "if __name__ == '__main__':\n    print(int(input()[1]))\n";
  write("a.py", source);
  EXPECT_TRUE(ended(judge("test a.py --statement page.html"), 0, "AC"));
  EXPECT_TRUE(ended(called("b.py", source, "[7]", "7"), 0, "AC"));
}

TEST_F(FunctionEndToEnd, WhatCannotBeCalledIsNeverWrongOrRight) {
  EXPECT_TRUE(ended(called("a.py", "def f(node: 'Node'): return 1\n", "[[2],[1]]", "1"), 2,
                    "cannot build the type Node"));
  EXPECT_TRUE(ended(called("a.py", "def f(head): return 1\n", "head = [1], pos = 0", "1"), 2,
                    "cannot call f(head)"));
  EXPECT_TRUE(ended(called("a.py", "def f(a): return 1\n", "a = [1]", "1, a = [1,_]"), 2,
                    "the answer is not one value"));
  EXPECT_TRUE(ended(called("a.py", "def solve():\n    print(input())\n", "1 2", ""), 1,
                    "nothing in it calls solve"));
  for (const char* source : {"", "f = lambda a: a\n"}) {
    EXPECT_TRUE(ended(called("a.py", source, "a = 1", ""), 1, "no main, and no function"));
  }
  EXPECT_TRUE(ended(called("a.py", "def f(a, b): return a\n", "1 2", ""), 1, "has no main"));
  EXPECT_TRUE(ended(called("a.c", "int f(int n) { return n; }\n", "n = 1", "1"), 2,
                    "only in C++, Python and Java"));
}

TEST_F(FunctionEndToEnd, SeveralAnswersAskForAChecker) {
  write("page.txt", "Return any divisor above 1.\nExample 1:\nInput: n = 6\nOutput: 2\n");
  write("a.py", "def f(n): return n\n");
  EXPECT_TRUE(ended(judge("test a.py --statement page.txt"), 0, "only a --checker can tell"));
}

TEST_F(FunctionEndToEnd, AProgramsLinesMayBeInAnyOrderToo) {
  EXPECT_TRUE(
      ended(called("a.py", "print('3 4')\nprint('1 2')\n", "", "1 2\n3 4\n", "--compare unordered"),
            0, "AC"));
  EXPECT_TRUE(
      ended(called("a.py", "print('4 3')\nprint('1 2')\n", "", "1 2\n3 4\n", "--compare unordered"),
            1, "WA"));
}

TEST_F(FunctionEndToEnd, AGraderServesTheSolutionAndTheReferenceAndIsNotBundled) {
  write("twice.h", "int twice(int n);\n");
  write("grader.c",
        "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int n; scanf(\"%d\", &n); "
        "printf(\"%d\\n\", twice(n)); }\n");
  write("a.c", "#include \"twice.h\"\nint twice(int n) { return n == 3 ? 0 : 2 * n; }\n");
  write("other/brute.c", "int twice(int n) { return n + n; }\n");
  write("shape", "n in 1..5\n");
  write_case("test/1", "1", "2");
  EXPECT_TRUE(ended(judge("stress a.c --reference other/brute.c --shape shape --seed 1 --runs 99"),
                    1, "expected 6, got 0"));
  const Outcome bundled = judge("bundle a.c");
  EXPECT_TRUE(ended(bundled, 0, "int twice"));
  EXPECT_THAT(bundled.out, Not(HasSubstr("main")));
  write("other/bad.c", "int twice(int n) {\n  return m;\n}\n");
  EXPECT_TRUE(
      ended(judge("test other/bad.c --grader grader.c --cases test"), 1, " other/bad.c:2:"));
}

TEST_F(FunctionEndToEnd, AGraderImportsEachSolutionUnderTheNameItKnows) {
  write("grader.py", "from task import twice\nprint(twice(int(input())))\n");
  write("task.py", "def twice(n): return 2 * n\n");
  EXPECT_TRUE(ended(called("b.py", "def twice(n):\n    return n // 0\n", "2", "4"), 1,
                    "b.py:2: ZeroDivisionError"));
  EXPECT_TRUE(ended(judge("test task.py --cases cases1"), 0, "AC"));
}

TEST_F(FunctionEndToEnd, AClassIsGradedOnItsFunctions) {
  write("class/ann.py", read("right.py"));
  write("class/bob.py", "def large(nums, k):\n    return nums\n");
  write("class/grader.py", "print('[3]')\n");
  write_case("test/1", "nums = [3,1], k = 3", "[3]");
  const nlohmann::json runs = judge("grade class --cases test --json -").json()["runs"];
  EXPECT_EQ(runs[0]["verdict"], "AC");
  EXPECT_EQ(runs[1]["verdict"], "WA");
}

TEST_F(FunctionEndToEnd, RigidRubbleAsAPlainFunction) {
  const std::string right = read_file(fixture("rigid_rubble_function/solve.py"));
  const std::string statement = " --statement " + fixture("rigid_rubble_function/statement.md");
  write("solve.py", right);
  write("wrong.py", replace_all(right, "cleared += len(full)", "cleared += 1"));
  EXPECT_TRUE(ended(judge("test solve.py" + statement), 0, "2 of 2 passed"));
  EXPECT_TRUE(ended(judge("stress wrong.py --reference solve.py --seed 1 --runs 500" + statement),
                    1, "at [1]: expected 2, got 1"));
  EXPECT_THAT(read("wrong-counterexample-1.in"),
              testing::MatchesRegex("grid = \\[\"[A-Z]\",\"[A-Z]\"\\]\n"));
}

TEST_F(SlowFunction, Cpp) {
  const std::string source =
      "#include <bits/stdc++.h>\n#define int long long\nstatic int noise = puts(\"early\");\nclass "
      "Solution {\n  int "
      "helper(int a) { return a; }\npublic:\n"
      "  ListNode* f(TreeNode* root, const vector<string>& words) {\n"
      "    auto size = [&](this auto&& size, TreeNode* at) -> int { return at ? 1 + size(at->left) "
      "+ size(at->right) : 0; };\n"
      "    return new ListNode(size(root), new ListNode(helper(words.at(1).size())));\n  }\n};\n"
      "signed main() { Solution(); }\n";
  EXPECT_TRUE(
      ended(called("a.cpp", source, "root = [1,null,2], words = ['', 'a\"b']", "[2,3]"), 0, "AC"));
  EXPECT_TRUE(ended(called("a.cpp", source, "root = 1, words = []", "[2,3]"), 2,
                    "type TreeNode where the case has 1"));
  EXPECT_TRUE(ended(
      called(
          "b.cpp",
          "class Box {\n  vector<int>& items;\npublic:\n  Box(vector<int>& given) : items(given) "
          "{}\n"
          "  void add(int k) { items.push_back(k); }\n  int last() { return items.back(); }\n};\n",
          "[\"Box\",\"last\",\"add\",\"last\"]\n[[[7]],[],[2],[]]", "[null,7,null,2]"),
      0, "AC"));
}

TEST_F(SlowFunction, CppMayIncludeTheHeaderThatIsPrecompiled) {
  write_case("test/1", "s = 'ab'", "true");
  for (int student = 0; student < 6; ++student) {
    write(fmt::format("class/{}.cpp", student),
          fmt::format("#include {}\nbool f(string s) {{ return s.contains('b'); }}\n",
                      student == 0 ? "\"bits/stdc++.h\"" : "<bits/stdc++.h>"));
  }
  EXPECT_TRUE(ended(judge("grade class --cases test"), 0));
}

TEST_F(SlowFunction, CppErrors) {
  const Outcome crash =
      called("a.cpp", "void reverse(vector<int>& a) {\n  a[0] += 2147483647;\n}\n", "a = [1]",
             "[1]", "--debug");
  EXPECT_TRUE(ended(crash, 1, "a.cpp:2: signed integer overflow"));
  const Outcome open =
      called("b.cpp", "class Solution {\npublic:\n  int f(int n) { return n; }\n", "n = 1", "1");
  EXPECT_TRUE(ended(open, 1, "b.cpp:3:"));
  EXPECT_THAT(open.all(), Not(HasSubstr("judge_")));
  EXPECT_TRUE(
      ended(called("b.cpp", "class Solution { int f(int n) { return n; } };\n", "n = 1", "1"), 1,
            "f is private"));
  EXPECT_TRUE(ended(
      called("c.cpp", "struct Solution { Node* f(Node* n) { return n; } };\n", "[[]]", "[[]]"), 2,
      "cannot build the type Node"));
}

TEST_F(SlowFunction, WhatOnlyANewerCompilerMayHaveIsNoCompileError) {
  EXPECT_TRUE(
      ended(called("a.cpp", "int f(int n) { return ranges::of_tomorrow(n); }\n", "n = 1", "1"), 2,
            "newer compiler"));
}

TEST_F(SlowFunction, Java) {
  const std::string source =
      "class Solution {\n  public List<Object> f(TreeNode root, char[][] grid, List<Long> a) {\n"
      "    System.out.println(7);\n    return List.of(root.right, grid[0], new Pair<>(a.get(0), "
      "0.5));\n  }\n}\n";
  EXPECT_TRUE(ended(called("a.java", source, "[1,null,2,3]\n[['a','\"']]\n[9000000000]",
                           "([2,3], ['a','\"'], [9000000000, 0.50000])"),
                    0, "AC"));
  const Outcome crash = called("a.java", source, "[]\n[]\n[]", "[]");
  EXPECT_TRUE(ended(crash, 1, "a.java:4: java.lang.NullPointerException"));
  EXPECT_THAT(crash.all(), Not(HasSubstr("JudgeDriver")));
  EXPECT_TRUE(ended(called("b.java",
                           "class Box {\n  ListNode head;\n  Box(ListNode given) { head = given; "
                           "}\n  ListNode rest() { return head = head.next; }\n}\n",
                           "[\"Box\",\"rest\",\"rest\"]\n[[[1,2]],[],[]]", "[null,[2],[]]"),
                    0, "AC"));
  EXPECT_TRUE(
      ended(called("c.java", "class Solution { Node f(Node n) { return n; } }\n", "[[]]", "[[]]"),
            2, "cannot build the type Node"));
}

}  // namespace
}  // namespace judge
