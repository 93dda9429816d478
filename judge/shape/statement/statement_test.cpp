#include <gmock/gmock.h>

#include "base/error.hpp"
#include "shape/invent.hpp"
#include "shape/statement/draft.hpp"
#include "shape/statement/statement.hpp"

namespace judge {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Worded {
  const char* input;
  const char* sample;
  const char* shape;
  const char* story = "";
};

Shape shape_of(const Worded& worded) {
  return read_shape({.input = worded.input, .story = worded.story}, {worded.sample}).value();
}

std::vector<Worded> understood_statements() {
  return {
      {R"(The first line contains an integer $t$ ($1 \le t \le 10^4$) — the number of test cases.
The first line of each test case contains two integers $k$ and $n$ ($1 \le k < n \le 2 \cdot 10^5$).
The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($|a_i| \le 1\,000\,000$).
It is guaranteed that the sum of $n$ over all test cases doesn't exceed $2 \cdot 10^5$.)",
       "1\n1 2\n5 -7\n",
       "t in 1..10000\nt tests:\n  k in 1..199999, n in k+1..200000\n"
       "  a[n] in -1000000..1000000 distinct\nsum of n at most 200000\n"},
      {R"(The first line has $n$ and $m$ ($1 \le n, m \le 500$; $nm \le 1000$).
Each of the next $n$ lines contains $m$ characters, each "." or "#" or "S". There is exactly one "S".)",
       "2 3\n.S.\n#..\n",
       "n in 1..500, m in 1..min(500, 1000/n)\nn lines: text[m] of \"#.S\" one \"S\"\n"},
      {R"(The first line contains $n$ ($2 \le n \le 99$, $n$ is even).
Then $n-1$ lines follow, each with two integers $u$ and $v$ ($1 \le u, v \le n$).)",
       "4\n1 2\n2 3\n2 4\n", "n in 2..99 even\nn-1 lines: u in 1..n, v in 1..n; tree\n",
       "Ann has a tree with $n$ vertices."},
      {R"(The first line contains $n$ and $m$ ($2 \le n \le 50$, $0 \le m \le \frac{n(n-1)}{2}$).
The next $m$ lines contain $a_i$ and $b_i$ ($1 \le a_i, b_i \le n$), a directed edge.
The graph has no self-loops or multiple edges. It is guaranteed that the graph is acyclic.)",
       "3 2\n1 2\n3 2\n",
       "n in 2..50, m in 0..n*(n-1)/2\n"
       "m lines: a in 1..n, b in 1..n but not a; simple graph; acyclic\n"},
      {R"(The first line contains a prime number $p$ ($2 \le p \le 10^9$) and $n$ ($1 \le n \le 9$).
The second line contains $n$ integers $x_1, \dots, x_n$ ($0 \le x_1 < x_2 < \dots < x_n < p$).
The third line contains a permutation $q_1, \dots, q_n$.
The fourth line contains $n - 1$ integers $r_2, \dots, r_n$ ($1 \le r_i < i$).)",
       "7 3\n0 2 5\n2 3 1\n1 2\n",
       "p in 2..1000000000 prime, n in 1..9\nx[n] in 0..p-1 distinct sorted\n"
       "q[n] in 1..n permutation\nr[n-1] in 1..i\n"},
      {"The first line contains $n$ and $k$ ($1 \\le n \\le 9$, $1 \\le k \\le 26$). The second "
       "line contains "
       "a string $s$ of length $n$, consisting of the first $k$ lowercase letters.",
       "3 2\naba\n", "n in 1..9, k in 1..26\ns[n] of \"a-z\" first k\n"},
      {"The only line contains a regular bracket sequence $s$ ($2 \\le |s| \\le 1000$).",
       "(())()\n", "s[2..1000] of \"()\" balanced\n"},
      {"The first line contains a non-empty string of at most 100 characters, consisting of "
       "lowercase English letters.\nThe second line contains three positive integers not exceeding "
       "$50$.",
       "abc\n1 2 3\n",
       "text[1..100] of \"a-z\"\nvalue in 1..50, value2 in 1..50, value3 in 1..50\n"},
      {R"($1 \leq N, Q \leq 1000$
$0 \leq a_i, x < 7$
$0 \leq l < r \leq N$
$a_0 \neq 0$
$N$ $Q$
$a_0$ $a_1$ $\ldots$ $a_{N-1}$
$\mathrm{Query}_0$
$\vdots$
$\mathrm{Query}_{Q-1}$)",
       "2 1\n3 0\n0 5\n",
       "N in 1..1000, Q in 1..1000\na[N] in 0..6 starts with 1..6\nQ lines, each one of:\n"
       "  \"0\", x in 0..6\n  \"1\", l in 0..N-1, r in l+1..N\n",
       "‹0 $x$›: add it.\n‹1 $l$ $r$›: print the sum."},
      {R"(The first line contains $n$ and $m$ ($1 \le n \le m \le 99$).
The second line contains $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le m$; $a_1 + a_2 + \dots + a_n = m$).
The third line contains $n$ integers $b_1, \dots, b_n$ ($0 \le b_i < a_i$).)",
       "2 5\n2 3\n0 2\n", "n in 1..99, m in n..99\na[n] in 1..m sum m\nb[n] in 0..a[i]-1\n"},
      {R"(The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains a non-empty string of lowercase letters.
The total length of all strings does not exceed $50$. All strings are distinct.)",
       "2\nab\nc\n",
       "n in 1..9\nn lines: text[1..50] of \"a-z\" sum at most 50; distinct (text)\n"},
      {R"(The first line contains $t$ ($1 \le t \le 9$) — the number of test cases.
The first line of each test case contains $n$ ($1 \le n \le 9$).
Each of the next $n$ lines contains an integer $k_i$ ($1 \le k_i \le 99$) and $k_i$ integers $a_{i,j}$ ($1 \le a_{i,j} \le 5$).
The sum of $k_i$ over all test cases does not exceed $99$.)",
       "1\n2\n1 5\n2 3 4\n",
       "t in 1..9\nt tests:\n  n in 1..9\n  n lines: k in 1..99, a[k] in 1..5\nsum of sum(k) at "
       "most 99\n"},
      {R"(The first line contains $n$ ($4 \le n \le 40$). It is guaranteed that $n$ is divisible by four.
The second line contains $n$ integers $x_1, \dots, x_n$ ($0 = x_1 < x_2 < \dots < x_n \le 99$).
The third line contains $n - 1$ integers $p_2, \dots, p_n$ ($1 \le p_i \le n$). They form a tree.)",
       "4\n0 2 3 9\n4 1 3\n",
       "n in 4..40 multiple of 4\nx[n] in 0..99 distinct sorted starts with 0\np[n-1] in 1..n "
       "tree\n"},
      {R"(The first line contains $n$ ($1 \le n \le 9$).
Each of the next $n$ lines contains $n$ integers $d_{i,j}$ ($1 \le d_{i,j} \le 9$, $d_{i,j} = d_{j,i}$, $d_{i,i} = 0$).)",
       "2\n0 3\n3 0\n", "n in 1..9\nn lines: d[n] in 1..9 symmetric diagonal 0\n"},
      {R"(The first line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines describes a query.
If $t = 1$, two integers $x$ and $y$ follow ($1 \le x, y \le 50$).
If $t = 2$, an integer $z$ follows ($0 \le z \le 70$).
There is at least one query of the second type.)",
       "2\n1 2 3\n2 4\n",
       "q in 1..9\nq lines, each one of:\n  \"1\", x in 1..50, y in 1..50\n  \"2\" at least once, "
       "z in 0..70\n"},
      {R"(The first line contains an integer $n$ ($1 \le n \le 8$), which is a power of two.
The second line contains $n$ integers $a_i$ ($1 \le a_i \le 99$). It is guaranteed that each $a_i$ is a power of two.)",
       "2\n4 1\n", "n in 1..8 power of two\na[n] in 1..99 power of two\n"},
      {R"(The first line contains $n$, $m$ and $q$ ($2 \le n, m, q \le 9$). Each of the next $m$ lines contains $u$ and $v$ ($1 \le u, v \le n$).
Each of the next $q$ lines contains $e$ and $c$ ($1 \le e \le m$, $1 \le c \le q$). The graph has no multiple edges.)",
       "3 2 2\n1 2\n2 3\n1 2\n2 2\n",
       "n in 2..9, m in 2..9, q in 2..9\nm lines: u in 1..n, v in 1..n; simple graph\nq lines: e "
       "in 1..m, c in 1..q\n"},
      {R"(The first line contains one integer $|s|$ ($1 \le |s| \le 9$). The second line contains a string $s$ of $|s|$ digits from $1$ to $6$.
The third line contains two integers $x$ and $y$ ($1 \le |x| \le 5$, $y = 1$ or $-1$).)",
       "2\n15\n-2 1\n",
       "lens in 1..9\ns[lens] of \"1-6\"\nx in -5..5 but not 0, y is \"-1\" or \"1\"\n"},
      {"The first line contains two integers n and k (1 ≤ k ≤ n ≤ 2⋅10^5).\n"
       "The second line contains n integers a1,a2,…,an (−10⁹ ≤ ai ≤ 10⁹).",
       "3 2\n4 5 6\n", "n in 1..200000, k in 1..n\na[n] in -1000000000..1000000000\n"}};
}

