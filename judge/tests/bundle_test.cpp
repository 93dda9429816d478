#include <random>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class BundleEndToEnd : public Playground {
 protected:
  Words tokens_after_preprocessing(const std::string& arguments) {
    const Outcome outcome = run("gcc -E -P -w " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return split_words(replace_all(outcome.out, "'", "`"));
  }

  // The compiler must see the same tokens in both, with the macro on and off.
  std::string expect_faithful_bundle(const std::string& source, const std::string& paths = "") {
    const Outcome bundled = judge("bundle " + source + ' ' + paths);
    EXPECT_EQ(bundled.status, 0) << bundled.err;
    const std::string alone = "../alone/" + source;
    write(alone, bundled.out);
    for (const std::string macro : {"-DLOCAL ", "-ULOCAL "}) {
      EXPECT_EQ(tokens_after_preprocessing(macro + alone),
                tokens_after_preprocessing(join({macro, source, paths}, " ")))
          << bundled.out;
    }
    return bundled.out;
  }

  const std::string main_function = "int main(void) { return 0; }\n";
};

TEST_F(BundleEndToEnd, AFileWithoutLocalIncludesComesOutByteForByte) {
  const std::string text =
      "\xEF\xBB\xBF#pragma once\r\n#include <stdio.h>\r\n#include \"stdlib.h\"  \r\n/* \xFF */ int "
      "main(void) {}";
  write("a.c", text);
  EXPECT_EQ(judge("bundle a.c").out, text);
}

TEST_F(BundleEndToEnd, PathsAreSearchedAsTheCompilerDoes) {
  write("a.c",
        "#include <lib/one.h> // why\n  #  include \"near.h\" /* and\n more */\n#include "
        "\\\n\"near.h\"\n" +
            main_function);
  write("near.h", "\xEF\xBB\xBFint near;\r\n// no line end");
  write("inc/near.h", "int far;\n");
  write("inc/lib/one.h", "#include \"two.h\"\n#include \"../lib/two.h\"\n#include <near.h>\n");
  write("inc/lib/two.h", "#pragma once\nint two = 2;\n");
  expect_faithful_bundle("a.c", "-I inc");
}

TEST_F(BundleEndToEnd, TextThatOnlyLooksLikeAnIncludeStays) {
  write("x.h", "int wrongly_included;\n");
  write("real.h", "int real;\n");
  write("a.cpp",
        "/*\n#include \"x.h\"\n*/\n// continued \\\n#include \"x.h\"\n"
        "auto raw = R\"a(\n)\"\n#include \"x.h\"\n)a\";\nauto text = \"/* \\\n#include <x.h>\";\n"
        "int n = 1'000; char quote = '\"';\n#include \"real.h\"\n" +
            main_function);
  EXPECT_THAT(expect_faithful_bundle("a.cpp", "-I ."), Not(HasSubstr("wrongly_included")));
}

TEST_F(BundleEndToEnd, ConditionalsGuardsAndProbesKeepTheirMeaning) {
  write("once.h", "#pragma once\n#include \"guarded.h\"\nint once = 1;\n");
  write("guarded.h", "// top\n#ifndef G\n#define G\n#include \"once.h\"\nint guarded;\n#endif\n");
  write("twin.h", "#ifndef G\n#define G\nint twin;\n#endif\n");
  write("a.c",
        "#ifdef LOCAL\n#include \"once.h\"\n#else\n#include \"twin.h\"\n#endif\n#include "
        "\"once.h\"\n#undef G\n#include \"guarded.h\"\n"
        "#if __has_include(\"once.h\") && !__has_include(\"absent.h\")\nint probed;\n#endif\n"
        "#if 0\n#include \"absent.h\"\n#endif\n" +
            main_function);
  expect_faithful_bundle("a.c");
}

TEST_F(BundleEndToEnd, ADiamondOfHeadersDoesNotExplode) {
  for (int i = 0; i < 40; ++i) {
    const std::string next = i < 39 ? "#include \"" + std::to_string(i + 1) + ".h\"\n" : "";
    const std::string guard =
        "#ifndef G" + std::to_string(i) + "\n#define G" + std::to_string(i) + '\n';
    write(std::to_string(i) + ".h", join(i % 2 == 0 ? Words{guard, next, next, "#endif\n"}
                                                    : Words{"#pragma once\n", next, next},
                                         ""));
  }
  write("a.c", "#include \"0.h\"\n" + main_function);
  EXPECT_LT(expect_faithful_bundle("a.c").size(), 4000);
}

std::string random_header_body(std::mt19937& random, int self, int lowest) {
  std::string body;
  for (std::size_t lines = 1 + random() % 3; lines > 0; --lines) {
    const std::string include =
        lowest < 5 ? "#include \"" + std::to_string(lowest + random() % (5 - lowest)) + ".h\"\n"
                   : "";
    const Words forms{include, include, "#ifdef LOCAL\n" + include + "#endif\n",
                      "#ifdef LOCAL\n#else\n" + include + "#endif\n"};
    body += forms[random() % forms.size()] + "int in_" + std::to_string(self) + ";\n";
  }
  return body;
}

TEST_F(BundleEndToEnd, RandomGraphsOfHeadersKeepTheirMeaning) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random(seed);
    for (int i = 0; i < 5; ++i) {
      const std::string guard = "G" + std::to_string(random() % 6);
      // Only a protected header may point backwards, or the includes would never end.
      const Words forms{random_header_body(random, i, i + 1),
                        "#pragma once\n" + random_header_body(random, i, 0),
                        join({"#ifndef ", guard, "\n#define ", guard, "\n",
                              random_header_body(random, i, 0), "#endif\n"},
                             "")};
      write(std::to_string(i) + ".h", forms[random() % 3]);
    }
    write("a.c",
          random_header_body(random, 9, 0) + random_header_body(random, 9, 0) + main_function);
    expect_faithful_bundle("a.c");
  }
}

TEST_F(BundleEndToEnd, WhatCannotStandAloneIsRefusedWithItsPlace) {
  write("a.c", "#include \"b.h\"\n" + main_function);
  write("b.h", "\n\n#include \"gone.h\"\n");
  const Outcome outcome = judge("bundle a.c");
  EXPECT_TRUE(ended(outcome, 1, "b.h:3: cannot find the header \"gone.h\""));
  EXPECT_EQ(outcome.out, "");
  write("b.h", "broken\n");
  EXPECT_TRUE(ended(judge("bundle a.c"), 1, "does not compile"));
  write("b.h", "#include \"b.h\"\n");
  EXPECT_TRUE(ended(judge("bundle a.c"), 2, "b.h:1: the includes never end"));
}

}  // namespace
}  // namespace judge
