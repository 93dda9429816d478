#include <gmock/gmock.h>
#include <cmath>
#include <set>
#include <unordered_set>

#include "base/error.hpp"
#include "shape/invent.hpp"
#include "shape/patterns.hpp"
#include "shape/statement/phrases.hpp"
#include "tests/shape_samples.hpp"

namespace judge {
namespace {

TEST(Inventing, EveryInputAndEveryMutationHasTheShape) {
  for (const char* text : all_sample_shapes()) {
    const Shape shape = parse_shape(text, "s");
    for (std::size_t seed = 0; seed < 60; ++seed) {
      Random random(seed);
      for (Instance instance : {invent_small(shape, seed, 1 + seed * 99 / 59).value(),
                                invent_hard(shape, 1, seed).value()}) {
        const std::string input = instance_text(shape, instance);
        ASSERT_TRUE(has_shape(shape, input)) << text << input;
        mutate(shape, instance, random);
        if (!conform(shape, instance, random)) continue;
        ASSERT_TRUE(has_shape(shape, instance_text(shape, instance))) << text << input;
      }
    }
  }
}

bool has_rules_of_one_kind(const Words& traits) {
  const auto count = [&](const Words& kind) {
    return std::ranges::count_if(kind, [&](const auto& trait) { return contains(traits, trait); });
  };
  return count({"even", "prime", "power of two"}) > 1 ||
         (count({"sum 12"}) > 0 && contains(join(traits, " "), "sum at"));
}

// Mending one trait must never leave another broken.
TEST(Inventing, AnyMixOfTraitsGivesAValidInputOrNone) {
  const Words traits = split_at(
      "sorted|descending|distinct|permutation|even|prime|power of two|multiple of 3|but not 2|but "
      "not i|"
      "but not a[i]|sum 12|sum at most n|sum at least sum(a)|starts with 0|ends with 2..n|some "
      "3|one 1|tree|symmetric|diagonal 0",
      "|");
  const Words lines{"b[n] in 1..9 {}",
                    "b[n] in 0..n {}",
                    "b[n] in a[i]..9 {}",
                    "n lines: b in 0..n {}",
                    "n lines: b[n] in 0..5 {}",
                    "n lines: b in 1..n {}, c in 1..n; distinct pairs",
                    "n lines: c in 1..3, b in 0..n {}; distinct (b, c)",
                    "n-1 lines: c in 1..n, b in 1..n {}; tree"};
  Random random(4);
  std::size_t inputs = 0;
  for (std::uint64_t round = 0; round < 600; ++round) {
    Words chosen(1 + random.below(3));
    for (std::string& trait : chosen) trait = traits[random.below(traits.size())];
    const std::string text =
        "n in 1..6\na[n] in 1..4\n" +
        replace_all(lines[random.below(lines.size())], "{}", join(chosen, " "));
    if (contains_any(text, {"symmetric", "diagonal"}) && !contains(text, "lines: b[n]")) continue;
    if (has_rules_of_one_kind(chosen)) {
      EXPECT_THROW(parse_shape(text, "s"), Error) << text;
      continue;
    }
    const Shape shape = parse_shape(text, "s");
    EXPECT_EQ(shape_text(parse_shape(shape_text(shape), "s")), shape_text(shape));
    const std::optional<Instance> instance = invent_small(shape, round, 1 + round % 100);
    if (!instance) continue;
    ++inputs;
    EXPECT_TRUE(has_shape(shape, instance_text(shape, *instance)))
        << text << '\n'
        << instance_text(shape, *instance);
  }
  EXPECT_GT(inputs, 300U);
}

TEST(Inventing, AnyTwoTraitsOfATextGiveAValidInputOrNone) {
  const Words traits{"first k",  "sorted",      "descending",  "distinct",
                     "balanced", "as a number", R"(some "0")", R"(one "1")"};
  for (std::size_t second = 1; second < traits.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const std::string text =
          "k in 1..2\ns[1..6] of \"01\" " + traits[first] + ' ' + traits[second];
      const Shape shape = parse_shape(text, "s");
      for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const std::optional<Instance> instance = invent_small(shape, seed, 10 * seed + 1);
        EXPECT_TRUE(!instance || has_shape(shape, instance_text(shape, *instance))) << text;
      }
    }
  }
}