TEST(Statement, GivesAConfirmedShapeWithItsOwnNames) {
  for (const Worded& worded : understood_statements()) {
    const Shape shape = shape_of(worded);
    EXPECT_EQ(shape_text(shape), worded.shape);
    EXPECT_THAT(shape.unread, IsEmpty()) << worded.shape;
    EXPECT_THAT(shape.guessed_names(), IsEmpty()) << worded.shape;
  }
}

TEST(Statement, ItsShapeCanBeSavedAndEveryInventedInputHasIt) {
  for (const Worded& worded : understood_statements()) {
    const Shape shape = shape_of(worded);
    EXPECT_EQ(shape_text(parse_shape(shape_text(shape), "saved")), shape_text(shape));
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const std::string input =
          instance_text(shape, invent_small(shape, seed, 1 + 2 * seed).value());
      EXPECT_THAT(check(shape, input), IsEmpty()) << worded.shape << input;
    }
  }
}

constexpr const char* a_list =
    "The first line contains $n$ ($1 \\le n \\le 9$). The second line contains $n$ integers "
    "$a_1, \\dots, a_n$ ($1 \\le a_i \\le 50$).\n";

TEST(Statement, ASentenceThatCouldLimitTheInputIsQuoted) {
  for (const std::string sentence :
       {"It is guaranteed that an answer exists.", "No three of them are equal.",
        "There is at least one of type 2.", "More than half are small.",
        "Each test starts with an empty line.", "At least one of them is even.",
        "The numbers were drawn from a hat.", "It is guaranteed that n consists of the same digit.",
        "The total weight of the boxes does not exceed 100.", "Each name has at most 5 letters.",
        "It is guaranteed that they can be paired.", "The list is not empty when it is read.",
        "Все числа различны."}) {
    const Shape shape = shape_of({(a_list + sentence).c_str(), "3\n4 5 4\n", ""});
    EXPECT_THAT(shape.unread, ElementsAre(sentence));
    EXPECT_TRUE(shape.is_guess());
  }
  EXPECT_THAT(
      shape_of({a_list, "3\n4 5 4\n", "", "Ann likes cats. It is guaranteed that she can win."})
          .unread,
      ElementsAre("It is guaranteed that she can win."));
  for (const char* story : {"No two disks overlap.", "No three of them lie on a line."}) {
    EXPECT_THAT(shape_of({a_list, "3\n4 5 4\n", "", story}).unread, ElementsAre(story));
  }
}

