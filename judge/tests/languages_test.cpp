#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// Each program echoes a number. For 1 it first recurses deeply, for 2 it fills its memory.
struct Sample {
  const char* file;
  const char* source;
};

constexpr Sample in_c{"odd name.c", R"(#include <stdio.h>
#include <stdlib.h>
long deep(long n) { volatile long k = n; return n ? deep(n - 1) + k : 0; }
int main(void) {
  int n; scanf("%d", &n);
  if (n == 1) deep(200000);
  for (int i = 0; n == 2 && i < 300000; ++i) *(volatile char*)malloc(4096) = 1;
  printf("%d\n", n);
})"};

constexpr Sample in_python{"odd name.py", R"(import sys
sys.setrecursionlimit(10**6)
deep = lambda n: n and deep(n - 1) + 1
n = int(input())
if n == 1: deep(50000)
if n == 2: kept = [b'x' * 10**6 for _ in range(1000 * n)]
print(n))"};

constexpr Sample in_java{"odd name.java", R"(package contest;
// public class Decoy { void main() {} }
class First { String text = "}"; }
public class Main {
  static long deep(long n) { return n == 0 ? 0 : deep(n - 1) + 1; }
  public static void main(String[] arguments) {
    int n = new java.util.Scanner(System.in).nextInt();
    if (n == 1) deep(200000);
    if (n == 2) System.err.println(new long[1000][125000].length);
    System.out.println(n);
  }
})"};

constexpr Sample in_rust{
    "odd name.rs",
    R"(fn deep(n: u64) -> u64 { if n == 0 { 0 } else { let k = deep(n - 1); unsafe { std::ptr::read_volatile(&k) + 1 } } }
fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  let n: usize = line.trim().parse().unwrap();
  if n == 1 { deep(1000000); }
  if n == 2 { eprintln!("{:p}", vec![1u8; n << 29].as_ptr()); }
  println!("{}", n);
})"};

constexpr Sample in_go{"odd name.go", R"(package main
import "fmt"
func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) + 1 }
func main() {
  var n int
  fmt.Scan(&n)
  if n == 1 { deep(200000) }
  if n == 2 { kept := make([]byte, n<<29); for i := range kept { kept[i] = 1 } }
  fmt.Println(n)
})"};

constexpr Sample in_javascript{"odd name.js", R"(const deep = (n) => n && deep(n - 1) + 1;
const n = Number(require('fs').readFileSync(0, 'utf8'));
if (n === 1) deep(200000);
if (n === 2) Array.from({length: 1000}, () => new Array(125000).fill(0.5));
console.log(n);)"};

class SlowLanguages : public Playground {
 protected:
  void expect_support(const Sample& sample) {
    write(sample.file, sample.source);
    for (const std::string number : {"0", "1", "2"}) {
      write_case("test/" + number, number + '\n', number + '\n');
    }
    const std::string command = "test " + shell_quote(sample.file) + " -m 128 -t 20 --json -";
    EXPECT_THAT(judge(command).verdicts(), ElementsAre("0 AC", "1 AC", "2 MLE"));
    write(sample.file, std::string(sample.source) + "\n) broken (\n");
    EXPECT_TRUE(ended(judge(command), 1, "\"verdict\":\"CE\""));
  }
};

TEST_F(SlowLanguages, C) {
  expect_support(in_c);
}
TEST_F(SlowLanguages, Python) {
  expect_support(in_python);
}
TEST_F(SlowLanguages, Java) {
  expect_support(in_java);
}
TEST_F(SlowLanguages, Rust) {
  expect_support(in_rust);
}
TEST_F(SlowLanguages, Go) {
  expect_support(in_go);
}
TEST_F(SlowLanguages, JavaScript) {
  expect_support(in_javascript);
}

TEST_F(SlowLanguages, JavacSaysWhatAFileMustBeCalledAndWhichClassStarts) {
  const auto printing = [](const std::string& text) {
    return " public static void main(String[] a) { System.out.print(\"" + text + "\"); } ";
  };
  const std::string right = printing("right");
  for (const std::string& source :
       {"class A { String s = \"public class B {\"; } public final class Z {" + right + '}',
        "package p.q; class A { static class B {" + right + "} }",
        "public class A { void main(int n) {} } class B {" + right + '}',
        "class A {" + printing("wrong") + "} class Main {" + right + '}',
        "class Main {" + printing("wrong") + "} public class Z {" + right + '}'}) {
    write("a.java", source);
    EXPECT_EQ(judge("run a.java").out, "right") << source;
  }
  write("a.java", "class A { void f() {} }");
  EXPECT_TRUE(ended(judge("run a.java"), 1, "a.java has no main method"));
}

TEST_F(SlowLanguages, DoctorTriesEachLanguageAndLimit) {
  write("../config/rubble-kit/settings.yaml",
        "languages:\n  go: {compile: no-such-go build}\n  c: {empty_program: broken}\n");
  const Outcome outcome = judge("doctor");
  for (const char* line :
       {"ok      C++ ", "broken  C ", "no      Go                no-such-go is not installed",
        "ok      Java ", "ok      CPU limit", "ok      memory limit", "ok      output limit",
        "ok      wall-clock limit"}) {
    EXPECT_TRUE(ended(outcome, 0, line));
  }
}

using SettingsEndToEnd = Playground;

TEST_F(SettingsEndToEnd, AddALanguageOrOverrideOne) {
  write("../config/rubble-kit/settings.yaml",
        "\xEF\xBB\xBFlanguages:\r\n  shell:\r\n    extensions: [sh]\r\n    run: sh {source}\r\n\r\n"
        "  c:\r\n    compile: gcc -DVALUE=5 {source} -o {binary}\r\n");
  write("a.sh", "echo 5");
  write("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", VALUE); }");
  write_case("a", "", "5");
  EXPECT_TRUE(ended(judge("test a.sh a.c"), 0));
}

