#include <gmock/gmock.h>

#include "base/text.hpp"
#include "shape/invent.hpp"
#include "tests/shape_samples.hpp"

namespace judge {
namespace {

std::string learned_from(const Words& inputs) {
  const std::optional<Shape> shape = learn_shape({inputs.begin(), inputs.end()});
  return shape ? shape_text(*shape) : "none";
}

TEST(Learning, CountsAndWhatTheyCount) {
  EXPECT_EQ(learned_from({"5\n10 8 30 2 8\n7 7 90 4 1\n", "2\n6 5\n3 40\n"}),
            "n in 2..5\na[n] in 2..30\nb[n] in 1..90\n");
  EXPECT_EQ(learned_from({"2\n10 8 30 8\n", "3\n6 5 70 9 9 1\n"}), "n in 2..3\na[2*n] in 1..70\n");
  EXPECT_EQ(learned_from({"2 3\n#..\n.#.\n", "4 2\n..\n##\n.#\n..\n"}),
            "n in 2..4, m in 2..3\nn lines: s[m] of \"#.\"\n");
  EXPECT_EQ(learned_from({"3\n2\n50 6\n4\n9 9 80 1\n1\n7\n"}),
            "t in 1..3\nt tests:\n  n in 1..4\n  a[n] in 1..80\n");
  EXPECT_EQ(learned_from({"5 4\n1 2 70\n2 3\n1 5 8\n2 1\n", "3 3\n2 2\n1 3 40\n2 3\n"}),
            "n in 2..5, m in 2..4\nm lines, each one of:\n  \"1\", x in 1..n, y in 8..70\n  \"2\", "
            "x in 1..n\n");
}

TEST(Learning, ATreeIsOneAtAnySizeAndInAnyOrder) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Value base = round % 2;
    const bool leads_with_parent = random.one_in(2);
    const Value highest_parent = random.one_in(3) ? 1 : 1000;
    Words trees;
    for (const Value size : {5 + round / 2, 8 + round}) {
      std::string& text = trees.emplace_back(std::to_string(size) + '\n');
      for (Value child = 1; child < size; ++child) {
        Words ends{std::to_string(child + base),
                   std::to_string(random.between(0, std::min(child - 1, highest_parent)) + base)};
        if (leads_with_parent) std::ranges::reverse(ends);
        text += join(ends, " ") + '\n';
      }
    }
    ASSERT_THAT(learned_from(trees), testing::EndsWith("; tree\n")) << trees[0];
  }
}

TEST(Learning, TextsOfDigitsInSeveralTests) {
  EXPECT_EQ(learned_from({"3\n2\n10\n5\n11011\n1\n1\n"}),
            "t in 1..3\nt tests:\n  n in 1..5\n  s[n] of \"01\"\n");
}

TEST(Learning, WhatEveryExampleSatisfies) {
  EXPECT_EQ(learned_from({"4\n2 4 1 3\n", "5\n5 1 2 4 3\n"}),
            "n in 2..5\np[n] in 1..n permutation\n");
  EXPECT_EQ(learned_from({"4\n2 2 10 30\n", "5\n5 11 12 40 43\n"}),
            "n in 2..5\na[n] in 2..43 sorted\n");
  EXPECT_EQ(learned_from({"4\n1 2\n3 2\n2 4\n", "6\n1 2\n2 3\n5 3\n4 1\n6 1\n"}),
            "n in 2..6\nn-1 lines: u in 1..n, v in 1..n; tree\n");
  EXPECT_EQ(learned_from({"5 3\n10 8 30 2 8\n1 5\n2 2\n3 4\n", "3 2\n7 70 7\n1 3\n1 3\n"}),
            "n in 2..5, m in 1..3\na[n] in 2..70\nm lines: l in 1..n, r in l..n\n");
}

TEST(Learning, ParentsComeBeforeTheirChildrenWhicheverNumberCountsThem) {
  std::string parents;
  for (int child = 1; child <= 30; ++child) {
    parents += std::to_string(child % 2 == 0 ? child : 1) + ' ';
  }
  EXPECT_THAT(learned_from({"31 30\n" + parents}),
              testing::ContainsRegex("n in x-1..x-1\np\\[n\\] in 1..i"));
}

TEST(Learning, OneExampleAgainstATraitIsEnough) {
  EXPECT_THAT(learned_from({"4\n2 4 1 3\n", "5\n5 1 2 4 3\n", "3\n1 3 1\n"}),
              testing::Not(testing::ContainsRegex("permutation|distinct|sorted")));
}