TEST(Statement, WhatIsOnlyAllowedOrDeniedLimitsNothing) {
  for (const std::string sentence :
       {"The numbers may be equal.", "They are not necessarily distinct.",
        "It is not guaranteed that all of them are distinct."}) {
    const Shape shape = shape_of({(a_list + sentence).c_str(), "3\n4 5 6\n", ""});
    EXPECT_EQ(shape_text(shape), "n in 1..9\na[n] in 1..50\n") << sentence;
    EXPECT_FALSE(shape.is_guess()) << sentence;
  }
}

TEST(Statement, AnOrderOrADifferenceMayBeSaidInPlainWords) {
  const Shape sorted = shape_of(
      {(a_list + std::string("They are given from earliest to latest.")).c_str(), "2\n4 5\n", ""});
  EXPECT_EQ(sorted.fields[1].order, Field::Order::ascending);
  EXPECT_TRUE(shape_of({a_list, "2\n4 5\n", "", "Every runner has a different height."})
                  .fields[1]
                  .is_distinct);
}

TEST(Statement, AReadingThatASampleContradictsIsDropped) {
  const Shape repeated =
      shape_of({(a_list + std::string("All $a_i$ are distinct.")).c_str(), "2\n4 4\n", ""});
  EXPECT_FALSE(repeated.fields[1].is_distinct);
  EXPECT_THAT(repeated.unread, ElementsAre(HasSubstr("distinct")));
  const Shape beyond = shape_of({a_list, "2\n4 70\n", ""});
  EXPECT_THAT(check(beyond, "2\n4 70\n"), IsEmpty());
  EXPECT_THAT(beyond.guessed_names(), ElementsAre("a"));
}

