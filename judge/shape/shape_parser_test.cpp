#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "shape/invent.hpp"
#include "tests/shape_samples.hpp"

namespace judge {
namespace {

std::string rewritten(const std::string& text) {
  return shape_text(parse_shape(text, "s"));
}

std::string mistake_in(const std::string& text) {
  try {
    return "none in " + rewritten(text);
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(ShapeParser, ReadsWhatIsPrinted) {
  for (const std::string text : all_sample_shapes()) EXPECT_EQ(rewritten(text), text);
}

TEST(ShapeParser, FilesAsPeopleSaveThemReadAlike) {
  for (const std::string text : all_sample_shapes()) {
    EXPECT_EQ(rewritten("\357\273\277# a note\r\n\r\n" + replace_all(text, "\n", " \t\r\n\r\n")),
              text);
    EXPECT_EQ(rewritten(replace_all(replace_all(text, "..", " .. "), ", ", " ,  ")), text);
    EXPECT_EQ(rewritten(text.substr(0, text.size() - 1)), text);
  }
}

TEST(ShapeParser, NumbersMayBeWrittenAsInStatements) {
  for (const std::string bound : {"200000", "200,000", "200_000", "200'000", "2e5", "2*10^5"}) {
    EXPECT_EQ(rewritten("n in 1.." + bound + ", k in 1..n"), "n in 1..200000, k in 1..n\n");
  }
  for (const std::string bound : {"2.5*10^5", "2.5e5", "2.50 * 10^5"}) {
    EXPECT_EQ(rewritten("x in 1.." + bound), "x in 1..250000\n");
  }
  EXPECT_EQ(rewritten("x in -10^9..1e9"), "x in -1000000000..1000000000\n");
}

TEST(ShapeParser, AMistakeHasItsLineAndColumn) {
  const std::map<std::string, std::string> mistakes{
      {"", "s:1:1: the shape has no line"},
      {"n in 1..5\n\na[m] in 1..9", "s:3:3: expected the name of an earlier field"},
      {"n in 9..1", "s:1:9: a range must go upward"},
      {"n 1..5", "s:1:3: expected `in`, `of` or `is`"},
      {"n in 1..5, n in 1..5", "s:1:12: n is the name of an earlier field"},
      {"a[3] in 1..5 sortd", "s:1:14: expected a comma, or a trait"},
      {"n in 1..1e30", "s:1:9: expected a whole number, of at most 4e18"},
      {"s[3] of \"ab", "s:1:9: "},
      {"n in 1..(5", "s:1:11: expected `)`"},
      {"n in 1..min(5)", "s:1:14: expected `,`"},
      {"n in 1..9, k in 1..n/(2-2)", "s:1:26: cannot divide by 0"},
      {"n in 1..3e9*3e9", "s:1:13: a number can be at most 4e18"},
      {"n in 1.." + std::string(30'000, '('), "s:1:109: an expression can have at most 100 parts"},
      {"n in 1..9, x in 0.0..n", "s:1:22: expected a number, since this field has decimals"},
      {"n in 1..9\nsum of n at most 5", "s:2:8: a sum goes over the tests"},
      {"2 tests:\nn in 1..9\nsum of n at most n", "s:3:18: the bound of a sum cannot use"},
      {"n in 1..9\na[1e8/n] in 0..1", "s:2:1: with this line an input could have over"},
      {"3 lines: x in 1..5; tree", "s:1:21: this needs lines that start with two numbers"},
      {"n in 1..200000\nn lines: a[n] in 0..1", "s:2:1: with this line an input could have over"}};
  for (const auto& [text, said] : mistakes) {
    EXPECT_THAT(mistake_in(text), testing::StartsWith(said));
  }
  EXPECT_THAT(mistake_in(std::string(70'000, '\n')), testing::HasSubstr("larger than 64 KiB"));
}

std::string damaged(std::string text, Random& random) {
  const Words pieces{"n",       "i",        "0",
                     "-1",      "4e18",     "..",
                     ",",       ";",        ":",
                     "[",       "]",        "\"",
                     "*",       "\n",       " ",
                     "2^",      "1.5",      "len(",
                     " tests:", " lines: ", " distinct",
                     "; tree",  "\\x",      "\377",
                     "(",       ")",        "-",
                     "/",       "^",        "min(",
                     "/0",      "-n",       "\nsum of n at most "};
  for (std::size_t edits = 1 + random.below(2); edits > 0; --edits) {
    text.replace(random.below(text.size() + 1), random.below(3),
                 random.one_in(3) ? "" : pieces[random.below(pieces.size())]);
  }
  return text;
}

TEST(ShapeParser, AnyDamageGivesAPlacedErrorOrAShapeThatWorks) {
  Random random(1);
  const std::vector<const char*> samples = all_sample_shapes();
  std::size_t shapes = 0;
  for (std::uint64_t round = 0; round < 9000; ++round) {
    const std::string text = damaged(samples[round % samples.size()], random);
    if (!mistake_in(text).starts_with("none in")) {
      ASSERT_THAT(mistake_in(text), testing::ContainsRegex("^s:[0-9]+:[0-9]+: ")) << text;
      continue;
    }
    const Shape shape = parse_shape(text, "s");
    ASSERT_EQ(rewritten(shape_text(shape)), shape_text(shape)) << text;
    if (const std::optional<Instance> instance = invent_small(shape, round, 5)) {
      ASSERT_TRUE(has_shape(shape, instance_text(shape, *instance))) << text;
      ++shapes;
    }
  }
  EXPECT_GT(shapes, 100U);
}

TEST(ShapeParser, TakesBoundsAsStatementsWriteThem) {
  EXPECT_EQ(shape_text(parse_shape("n in 2..1e3+7, k in 1..n/2, x in -2^30+1..2^30-1\n"
                                   "n lines: u in 1..n, v in 1..n; simple graph, connected\n",
                                   "s")),
            "n in 2..1007, k in 1..n/2, x in -1073741823..1073741823\n"
            "n lines: u in 1..n, v in 1..n; simple graph; connected\n");
  EXPECT_THROW(parse_shape("n in 1..9, k in 1..n/0", "s"), Error);
  EXPECT_THROW(parse_shape("n in 1..4e18+4e18", "s"), Error);
}

TEST(ShapeParser, NoRuleIsLost) {
  for (const std::string rules : {"odd prime", "multiple of 2 multiple of 3", "sum 9 sum at most 5",
                                  "sum at least 4 sum at least 2", "ends with 1 ends with 2"}) {
    EXPECT_THAT(mistake_in("a[3] in 1..9 " + rules), testing::EndsWith("only one such rule"));
  }
  const std::string edges = "2 lines: u in 1..3, v in 1..3; ";
  EXPECT_EQ(rewritten(edges + "tree; simple graph"), edges + "tree\n");
  EXPECT_EQ(rewritten(edges + "simple graph; distinct pairs"), edges + "simple graph\n");
  const std::string halves = "x in 0.0..9.0 but not 1.5 multiple of 0.5\n";
  EXPECT_EQ(rewritten(halves), halves);
}

TEST(ShapeParser, FormsThatUsersHaveSavedKeepTheirMeaning) {
  const std::map<std::string, std::string> bounds{
      {"2n", "2*n"},      {"2 n + 1", "2*n+1"},      {"10^2n", "100*n"},
      {"2^3n", "8*n"},    {"2n*m/3-1", "2*n*m/3-1"}, {"2^n*m", "2^n*m"},
      {"2^n-1", "2^n-1"}, {"n/2*10^5", "n/200000"},  {"n-2*10^5", "n-200000"},
      {"1*n/1", "n"},     {"-2^3+9", "1"},           {"n+1,000", "n+1000"}};
  for (const auto& [saved, printed] : bounds) {
    EXPECT_EQ(rewritten("n in 1..5, m in 1..5\nx in 0.." + saved),
              "n in 1..5, m in 1..5\nx in 0.." + printed + '\n');
  }
  EXPECT_EQ(rewritten("x in -0.5+1..10^2, y in -2^3..1.25"), "x in 0.5..100.0, y in -8.00..1.25\n");
  const std::string names =
      "min in 1..5, max in min..9, sum in 1..2*max, items in 1..3\nitems+1 items between commas: x "
      "in min..sum\n";
  EXPECT_EQ(rewritten(names), names);
  EXPECT_EQ(rewritten("values in 1..2\nat most 10^1 values"),
            "values in 1..2\nat most 10 values\n");
  EXPECT_EQ(rewritten("sum of \"01\""), "sum[1] of \"01\"\n");
}

Value value_of(const std::string& expression, Value n) {
  return Scope{{n}}(parse_shape("n in 1..9, x in n.." + expression, "s").fields[1].range.high);
}

TEST(ShapeParser, ExpressionsFollowTheUsualRulesAndSaturate) {
  const std::map<std::string, Value> at_five{{"n*(n-1)/2", 10},
                                             {"-n^2", -25},
                                             {"(-n)^3", -125},
                                             {"2^n^2", 1 << 25},
                                             {"10-n-2", 3},
                                             {"n+2n", 15},
                                             {"-n/2", -2},
                                             {"n^2*10^3", 25'000},
                                             {"min(n-1,100)", 4},
                                             {"max(n, 2*10^5)", 200'000},
                                             {"2^-n", 1},
                                             {"(4-n)^4e18", 1},
                                             {"n^99", largest_value},
                                             {"-n*4e18-4e18", -largest_value},
                                             {"1/(n-5)", largest_value}};
  for (const auto& [text, value] : at_five) EXPECT_EQ(value_of(text, 5), value) << text;
}

std::string any_expression(Random& random, int depth) {
  const Words leaves{"n", "n", "m", "0", "1", "2", "7", "3e9", "4e18"};
  if (depth == 0 || random.one_in(5)) return leaves[random.below(leaves.size())];
  const Words forms{"A+B", "A-B", "A*B",     "A/B",       "A^B",
                    "-A",  "(A)", "(A)*(B)", "min(A, B)", "max(A,B)"};
  const std::string half =
      replace_all(forms[random.below(forms.size())], "A", any_expression(random, depth - 1));
  return replace_all(half, "B", any_expression(random, depth - 1));
}

TEST(ShapeParser, AnyExpressionPrintsAsItselfAndStaysInItsInterval) {
  Random random(2);
  std::size_t parsed = 0;
  for (int round = 0; round < 2000; ++round) {
    const std::string text = "n in -3..4, m in 0..70, x in n.." + any_expression(random, 3);
    if (!mistake_in(text).starts_with("none in")) continue;
    ++parsed;
    const Expression expression = parse_shape(text, "s").fields[2].range.high.value;
    ASSERT_EQ(parse_shape(rewritten(text), "s").fields[2].range.high.value, expression) << text;
    const Interval interval = IntervalScope{{{Interval{-3, 4}}, {Interval{0, 70}}}}(expression);
    for (Value n = -3; n <= 4; ++n) {
      ASSERT_TRUE(interval.holds(Scope{{n, random.between(0, 70)}}(expression))) << text;
    }
  }
  EXPECT_GT(parsed, 1000U);
}

}  // namespace
}  // namespace judge