TEST(Inventing, ASeedRepeatsAndTheFirstInputsAreTiny) {
  const Shape shape = parse_shape("n in 1..200000\na[n] in 1..1e9", "s");
  std::set<std::string> inputs;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Instance instance = invent_small(shape, seed, 1).value();
    EXPECT_EQ(instance, invent_small(shape, seed, 1));
    EXPECT_LE(instance[0].columns[1][0].size(), 2U);
    inputs.insert(instance_text(shape, instance));
  }
  EXPECT_TRUE(inputs.contains("2\n1 1\n"));
  EXPECT_TRUE(inputs.contains("1\n1000000000\n") || inputs.contains("2\n1 1000000000\n"));
}

TEST(Inventing, TheClassicTreesComeFirst) {
  const Shape shape = parse_shape("n in 5..5\nn-1 lines: u in 1..n, v in u+1..n; tree", "s");
  std::set<std::string> inputs;
  for (std::size_t index = 0; index < classic_inputs; ++index) {
    inputs.insert(instance_text(shape, invent_hard(shape, 1, index).value()));
  }
  EXPECT_THAT(inputs,
              testing::IsSupersetOf({"5\n1 2\n2 3\n3 4\n4 5\n", "5\n1 2\n1 3\n1 4\n1 5\n"}));
}

TEST(Inventing, TraitsThatCannotHoldGiveNoInput) {
  EXPECT_FALSE(invent_small(parse_shape("a[5] in 1..4 distinct", "s"), 1, 50));
  EXPECT_FALSE(invent_hard(parse_shape("4 lines: u in 1..3, v in 1..3; simple graph", "s"), 1, 0));
}

