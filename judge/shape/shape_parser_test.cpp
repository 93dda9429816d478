#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "shape/conform.hpp"
#include "shape/invent.hpp"
#include "shape/shape_parser.hpp"
#include "shape/shape_text.hpp"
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
  for (const std::string text : sample_shapes) EXPECT_EQ(rewritten(text), text);
}

TEST(ShapeParser, FilesAsPeopleSaveThemReadAlike) {
  for (const std::string text : sample_shapes) {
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
      {"3 lines: x in 1..5; tree", "s:1:21: this needs lines that start with two numbers"},
      {"n in 1..200000\nn lines: a[n] in 0..1", "s:2:1: with this line an input could have over"}};
  for (const auto& [text, said] : mistakes) {
    EXPECT_THAT(mistake_in(text), testing::StartsWith(said));
  }
  EXPECT_THAT(mistake_in(std::string(70'000, '\n')), testing::HasSubstr("larger than 64 KiB"));
}

std::string damaged(std::string text, Random& random) {
  const Words pieces{"n",   "i",    "0",       "-1",       "4e18",      "..",     ",",   ";",
                     ":",   "[",    "]",       "\"",       "*",         "\n",     " ",   "2^",
                     "1.5", "len(", " tests:", " lines: ", " distinct", "; tree", "\\x", "\377"};
  for (std::size_t edits = 1 + random.below(2); edits > 0; --edits) {
    text.replace(random.below(text.size() + 1), random.below(3),
                 random.one_in(3) ? "" : pieces[random.below(pieces.size())]);
  }
  return text;
}

TEST(ShapeParser, AnyDamageGivesAPlacedErrorOrAShapeThatWorks) {
  Random random(1);
  std::size_t shapes = 0;
  for (std::uint64_t round = 0; round < 6000; ++round) {
    const std::string text = damaged(sample_shapes.at(round % sample_shapes.size()), random);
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

}  // namespace
}  // namespace judge
