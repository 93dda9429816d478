#include "judging/output/comparer.hpp"

#include <random>

#include "base/text.hpp"
#include "formats/icpc/package_source.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

using Spacing = Comparison::Spacing;

std::string difference(const std::string& answer, const std::string& output,
                       const Comparison& comparison = {}) {
  const auto mismatch =
      compare_files(Capture::of(answer).path(), Capture::of(output).path(), comparison);
  return mismatch ? mismatch->message : "";
}

bool passes_with(const std::string& flags, const std::string& answer, const std::string& output) {
  return difference(answer, output, parse_validator_flags(split_words(flags), true, "")).empty();
}

TEST(Compare, TheMessageNamesThePlaceAndBothSides) {
  EXPECT_EQ(difference("1 2\n30 41\n", "1 2\n30  42\n"), "line 2, column 5: expected 41, got 42");
  EXPECT_EQ(difference("YES\n", "NO\n"), "line 1, column 1: expected YES, got NO");
  EXPECT_EQ(difference("Yes\n", "YES\n"), "line 1, column 2: expected e, got E");
  EXPECT_EQ(difference("1\n2\n", "1\n"), "line 2, column 1: expected 2, got the end of the output");
  EXPECT_EQ(difference("1\n", "1\n2\n"), "line 2, column 1: expected the end of the output, got 2");
  EXPECT_EQ(difference("1\n", "\357\273\2771\n"), "line 1, column 1: expected 1, got \\uFEFF1");
  EXPECT_EQ(difference("1\n", "1 \n", {Spacing::same}),
            "line 1, column 2: expected a line end (LF), got a space");
  EXPECT_EQ(difference("1\n", "1", {Spacing::same}),
            "line 1, column 2: expected a line end (LF), got the end of the output");
}

TEST(Compare, TokensMayBeLongerThanAnyBuffer) {
  for (const std::size_t length : {65535, 65536, 65537, 300000}) {
    const std::string token(length, '7');
    EXPECT_EQ(difference(token + "\n", " " + token), "");
    EXPECT_EQ(difference(token + "1", token + "2"),
              "line 1, column " + std::to_string(length + 1) + ": expected 1, got 2");
    EXPECT_NE(difference(token + "7", token + " 7"), "");
  }
}

std::vector<Words> tokens_by_line(const std::string& text) {
  std::vector<Words> lines;
  for (const std::string_view line : split_lines(text)) lines.push_back(split_words(line));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

// The padding puts the end of the first buffer inside the random part.
TEST(Compare, EachModeAgreesWithItsPlainDefinition) {
  std::mt19937 random(3);
  const auto noise = [&] {
    std::string text;
    for (std::size_t count = random() % 6; count > 0; --count) text += "aab \n\n\r"[random() % 7];
    return text;
  };
  for (int i = 0; i < 3000; ++i) {
    const std::string start = (i % 30 == 0 ? std::string(65531, 'x') + ' ' : "") + noise();
    const std::string a = start + noise();
    const std::string b = start + noise();
    SCOPED_TRACE("round " + std::to_string(i));
    ASSERT_EQ(difference(a, b).empty(), split_words(a) == split_words(b));
    ASSERT_EQ(difference(a, b, {Spacing::lines}).empty(), tokens_by_line(a) == tokens_by_line(b));
    ASSERT_EQ(difference(a, b, {Spacing::same}).empty(), a == b);
  }
}

TEST(DefaultValidator, CaseAndSpace) {
  EXPECT_TRUE(passes_with("", "Yes no\n", "\v yES\r\nNO\f"));
  EXPECT_FALSE(passes_with("", "É", "é"));
  EXPECT_FALSE(passes_with("", "1", "1.0"));
  EXPECT_FALSE(passes_with("", "a", {"a\0b", 3}));
  EXPECT_FALSE(passes_with("case_sensitive", "Yes", "yes"));
  EXPECT_TRUE(passes_with("space_change_sensitive", "Yes no\n", "yes NO\n"));
  EXPECT_FALSE(passes_with("space_change_sensitive", "a\n", "a"));
  EXPECT_TRUE(passes_with("space_change_sensitive float_tolerance 0", "1 2\n", "1.0 2e0\n"));
}

TEST(DefaultValidator, OnlyItsGrammarMakesANumber) {
  for (const char* output :
       {"1.", "+1", "001", ".1e1", "10E-1", "1.000000000000000000000000000001"}) {
    EXPECT_TRUE(passes_with("float_tolerance 1e-6", "1", output)) << output;
  }
  for (const char* output :
       {"0x1", "1e", "1e+", ".", "1f", "nan", "inf", "1,0", "--1", "1e99999"}) {
    EXPECT_FALSE(passes_with("float_tolerance 1e-6", "1", output)) << output;
  }
  for (const auto& [answer, output] : {std::pair{"inf", "0"},
                                       {"inf", "-inf"},
                                       {"nan", "-nan"},
                                       {"inf", "infinity"},
                                       {"0x10", "16"}}) {
    EXPECT_FALSE(passes_with("float_tolerance 1e-6", answer, output)) << answer << ' ' << output;
  }
  for (const auto& [answer, output] :
       {std::pair{"inf", "inf"}, {"nan", "NaN"}, {"1e400", "10e399"}, {"0", "-0.0"}}) {
    EXPECT_TRUE(passes_with("float_tolerance 1e-6", answer, output)) << answer << ' ' << output;
  }
}

TEST(DefaultValidator, TolerancesAreInclusiveAndRelativeToTheAnswer) {
  EXPECT_TRUE(passes_with("float_absolute_tolerance 0.1", "1.0", "1.1"));
  EXPECT_FALSE(passes_with("float_absolute_tolerance 0.1", "1.0", "1.1000000001"));
  EXPECT_FALSE(
      passes_with("float_absolute_tolerance 1e-6", "1000000000000000000", "1000000000000000001"));
  EXPECT_TRUE(passes_with("float_tolerance 1e-6", "1000000000", "1000000001"));
  EXPECT_TRUE(passes_with("float_relative_tolerance 0.5", "2", "1"));
  EXPECT_FALSE(passes_with("float_relative_tolerance 0.5", "1", "2"));
  EXPECT_FALSE(passes_with("float_relative_tolerance 0.5", "0", "0.1"));
}

TEST(Excerpt, IsAWindowAroundThePosition) {
  std::string text;
  for (int line = 1; line <= 1000; ++line) {
    text += std::string(200, '.') + std::to_string(line) + std::string(200, '.') + '\n';
  }
  const Capture file = Capture::of(text);
  for (const std::size_t line : {1, 20, 33, 34, 500, 1000}) {
    const Excerpt excerpt = excerpt_around(file.path(), {line, 201});
    EXPECT_LE(excerpt.lines.size(), 11);
    EXPECT_EQ(excerpt.continues, line != 1000);
    const Excerpt::Line& shown = excerpt.lines.at(line - excerpt.start.line);
    EXPECT_TRUE(shown.continues);
    EXPECT_TRUE(
        shown.text.substr(201 - excerpt.start.column).starts_with(std::to_string(line) + '.'));
  }
}

TEST(Comparer, AShortAnswerIsQuotedAgainstALongOutput) {
  const Capture output = Capture::of('4' + std::string(80, '0'));
  EXPECT_THAT(compare_files(Capture::of("3").path(), output.path(), {}).value().message,
              testing::HasSubstr("expected 3, got 40000"));
}

}  // namespace
}  // namespace judge