TEST(Learning, FilesAsPeopleSaveThemTeachTheSame) {
  EXPECT_EQ(learned_from({"4 \r\n\r\n2  4 1 3\r\n\r\n", " 5\n5 1 2 4 3"}),
            learned_from({"4\n2 4 1 3\n", "5\n5 1 2 4 3\n"}));
}

TEST(Learning, SomeExamplesFitNoShape) {
  EXPECT_EQ(learned_from({"", "3\n1 2 3\n"}), "none");
  EXPECT_EQ(learned_from({}), "none");
}

// The learned shape may be narrower than the true one, but it must not make what that turns away.
TEST(Learning, ManyExamplesOfAShapeGiveOneThatMakesValidInputs) {
  for (const char* text : sample_shapes) {
    Shape truth = parse_shape(text, "s");
    Words inputs;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      inputs.push_back(instance_text(truth, invent_small(truth, seed, 40 + 2 * seed).value()));
    }
    // Small examples cannot show a bound on the whole input.
    truth.most_values = most_values_in_input;
    const std::string learned = learned_from(inputs);
    const Shape shape = parse_shape(learned, "learned");
    for (const std::string& input : inputs) {
      ASSERT_TRUE(has_shape(shape, input)) << learned << input;
    }
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const std::string input =
          instance_text(shape, invent_small(shape, seed, 5 * seed + 1).value());
      ASSERT_TRUE(has_shape(truth, input)) << text << learned << input;
    }
  }
}

TEST(Learning, AnyTextsGiveNoShapeOrOneThatTheyHave) {
  Random random(6);
  const Words pieces{
      "0",   "1",  "2",    "3", "2",  "1",  "-4", "ab", "1.5", "99999999999999999999",
      "007", "\"", "\377", ",", "\n", "\n", "\n", "\n"};
  for (int round = 0; round < 600; ++round) {
    Words inputs(1 + random.below(2));
    for (std::string& input : inputs) {
      for (std::size_t count = random.below(16); count > 0; --count) {
        input += pieces[random.below(pieces.size())] + (random.one_in(4) ? "" : " ");
      }
    }
    const std::string learned = learned_from(inputs);
    if (learned == "none") continue;
    for (const std::string& input : inputs) {
      ASSERT_TRUE(has_shape(parse_shape(learned, "learned"), input)) << learned << input;
    }
  }
}

TEST(Learning, OneSampleOfSeveralTestsIsEnough) {
  for (const char* sample :
       {"2\n5\n3 1 4 1 5\n4\n2 7 1 8\n", "2\n5\n1 2 3 4 5\n3\n7 7 2\n", "2\n3 5\n1 2 3\n2 7\n4 9\n",
        "4\n3\n1 2 3\n3\n4 4 1\n2\n5 9\n4\n1 1 1 1\n", "2\n3 2\n1 2\n2 3\n4 3\n1 2\n1 3\n3 4\n",
        "2\n3\n1 2\n2 3\n4\n1 2\n1 3\n3 4\n", "2\n2 3\n#..\n..#\n3 2\n..\n##\n.#\n",
        "2\n2 3\n5 1 7\n2 2 9\n3 2\n1 4\n6 6\n8 3\n"}) {
    EXPECT_THAT(learned_from({sample}), testing::HasSubstr("\nt tests:\n")) << sample;
  }
}

TEST(Learning, BitsAreTextsAndPowersOfTenAreNumbers) {
  EXPECT_THAT(learned_from({"3\n1111\n11100\n101\n"}), testing::HasSubstr("of \"01\""));
  EXPECT_THAT(learned_from({"3\n1000\n10\n100000\n"}), testing::HasSubstr("in 10..100000"));
  EXPECT_THAT(learned_from({"10001 5\n", "10001 7\n"}), testing::HasSubstr("in 10001..10001"));
}

TEST(Learning, ASquareTableStillHasTwoSides) {
  EXPECT_THAT(learned_from({"3 3\n#..\n.#.\n..#\n"}), testing::HasSubstr("n lines: s[m]"));
  EXPECT_THAT(learned_from({"4 4\n9 8 7 60\n1 1 5 2\n3 7 7 7\n8 1 2 20\n"}),
              testing::HasSubstr("n lines: a[m]"));
}

}  // namespace
}  // namespace judge
