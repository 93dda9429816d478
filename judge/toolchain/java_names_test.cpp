#include "toolchain/java_names.hpp"
#include "base/text.hpp"

#include <gtest/gtest.h>

namespace judge {
namespace {

const std::string java_main = " public static void main(String[] a) {} ";

TEST(JavaNames, OnlyCodeCounts) {
  for (const std::string before :
       {"class A { String s = \"\"\"\n{ \" \\\"\"\" public class B {\n\"\"\"; }",
        R"(class A { char a = '{', b = '"', c = '\'', d = '\\'; String e = "\\", f = "/*"; })",
        "// C:\\\n", "// {\r", "/*/ { */", "class A { Object a = A.class, b = new A() { }; }",
        "class A { void main(int n) {} }", "@B({\"a\"}) record A(int n) {}"}) {
    const JavaNames names = find_java_names(join({before, "public class Z {", java_main, "}"}, ""));
    EXPECT_EQ(names.public_class, "Z") << before;
    EXPECT_EQ(names.main_class, "Z") << before;
  }
}

TEST(JavaNames, TheClassThatCanStartIsTaken) {
  EXPECT_EQ(
      find_java_names("package p.q; class A { static class B {" + java_main + "} }").main_class,
      "p.q.A$B");
  EXPECT_EQ(find_java_names("public class A { void main(int n) {} } class B {" + java_main + '}')
                .main_class,
            "B");
  EXPECT_EQ(
      find_java_names("class A {" + java_main + "} class Main {" + java_main + '}').main_class,
      "Main");
  EXPECT_EQ(find_java_names("class A { void f() { main(); } } \"\"\" /*").main_class, "");
}

}  // namespace
}  // namespace judge
