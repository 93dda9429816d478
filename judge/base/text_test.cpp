#include "base/text.hpp"

#include <random>

#include "base/error.hpp"
#include "base/printable.hpp"
#include "base/units.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

std::string random_text(std::mt19937& random, const Words& pieces, std::size_t most) {
  std::string text;
  for (std::size_t count = random() % (most + 1); count > 0; --count) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

TEST(Text, WordsAreSplitAsAShellWouldButNotExpanded) {
  EXPECT_THAT(split_words(R"( -DA="x y"  '$HOME' a\ b "q\"\n" '')"),
              ElementsAre("-DA=x y", "$HOME", "a b", "q\"\\n", ""));
  EXPECT_THROW(split_words("'open"), Error);
}

TEST(Text, QuotingSurvivesSplitting) {
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    const std::string word = random_text(random, {"a", " ", "'", "\"", "\\", "$", "\n"}, 6);
    ASSERT_THAT(split_words(shell_quote(word)), ElementsAre(word));
  }
}

TEST(Text, AStarCrossesSlashesAndABackslashIsPlain) {
  EXPECT_TRUE(glob_match("*[!a]", "secret/b"));
  EXPECT_FALSE(glob_match("*[!a]", "secret/a"));
  EXPECT_TRUE(glob_match("a\\?", "a\\b"));
}

TEST(Text, NaturalOrderGoesByValue) {
  const Words sorted{"01", "1", "2", "10", "99999999999999999999999", "a", "a2", "a2b", "a10", "b"};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t j = 0; j < sorted.size(); ++j) {
      EXPECT_EQ(natural_less(sorted[i], sorted[j]), i < j) << i << ' ' << j;
    }
  }
}

TEST(Printable, SpellsOutWhatCannotBeSeen) {
  EXPECT_EQ(printable("é漢\033\r\t\x7F"), "é漢\\x1B\\r\\t\\x7F");
  EXPECT_EQ(printable("\u00A0\u200B\u202E\u202C\uFEFF\u009B"),
            "\\u00A0\\u200B\\u202E\\u202C\\uFEFF\\u009B");
  EXPECT_EQ(printable("\xC0\x80\xED\xA0\x80\xE2\x82"), "\\xC0\\x80\\xED\\xA0\\x80\\xE2\\x82");
  EXPECT_EQ(printable_lines("a\n\tb\r"), "a\n\tb\\r");
  EXPECT_EQ(printable("\u3000\uFFFF\U000E0041"), R"(\u3000\uFFFF\U000E0041)");
}

TEST(Printable, CountsTheColumnsOfATerminal) {
  EXPECT_EQ(columns_of("a漢\U0001F600"), 5);
  EXPECT_EQ(columns_of("e\u0301"), 1);
  EXPECT_EQ(columns_of("\xFF\u200B"), 10);
  EXPECT_EQ(fitted("a漢字", 5), "a漢");
}

TEST(Printable, OnlyReportsSpellOutInvisibleCharactersInMarkup) {
  EXPECT_EQ(escape_markup("<\u00A0'"), "&#60;\u00A0&#39;");
  EXPECT_EQ(printable_markup("<\u00A0'"), "&#60;\\u00A0&#39;");
}

TEST(Text, AScoreOfNothingHasNoSign) {
  for (const double score : {0.0, -0.0, 1e-12, -1e-12}) EXPECT_EQ(score_text(score), "0");
  EXPECT_EQ(score_text(-1e-7), "-1e-07");
}

TEST(Text, AFloatIsWhatTheIcpcGrammarAllows) {
  for (const char* token : {"1", "-1.", "+.5", "1e5", "1.E-5", "1e-9999"}) {
    EXPECT_TRUE(parse_float(token)) << token;
  }
  for (const char* token : {"", ".", "-", "e1", ".e1", "1e", "1e+", "+-1", "1.2.3", "1e1.5", " 1",
                            "0x1", "inf", "nan", "1e9999"}) {
    EXPECT_FALSE(parse_float(token)) << token;
  }
}

}  // namespace
}  // namespace judge