TEST(Statement, WhatIsSaidOfOneListConfirmsNothingOfAnother) {
  const std::string lists =
      a_list + std::string(R"(The third line contains $n$ integers $b_i$ ($1 \le b_i \le n$). )");
  for (const char* rule : {"$a$ is a permutation.", "All $a_i$ are distinct.", "$a$ is sorted."}) {
    EXPECT_THAT(shape_of({(lists + rule).c_str(), "3\n4 4 3\n1 2 3\n", ""}).unread,
                ElementsAre(testing::_))
        << rule;
  }
}

TEST(Statement, WhatNoShapeCanSayIsNotConfirmed) {
  const std::string edges =
      "The first line contains $n$ and $m$ ($2 \\le n, m \\le 9$). Each of the next $m$ lines "
      "contains $u$ and $v$ ($1 \\le u, v \\le n$).\n";
  for (const char* more :
       {"The graph is undirected and has no cycles.",
        "The edges are directed. The graph is connected.", "No two people have the same age."}) {
    EXPECT_TRUE(shape_of({(edges + more).c_str(), "3 2\n1 2\n2 3\n", ""}).is_guess()) << more;
  }
  const std::string lists =
      a_list +
      std::string(
          R"(The third line contains $n$ integers $b_1, \dots, b_n$ ($1 \le b_i \le 50$). )");
  for (const char* more : {"All $a_i$ and $b_i$ are distinct.", "$a_i \\le b_{i+1}$."}) {
    EXPECT_TRUE(shape_of({(lists + more).c_str(), "2\n1 2\n3 4\n", ""}).is_guess()) << more;
  }
}

TEST(Statement, OfTwoBoundsOnOneSumTheTighterHolds) {
  const std::string tests =
      R"(The first line contains $t$ ($1 \le t \le 9$), the number of test cases.
Each test case has one line with $n$ ($1 \le n \le 50$). )";
  const std::string loose = "The sum of $n$ over all test cases does not exceed $90$. ";
  const std::string tight = "The sum of $n$ over all test cases does not exceed $60$. ";
  const Words inputs{tests + loose + tight, tests + tight + loose};
  for (const std::string& input : inputs) {
    const Shape shape = shape_of({input.c_str(), "2\n4\n5\n", ""});
    EXPECT_THAT(check(shape, "2\n30\n30\n"), IsEmpty());
    EXPECT_THAT(check(shape, "2\n30\n31\n"), testing::Not(IsEmpty()));
  }
}

TEST(Statement, ANumberThatEqualsAFormulaKeepsItsOtherBounds) {
  const Shape shape = shape_of(
      {R"(The only line contains three integers $a$, $b$ and $c$ ($0 \le a, b, c \le 9$; $a = b + c > 0$).)",
       "5 2 3\n", ""});
  EXPECT_THAT(check(shape, "1 0 1\n"), IsEmpty());
  for (const char* input : {"0 0 0\n", "5 2 2\n"}) {
    EXPECT_THAT(check(shape, input), testing::Not(IsEmpty())) << input;
  }
}