TEST(Shapes, EachTraitTurnsAwayWhatBreaksIt) {
  const std::vector<std::array<const char*, 3>> rows{
      {"n in 1..9\na[n] in 1..9", "2\n1 9\n", "2\n1 9 9\n"},
      {"a[2] in 1..9", "\n 1  9 \r\n", "0 9\n"},
      {"a[3] in 1..9 sorted", "1 1 2\n", "1 2 1\n"},
      {"a[3] in 1..9 distinct", "3 9 2\n", "3 9 3\n"},
      {"a[3] in 1..3 permutation", "2 3 1\n", "2 2 1\n"},
      {"l in 1..9, r in l..9", "4 4\n", "4 3\n"},
      {"x in 1..9, y in 1..9 but not x", "4 3\n", "4 4\n"},
      {"a[2] in 1..9 but not i", "2 1\n", "2 2\n"},
      {"k in 1..9\ns[2] of \"a-d\" first k", "2\nab\n", "2\nac\n"},
      {"a[2] in -9..9 even", "-4 0\n", "-3 0\n"},
      {"a[2] in -9..9 odd", "-3 1\n", "-3 2\n"},
      {"a[3] in 0..4e18 prime", "2 37 999999999999999989\n", "2 37 3215031751\n"},
      {"s[1..4] of \"()\" balanced", "(())\n", "())(\n"},
      {R"(s[3] of "ab" some "b")", "bab\n", "aaa\n"},
      {"3 lines: u in 1..3, v in 1..3; acyclic", "2 1\n2 3\n3 1\n", "1 2\n2 3\n3 1\n"},
      {"x in 1..3, y in 1..3 but not x but not 2", "1 3\n", "1 2\n"},
      {"a[2] in -9..9 multiple of 3", "-9 0\n", "-9 1\n"},
      {"a[2] in 0..4e18 power of two", "1 1024\n", "1 0\n"},
      {"a[2] in 1..9\nb[2] in 1..a[i]", "1 5\n1 5\n", "1 5\n2 5\n"},
      {"a[2] in 1..9, k in 1..sum(a)", "1 5 6\n", "1 5 7\n"},
      {"a[3] in 0..4e18 sum 4e18", "0 4000000000000000000 0\n", "0 1 2\n"},
      {"a[2] in 0..4e18 sum at most 4e18", "0 1\n", "4000000000000000000 1\n"},
      {"2 lines: s[1..9] of \"ab\" sum at most 5", "ab\naba\n", "aba\naba\n"},
      {"a[3] in 1..9 starts with 0 ends with 5..6", "0 1 6\n", "0 1 7\n"},
      {"2 lines: x in 1..9 ends with 0", "1\n0\n", "0\n0\n"},
      {"2 lines: a[2] in 1..9 diagonal 0", "0 1\n2 0\n", "0 1\n2 1\n"},
      {"2 lines: s[2] of \"ab\" symmetric", "ab\nba\n", "ab\naa\n"},
      {"p[3] in 1..4 tree", "4 1 3\n", "4 1 2\n"},
      {"p[3] in 0..3 tree", "3 0 2\n", "0 0 2\n"},
      {"a[3] in 0..2 some 2", "0 2 2\n", "0 1 1\n"},
      {"2 lines: x in 1..2, s[1] of \"ab\"; distinct (x, s)", "1 a\n1 b\n", "1 a\n1 a\n"},
      {"2 lines, each one of:\n \"a\"\n \"b\" at least once", "a\nb\n", "a\na\n"},
      {"2 lines: k in 0..2, then a line: a[k] in 1..9", "0\n\n1\n5\n", "0\n1 5\n"},
      {"3 lines: u in -2..2 but not 0, v in -2..2; distinct pairs", "1 1\n1 2\n2 1\n",
       "1 1\n0 2\n2 1\n"},
      {"s[2] of \"ab\"", "ba\n", "bc\n"},
      {R"(2 lines: s[2] of ".S" one "S")", "..\n.S\n", "S.\n.S\n"},
      {"3 lines: u in 1..4, v in 1..4; tree", "1 2\n3 2\n4 3\n", "1 2\n3 2\n1 3\n"},
      {"2 lines: u in 1..4, v in 1..4; simple graph", "1 2\n3 4\n", "1 2\n2 1\n"},
      {"2 lines: u in 1..3, v in 1..3; connected", "1 2\n3 1\n", "1 2\n2 1\n"},
      {"2 lines: u in 1..3, v in 1..3; distinct pairs", "1 2\n2 1\n", "1 2\n1 2\n"}};
  for (const auto& [text, right, wrong] : rows) {
    EXPECT_TRUE(has_shape(parse_shape(text, "s"), right)) << text;
    EXPECT_FALSE(has_shape(parse_shape(text, "s"), wrong)) << text;
    const Shape shape = parse_shape(text, "s");
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      EXPECT_TRUE(
          has_shape(shape, instance_text(shape, invent_small(shape, seed, 5 + 5 * seed).value())))
          << text;
    }
  }
}

TEST(Inventing, SizesAndValuesAreDrawnApart) {
  const Shape shape = parse_shape(
      "t in 1..1e4\nt tests:\n n in 1..2e5\n a[n] in 1..1e9\nsum of n at most 2e5", "s");
  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Instance instance = invent_small(shape, seed, 25).value();
    const Values& list = instance[1].columns[2][0];
    if (list.size() > 15 && std::ranges::max(list) <= 11) seen.insert("long, with small values");
    if (list.size() > 1 && std::ranges::min(list) == 1'000'000'000) seen.insert("all greatest");
    if (list.size() == 1) seen.insert("one item");
    if (instance.size() > 100) seen.insert("many tests");
  }
  EXPECT_EQ(seen.size(), 4U);
}

