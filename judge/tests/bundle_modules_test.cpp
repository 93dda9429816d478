#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class SlowBundleModules : public Playground {
 protected:
  // Bundles the source, and runs the result where none of its neighbours are.
  std::string printed_alone(const std::string& file, const std::string& options = "") const {
    const Outcome bundled = judge("bundle own/" + file + ' ' + options);
    EXPECT_TRUE(ended(bundled, 0));
    write("alone/" + file, bundled.out);
    return judge("run alone/" + file).out;
  }
};

TEST_F(SlowBundleModules, PythonKeepsItsModulesApart) {
  write("own/a.py",
        "#!/usr/bin/env python3\nfrom __future__ import annotations\nimport sys, one as "
        "first\nsys.path.append('../far')\n"
        "from pack import (\n  two,\n)\nimport plain.three; import distant\nx = 0\nprint(x, "
        "first.x, two.x, plain.three.x, distant.x)\n");
  write("own/one.py", "x = '''a\\\\b''' + \"'\"\nif __name__ == '__main__': print('never')");
  write("own/pack/__init__.py", "");
  write("own/pack/two.py", "from .inner import x\r\n");
  write("own/pack/inner.py", "x = 2");
  write("own/plain/three.py", "x = 3");
  write("own/unused.py", "secret = 1");
  write("far/distant.py", "x = 4");
  EXPECT_EQ(printed_alone("a.py"), "0 a\\b' 2 3 4\n");
  EXPECT_THAT(read("alone/a.py"), Not(HasSubstr("secret")));
  EXPECT_EQ(judge("bundle own/unused.py").out, "secret = 1");
}

TEST_F(SlowBundleModules, PythonFollowsTheUsualWaysToExtendItsPath) {
  write("far/distant.py", "x = 4");
  for (const std::string folder :
       {"os.path.join(os.path.dirname(os.path.abspath(__file__)), '..', 'far')",
        "str(Path(__file__).resolve().parent.parent / 'far')",
        "str(Path(__file__).parents[1].joinpath('far'))", "HERE + '/../far'"}) {
    write("own/a.py",
          join({"import os, sys\nfrom pathlib import Path\nHERE = os.path.dirname(__file__)\n"
                "sys.path.insert(0, ",
                folder, ")\nimport distant\nprint(distant.x)\n"},
               ""));
    EXPECT_EQ(printed_alone("a.py"), "4\n") << folder;
  }
  write("own/a.py",
        "import sys\nsys.path += [sys.path[0] + '/../far']\nimport distant\nprint(distant.x)");
  EXPECT_THAT(judge("bundle own/a.py").out, HasSubstr("x = 4"));
}

TEST_F(SlowBundleModules, PythonNamesTheModulesThatStayOutside) {
  write("own/a.py",
        "import os.path, one\nfrom heapq import heappop\nfrom atcoder.dsu import DSU\n");
  write("own/one.py", "def f():\n  yield from g()\n  import far\n");
  EXPECT_TRUE(ended(judge("bundle own/a.py"), 0, "to have atcoder, far;"));
  write("lib/atcoder/dsu.py", "DSU = 1");
  write("lib/far.py", "");
  EXPECT_THAT(judge("bundle own/a.py -I lib").err, IsEmpty());
}

TEST_F(SlowBundleModules, RustGetsItsModFiles) {
  write("own/a.rs",
        "mod one; // mod no;\nmod outer { pub mod deep; }\n#[path = \"x/y.rs\"] mod moved;\n"
        "fn main() { let s: &'static str = \"mod one;\"; println!(\"{} {} {} {}{}\", one::two::X, "
        "outer::deep::X, moved::X, s, '\"'); }");
  write("own/one.rs", "pub mod two; // no line end");
  write("own/one/two/mod.rs", "pub const X: i32 = 1;");
  write("own/outer/deep.rs", "pub const X: i32 = 2;");
  write("own/x/y.rs", R"(pub const X: &str = r#""mod z;"#;)");
  EXPECT_EQ(printed_alone("a.rs"), "1 2 \"mod z; mod one;\"\n");
}

TEST_F(SlowBundleModules, OtherLanguagesMustStandAlone) {
  write("own/a.js", "const fs = require('fs');\nconst lib = require('./lib');");
  write("own/lib.js", "");
  EXPECT_TRUE(ended(judge("bundle own/a.js"), 2,
                    "own/a.js:2: it cannot stand alone, because it loads own/lib.js"));
  EXPECT_TRUE(ended(judge("bundle own/lib.js"), 0));
  write("own/A.java", "class A { public static void main(String[] a) { new B(); } }");
  write("own/B.java", "class B {}");
  EXPECT_TRUE(ended(judge("bundle own/A.java"), 1, "cannot stand alone"));
}

TEST_F(SlowBundleModules, StrippingKeepsTheMeaning) {
  write("own/a.cpp", "#include <cstdio>\n// " + std::string(70000, 'x') + R"source(
#define TWO 1 /* spans
  lines */ + \
  1
#define MY_DEBUG
#ifdef LOCAL
#include "missing.h"
#if 1
#endif
#elif defined(__GNUC__)
  int a = 1;
#else
  int a = 9;
#endif
#ifndef _MSC_VER
int b = 2;
#else
int b = 9;
#endif
#if defined(MY_DEBUG) && !defined(DEBUG)
int c = 3;
#endif
int main() { std::printf("%d %d %d %d //%s", a, b, c, TWO, R"(
   /* kept */
#ifdef LOCAL

)"); }
)source");
  EXPECT_TRUE(ended(judge("bundle own/a.cpp"), 0, "Codeforces takes 65535; --strip"));
  EXPECT_EQ(printed_alone("a.cpp", "--strip"), "1 2 3 2 //\n   /* kept */\n#ifdef LOCAL\n\n");
  EXPECT_THAT(read("alone/a.cpp"), Not(testing::ContainsRegex("xxx|missing|_MSC_VER|b = 9|spans")));
}

}  // namespace
}  // namespace judge