TEST(Statement, PointsInTheStoryAreNoSubtask) {
  const char* tests = R"(The first line contains $t$ ($1 \le t \le 9$), the number of test cases.
The first line of each test case contains $n$ ($1 \le n \le 50$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 5$).
The sum of $n$ over all test cases does not exceed $90$.)";
  EXPECT_THAT(shape_text(shape_of({tests, "1\n2\n4 5\n", "", "If you win, you get 2 points."})),
              HasSubstr("n in 1..50"));
}

TEST(Statement, ANumberTooLargeForAShapeIsQuotedAsWritten) {
  const Shape shape = shape_of(
      {"The only line contains $n$ ($1 \\le n < 10^{100}$).", "12345678901234567890123\n", ""});
  EXPECT_EQ(shape_text(shape), "n[1..100] of \"0-9\" as a number starts with \"1-9\"\n");
  EXPECT_THAT(shape.unread, ElementsAre(HasSubstr("10^100")));
}

TEST(Statement, AnUnreadSentenceStillNarrowsWhereTheSamplesAgree) {
  const std::vector<std::array<const char*, 2>> rows{
      {"It is guaranteed that the first number is as small as can be.",
       "a[n] in 1..50 starts with 1"},
      {"No box appears twice.", "a[n] in 1..50 distinct"},
      {"All of them are small and odd.", "a[n] in 1..50 odd"},
      {"The total weight of the boxes does not exceed 60.", "a[n] in 1..50 sum at most 60"}};
  for (const auto& [sentence, line] : rows) {
    const Shape shape = shape_of({(a_list + std::string(sentence)).c_str(), "2\n1 5\n", ""});
    EXPECT_THAT(shape_text(shape), HasSubstr(line));
    EXPECT_THAT(shape.unread, ElementsAre(sentence));
  }
  const char* cards =
      "The first line contains $n$ ($1 \\le n \\le 9$). Each of the next $n$ lines contains $n$ "
      "integers "
      "$c_{i,j}$ ($0 \\le c_{i,j} \\le 2$). All cards are distinct.";
  EXPECT_THAT(shape_text(shape_of({cards, "2\n0 0\n0 1\n", ""})), HasSubstr("; distinct (c)"));
  const char* gaps =
      "The only line contains $3$ integers $a_i$ ($-1 \\le a_i \\le 99$). At least one integer is "
      "missing.";
  EXPECT_EQ(shape_text(shape_of({gaps, "5 -1 7\n", ""})), "a[3] in -1..99 some -1\n");
}

TEST(Statement, TheDigitsOfOneFieldAreNotTheAlphabetOfAnother) {
  const Shape shape = shape_of({R"(The first line contains $2$ integers $a_i$ ($0 \le a_i \le 9$).
The second line contains a string $s$ ($1 \le |s| \le 5$) of the characters "U" and "D".)",
                                "3 4\nUD\n", ""});
  EXPECT_EQ(shape_text(shape), "a[2] in 0..9\ns[1..5] of \"DU\"\n");
}

TEST(Statement, TheStoryMaySayThatPointsDiffer) {
  const Shape shape = shape_of(
      {R"(The first line contains $n$ ($1 \le n \le 9$). Next $n$ lines contain $x_i$ and $y_i$ ($0 \le x_i, y_i \le 9$).)",
       "2\n1 2\n1 3\n", "", "You are given $n$ distinct points."});
  EXPECT_EQ(shape.blocks[1].pairs, Block::Pairs::distinct);
}

TEST(Statement, ASubtaskDoesNotNarrowTheWholeProblem) {
  const std::string start = "## Input\n\nThe only line contains $n$ ($-5 \\le n \\le 50$).\n\n";
  for (const char* heading : {"## Scoring\n\n", "## Constraints\n\n", ""}) {
    for (const char* subtasks :
         {"| Subtask | Points | Constraints |\n|-|-|-|\n| 1 | 30 | $1 \\le n \\le 8$ |\n| 2 | 70 | "
          "None |",
          "- Subtask 1: $1 \\le n \\le 8$\n- Subtask 2: no further constraints"}) {
      const Shape shape =
          read_shape(read_page(start + heading + subtasks, "a.md"), {"2\n"}).value();
      EXPECT_EQ(shape_text(shape), "n in -5..50\n") << heading << subtasks;
      EXPECT_EQ(shape.is_guess(), !contains(heading, "Scoring")) << heading << subtasks;
    }
  }
}

