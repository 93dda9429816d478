#include <gmock/gmock.h>

#include "shape/instance.hpp"
#include "shape/invent.hpp"
#include "tests/shape_samples.hpp"

namespace judge {
namespace {

std::string violations_of(const Shape& shape, std::string_view input) {
  Words lines;
  for (const auto& [line, rule, source] : check(shape, input)) {
    lines.push_back(std::to_string(line) + ": " + rule);
  }
  return join(lines, "\n");
}

TEST(Checking, AViolationHasItsLineAndRule) {
  const char* list = "n in 1..9\na[n] in -n..n";
  const char* tests = "t in 1..9\nt tests:\n n in -9..9\nsum of n at most 10";
  const std::vector<std::array<const char*, 3>> rows{
      {list, "\357\273\277\r\n2\r\n\r\n-2 2\r\n", ""},
      {list, "\357\273\277\r\n2\r\n\r\n-3 2\r\n",
       "4: a is -3; the shape says at least -n, which is -2"},
      {list, "2\n1\n", "2: expected `a[n] in -n..n`, not the end of the line"},
      {list, "2\n1 x\n", "2: expected `a[n] in -n..n`, not `x`"},
      {list, "2\n", "2: expected `a[n] in -n..n`, not the end of the input"},
      {list, "1\n1 1\n", "2: expected the end of the line, not `1`"},
      {list, "1\n1\n\n1\n", "4: the input goes on after the shape's last line"},
      {"x in 0.0..1.5", "1.6", "1: x is 1.6; the shape says at most 1.5"},
      {"x in 0.0..1.5 multiple of 0.5", "0.7", "1: x is 0.7; the shape says multiple of 0.5"},
      {"s[2] of \"ab\"", "aba", "1: len(s) is 3, not 2"},
      {"s[2..3] of \"ab\"", "a", "1: len(s) is 1; the shape says at least 2"},
      {"s[2] of \"0-9\" as a number", "07", "1: s is no number; the shape says as a number"},
      {"1..2 lines: x in 1..9", "1\n1\n1", "1: the number of lines is 3; the shape says at most 2"},
      {"3 lines: x in 1..9 distinct", "5\n1\n5",
       "3: item 3 of x does not fit; the shape says distinct"},
      {"a[3] in 1..9 permutation", "2 4 3",
       "1: item 2 of a does not fit; the shape says permutation"},
      {"2 lines: x in 1..5, y in x..5", "6 5\n2 1",
       "1: x is 6; the shape says at most 5\n1: y is 5; the shape says at least x, which is 6\n"
       "2: y is 1; the shape says at least x, which is 2"},
      {"2 lines, each one of:\n \"a\", x in 1..5\n \"b\", y in 1..2", "a 3\nb 3",
       "2: y is 3; the shape says at most 2"},
      {"2 lines: u in 1..3, v in 1..3; simple graph", "1 2\n2 1",
       "2: this edge is a loop or a repeat; the shape says simple graph"},
      {"n in 1..9\nn-1 lines: u in 1..n, v in 1..n; tree", "3\n1 2\n2 1",
       "2: the edges from here on do not make one tree of 3 vertices; the shape says tree"},
      {tests, "3\n9\n2\n4\n", "3: the sum of n is 15; the shape says at most 10"},
      {tests, "3\n9\n2\n-1\n", ""},
      {"a[3] in 1..9\nat most 2 values", "1 1 1",
       "1: the input has 3 values; the shape says at most 2"}};
  for (const auto& [text, input, said] : rows) {
    EXPECT_EQ(violations_of(parse_shape(text, "s"), input), said) << text;
  }
}

TEST(Checking, AViolationSaysWhoVouchesForTheBound) {
  Shape shape = parse_shape("n in 2..5", "s");
  shape.fields[0].range.low.source = Source::stated;
  EXPECT_FALSE(shape.is_guess());
  shape.fields[0].range.high.source = Source::guessed;
  EXPECT_TRUE(shape.is_guess());
  EXPECT_EQ(violations_of(shape, "1"), "1: n is 1; the statement says at least 2");
  EXPECT_EQ(violations_of(shape, "6"), "1: n is 6; the guess is at most 5");
}

TEST(Checking, NoNumberOfBrokenGuessesHidesABrokenRule) {
  for (const char* separator : {" ", "\n"}) {
    Shape shape = parse_shape(*separator == ' ' ? "a[51] in 2..5" : "51 lines: a in 2..5", "s");
    shape.fields[0].range.low.source = Source::guessed;
    const std::string input = join(Words(50, "1"), separator) + separator + "6";
    EXPECT_THAT(violations_of(shape, input), testing::EndsWith("the shape says at most 5"));
    EXPECT_EQ(check(shape, input).size(), *separator == ' ' ? 2 : most_violations);
  }
}

TEST(Checking, WhatMayBeEmptyIsReadFromABlankLine) {
  for (const char* text : {"3 lines: s[0..2] of \"ab\"", "3 lines: a[0..2] in 1..9",
                           "s[0..1] of \"ab\"\nt[0..1] of \"ab\"\nk in 1..9",
                           "n in 0..1\na[n] in 1..9\ns[0..1] of \"ab\"\nk in 1..9"}) {
    const Shape shape = parse_shape(text, "s");
    std::size_t with_blank_lines = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Instance instance = invent_small(shape, seed, 1 + seed).value();
      const std::string input = instance_text(shape, instance);
      with_blank_lines += contains('\n' + input, "\n\n") ? 1 : 0;
      ASSERT_TRUE(read_instance(shape, input) == instance) << text << '\n' << input;
      ASSERT_TRUE(read_instance(shape, replace_all(input, "\n", " \r\n")) == instance) << input;
    }
    EXPECT_GT(with_blank_lines, 0) << text;
  }
}

// `conform` leaves a valid input alone, so it is a second opinion on any damaged one.
TEST(Checking, AcceptsExactlyWhatNeedsNoMending) {
  Random random(3);
  const Words pieces{"0", "1", "2", "9", "-", " ", "\n", "a", "S", ",", "4000000000000000000"};
  for (const char* text : all_sample_shapes()) {
    const Shape shape = parse_shape(text, "s");
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
      std::string input = instance_text(shape, invent_small(shape, seed, 1 + seed / 2).value());
      input.replace(random.below(input.size()), random.below(2),
                    pieces[random.below(pieces.size())]);
      const std::optional<Instance> read = read_instance(shape, input);
      Instance mended = read.value_or(Instance());
      const bool is_valid = read && conform(shape, mended, random) && mended == read;
      ASSERT_EQ(check(shape, input).empty(), is_valid)
          << text << input << violations_of(shape, input);
    }
  }
}

}  // namespace
}  // namespace judge
