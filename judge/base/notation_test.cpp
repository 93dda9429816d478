#include "base/notation.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/error.hpp"

namespace judge {
namespace {

std::string plain_values(std::string_view text) {
  return join(mapped(read_values(text),
                     [](const NamedValue& value) { return value.name + ':' + value.json; }),
              " ");
}

TEST(Notation, SpacesQuotesAndLineEndsDoNotMatter) {
  for (const char* text :
       {"a = [1,-2.5], s = \"x y\", t = [true,null]",
        "Input: a=[ 1, -2.5, ]\ns='x y'\nt=(True, None)\n",
        "\xEF\xBB\xBF\r\na\u00A0= [1,\r\n  -2.5],\r\ns = 'x\\u0020y' t = [true, null]\r\n\r\n"}) {
    EXPECT_EQ(plain_values(text), "a:[1,-2.5] s:\"x y\" t:[true,null]") << text;
  }
  EXPECT_EQ(plain_values("[1, 2]\n3\n''"), ":[1,2] :3 :\"\"");
}

TEST(Notation, AStringKeepsWhatItHolds) {
  EXPECT_EQ(string_in(read_values(R"('a"\'\\\n\d\ud83d\ude00')")[0].json), "a\"'\\\n\\d😀");
  EXPECT_THAT(items_of(R"(["],\"[",[1,[2]],""])"),
              testing::ElementsAre(R"("],\"[")", "[1,[2]]", "\"\""));
}

TEST(Notation, AMistakeIsNamedWithItsPlace) {
  for (const auto& [text, said] : std::vector<std::pair<std::string, std::string>>{
           {"a = [1,\n 2", "line 2, column 3: expected a comma or ], not the end"},
           {"1 2", "line 1, column 3: expected a comma or a new line"},
           {"s = 'ab", "a closing quote"},
           {"a = [1,_]", "expected a value, not `_]`"},
           {"n = 0101", "no leading zero"},
           {std::string(100'000, '['), "at most 100 deep"}}) {
    EXPECT_THAT([&text = text] { read_values(text); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(said)));
  }
}

TEST(Notation, WhateverIsReadIsReadTheSameAgain) {
  const Words pieces{"[", "]", "(", ")", ",",  "'", "\"", "\\",   "u",  "1",
                     "0", "-", ".", "e", "a=", " ", "\n", "None", "\t", "d800"};
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (std::size_t count = random() % 9; count > 0; --count) {
      text += pieces[random() % pieces.size()];
    }
    for (const auto& [name, json] : try_read_values(text).value_or(NamedValues())) {
      ++accepted;
      ASSERT_EQ(read_values(json).at(0).json, json) << text;
      ASSERT_EQ(is_list(json)
                    ? list_of(mapped(items_of(json), [](auto item) { return std::string(item); }))
                : is_string(json) ? json_string(string_in(json))
                                  : json,
                json)
          << text;
    }
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace judge