TEST(Statement, TheWidestSubtaskGivesTheBounds) {
  const Shape shape =
      shape_of({"The only line contains $n$.\nTo get 30 points: $1 \\le n \\le 8$.\nTo get 100 "
                "points: $1 \\le n \\le 50$.",
                "2\n", ""});
  EXPECT_EQ(shape_text(shape), "n in 1..50\n");
  EXPECT_TRUE(shape.is_guess());
}

TEST(Statement, InAnotherLanguageTheSamplesBindTheNames) {
  const Shape shape =
      shape_of({"В первой строке даны $k$ и $n$ ($1 \\le k, n \\le 1000$).\nДалее идут $x_i$, "
                "$y_i$ ($0 \\le x_i, y_i \\le 10^9$).",
                "2 3\n1 2\n3 4\n5 6\n", ""});
  EXPECT_EQ(shape_text(shape),
            "k in 1..1000, n in 1..1000\nn lines: x in 0..1000000000, y in 0..1000000000\n");
  EXPECT_TRUE(shape.is_guess());
}

TEST(Statement, ACountThatTwoNumbersCouldGiveIsAGuess) {
  const char* input =
      "The first line contains $n$ and $k$ ($1 \\le n, k \\le 9$). The second line contains the "
      "numbers $a_i$ ($1 \\le a_i \\le 5$).";
  EXPECT_THAT(shape_of({input, "3 3\n1 2 3\n", ""}).guessed_names(), ElementsAre("len(a)"));
  EXPECT_FALSE(shape_of({input, "7 3\n1 2 3\n", ""}).is_guess());
}

TEST(Statement, CommasInAChainJoinOrDivide) {
  const auto text_of = [](const char* formula) {
    return join(mapped(relations_in(formula),
                       [](const Relation& each) { return each.left + each.sign + each.right; }),
                " ");
  };
  EXPECT_EQ(text_of("1<=n,m<=9"), "1<=n 1<=m n<=9 m<=9");
  EXPECT_EQ(text_of("3<=m<=9,m<=n<=2m"), "3<=m m<=9 m<=n n<=2m");
  EXPECT_EQ(text_of("1<=u,v<=n,u!=v"), "1<=u 1<=v u<=n v<=n u!=v");
  EXPECT_EQ(text_of("a[i]<b[i],c[i]<d[i]"), "a[i]<b[i] c[i]<d[i]");
  EXPECT_EQ(text_of("min(a,b)>c[i,j]"), "c[i,j]<min(a,b)");
}

// Cuts, repeats and mixes pieces of real statements and of their notation.
TEST(Statement, SurvivesFuzzing) {
  const std::vector<Worded> seeds = understood_statements();
  const Words pieces = split_at(
      "$ { } ( ) [ ] | _ ^ , < = - 0 i n \\le \\frac \\dots \\min ⟨ ⟩ ⟦ ⟧ ¦ ‹ › @ \n . lines "
      "99999999999999999999",
      " ");
  Random random(20);
  std::size_t shapes = 0;
  for (int round = 0; round < 300; ++round) {
    const Worded& seed = seeds[random.below(seeds.size())];
    Words words = split_at(seed.input, " ");
    for (std::size_t edits = 1 + random.below(5); edits > 0; --edits) {
      std::string& word = words[random.below(words.size())];
      const std::string other = random.one_in(3) ? words[random.below(words.size())]
                                                 : pieces[random.below(pieces.size())];
      if (random.one_in(2)) word.clear();
      word += other;
    }
    const std::string text = join(words, " ");
    const std::optional<Shape> shape =
        read_shape({.input = text, .story = seed.story}, {seed.sample});
    if (!shape) continue;
    ++shapes;
    EXPECT_THAT(check(*shape, seed.sample), IsEmpty()) << text;
    EXPECT_NO_THROW(parse_shape(shape_text(*shape), "saved")) << text;
  }
  EXPECT_GT(shapes, 150);
}

}  // namespace
}  // namespace judge