TEST(Inventing, ACountThatAnotherLimitsStillComesNearItsLimitInSmallInputs) {
  for (const char* text :
       {"n in 1..2e5, m in 0..2e5\nm lines: u in 1..n, v in 1..n; simple graph",
        "n in 1..1000, m in 0..n*(n-1)/2\nm lines: u in 1..n, v in 1..n; simple graph",
        "n in 1..2e5, m in 1..n\na[n] in 1..9\nb[m] in 1..9"}) {
    const Shape shape = parse_shape(text, "s");
    std::size_t dense = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Section section = invent_small(shape, seed, 25).value()[0];
      const Value n = section.columns[0][0][0];
      if (n >= 5 && section.columns[1][0][0] >= n) ++dense;
    }
    EXPECT_GE(dense, 20U) << text;
  }
}

TEST(Inventing, HardInputsHaveOneLongTestAndAlsoTheMostTests) {
  const Shape shape =
      parse_shape("t in 1..100\nt tests:\n n in 1..300\n a[n] in 1..9\nat most 400 values\n", "s");
  EXPECT_THAT(instance_text(shape, invent_hard(shape, 1, 0).value()),
              testing::StartsWith("1\n300\n"));
  EXPECT_THAT(instance_text(shape, invent_hard(shape, 1, 1).value()),
              testing::StartsWith("100\n1\n"));
  EXPECT_THAT(instance_text(shape, invent_hard(shape, 1, 1, 0.5).value()),
              testing::StartsWith("50\n1\n"));
}

TEST(Inventing, HardInputsTryASingleNumberAtBothEndsAndInTheMiddle) {
  const Shape shape = parse_shape("n in 1..100, k in 0..n\na[n] in 1..9", "s");
  std::set<Value> seen;
  for (std::size_t index = 0; index < 20; ++index) {
    seen.insert(invent_hard(shape, 1, index).value()[0].columns[1][0][0]);
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({0, 50, 100}));
}

TEST(Inventing, AtFullSizeALoneNumberIsAboutItsGreatest) {
  const Shape shape = parse_shape("n in 1..100000, k in 1..9", "s");
  for (std::uint64_t seed = 0; seed < full_size_cycle; ++seed) {
    EXPECT_GE(invent_small(shape, seed, 100).value()[0].columns[0][0][0], 99'900) << seed;
  }
}

TEST(Inventing, TheFirstFullSizeInputsHaveADeepTree) {
  const Shape shape =
      parse_shape("n in 2..99\nn-1 lines: u in 1..n, v in 1..n, w in 1..9; tree", "s");
  const Section tree = invent_small(shape, 5 * full_size_cycle, 100).value()[0];
  for (std::size_t row = 0; row < 98; ++row) {
    EXPECT_EQ(std::abs(tree.columns[1][0][row] - tree.columns[2][0][row]), 1);
  }
}

TEST(Inventing, CollidingKeysShareABucketInAnyRange) {
  for (const Value high : {100'000LL, 1'000'000LL, 10'000'000LL, 1'000'000'000'000LL}) {
    std::size_t fullest = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      Random random(seed);
      Values keys(5000);
      Pattern(Pattern::Kind::colliding, {1, high}, random).fill(keys, random);
      std::unordered_set<Value> grown;
      for (const Value key : keys) grown.insert(key);
      fullest = std::max(fullest, grown.bucket_size(grown.bucket(keys[0])));
    }
    EXPECT_GE(fullest, std::min(std::sqrt(high) / 3, 5000.0)) << high;
  }
}

TEST(Inventing, ASumIsSpentOnOneTestOrSharedAmongMany) {
  const Shape shape = parse_shape(
      "t in 1..100\nt tests:\n n in 1..1000\n a[n] in 1..9\nsum of n at most 1000", "s");
  std::set<std::string> starts;
  for (std::size_t index = 0; index < 20; ++index) {
    starts.insert(instance_text(shape, invent_hard(shape, 1, index).value()).substr(0, 7));
  }
  EXPECT_THAT(starts, testing::IsSupersetOf({"1\n1000\n", "100\n901", "100\n10\n"}));
  const Shape tight = parse_shape("t in 1..100\nt tests:\n n in 5..9\nsum of n at most 12", "s");
  EXPECT_THAT(instance_text(tight, invent_hard(tight, 1, 1).value()), testing::StartsWith("2\n"));
}

}  // namespace
}  // namespace judge