TEST_F(SettingsEndToEnd, ALanguageThatTakesOverAnExtensionBehavesLikeTheBuiltInOne) {
  write(
      "../config/rubble-kit/settings.yaml",
      "languages:\n  c89: {extensions: [c], compile: 'gcc {source} -o {binary}', run: '{binary}'}");
  write("a.c", "#include \"own.h\"\nint main(void) { return 0; }");
  write("own.h", "int own;");
  EXPECT_TRUE(ended(judge("bundle a.c"), 0, "int own;"));
}

TEST_F(SettingsEndToEnd, MistakesNameTheirLine) {
  for (const char* text :
       {"languages:\n  cpp: {compiler: x}\n", "languages:\n  new: {run: x}\n", "\nlanguage: {}\n",
        "languages:\n  c: {run: {binary}}\n", "languages:\n  c: ]\n"}) {
    write("../config/rubble-kit/settings.yaml", text);
    EXPECT_TRUE(ended(judge("test a.c"), 2, "settings.yaml:2: "));
  }
}

class CacheEndToEnd : public Playground {
 protected:
  CacheEndToEnd() {
    environment["XDG_CACHE_HOME"] = path("cache");
    write_script("bin/gcc",
                 "echo \"$@\" >> " + path("log").string() + "; PATH=${PATH#*:} exec gcc \"$@\"");
    environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
    write("a.c",
          "#include <stdio.h>\n#include \"outer.h\"\nint main(void) { printf(\"%d\", VALUE); }");
    write("outer.h", "#define NAME \"my dir/inner.h\"\n#include NAME\n");
    write("my dir/inner.h", "#ifndef VALUE\n#define VALUE 1\n#endif\n");
    write_case("a", "", "1");
  }

  std::size_t compiles() const { return split_lines(read("log")).size(); }
};

TEST_F(CacheEndToEnd, OnlyARealChangeRebuilds) {
  EXPECT_TRUE(ended(judge("test a.c"), 0));
  write("a.c", read("a.c"));
  EXPECT_TRUE(ended(judge("test a.c"), 0));
  EXPECT_EQ(compiles(), 1);
  EXPECT_TRUE(ended(judge("test a.c --flags -DVALUE=2"), 1, "got 2"));

  const auto time = fs::last_write_time(path("my dir/inner.h"));
  write("my dir/inner.h", replace_all(read("my dir/inner.h"), "1", "3"));
  fs::last_write_time(path("my dir/inner.h"), time);
  EXPECT_TRUE(ended(judge("test a.c"), 1, "got 3"));

  write_script("bin/gcc", "PATH=${PATH#*:} exec gcc -DVALUE=4 \"$@\"");
  EXPECT_TRUE(ended(judge("test a.c"), 1, "got 4"));
}

TEST_F(CacheEndToEnd, AHeaderThatAppearsEarlierInThePathRebuilds) {
  write("a.c", "#include <stdio.h>\n#include <value.h>\nint main(void) { printf(\"%d\", VALUE); }");
  write("second/value.h", "#define VALUE 1\n");
  EXPECT_TRUE(ended(judge("test a.c --flags '-I first -Isecond'"), 0));
  write("first/value.h", "#define VALUE 2\n");
  EXPECT_TRUE(ended(judge("test a.c --flags '-I first -Isecond'"), 1, "got 2"));
}

TEST_F(CacheEndToEnd, JudgesShareItAndItCanBeDeleted) {
  for (int round = 0; round < 3; ++round) {
    fs::remove_all(path("cache"));
    Child first = start_judge("test a.c");
    Child second = start_judge("test a.c");
    EXPECT_TRUE(ended(judge("test a.c"), 0));
    EXPECT_TRUE(ended(first.wait(), 0));
    EXPECT_TRUE(ended(second.wait(), 0));
  }
}

using SlowPrecompiledHeader = Playground;

TEST_F(SlowPrecompiledHeader, IsMadeAfterTheFirstRunAndThenUsed) {
  environment["XDG_CACHE_HOME"] = path("cache");
  write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 1; }\n");
  write_case("a", "", "1");
  EXPECT_TRUE(ended(judge("test a.cpp --flags -H"), 0));
  ASSERT_TRUE(eventually([&] {
    return std::ranges::any_of(list_folder(path("cache/rubble-kit")), [](const fs::path& entry) {
      return entry.string().ends_with("-header");
    });
  }));
  // -H lists what is read, with ! before a precompiled header, and the error makes it show.
  write("a.cpp", "#include <bits/stdc++.h>\nbroken\n");
  EXPECT_TRUE(ended(judge("test a.cpp --flags -H -v"), 1, "! cache/rubble-kit"));
  write("a.cpp",
        "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << 1; }\n");
  EXPECT_TRUE(ended(judge("test a.cpp --flags -H"), 0));
  write("a.cpp",
        "#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\nint main() { std::vector<int> v(1); "
        "std::cout << v[1] + 1; }\n");
  EXPECT_TRUE(ended(judge("test a.cpp --flags -H"), 1, "out-of-bounds"));
  for (const std::string& file : files_of(path("cache"))) {
    if (file.ends_with(".gch")) fs::resize_file(file, fs::file_size(file) / 2);
  }
  write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 2 - 1; }\n");
  EXPECT_TRUE(ended(judge("test a.cpp --flags -H"), 0));
}

}  // namespace
}  // namespace judge
