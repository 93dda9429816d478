#include <random>

#include "tests/playground.hpp"

namespace judge {
namespace {

class StalenessEndToEnd : public Playground {
 protected:
  StalenessEndToEnd() {
    environment["XDG_CACHE_HOME"] = path("../cache");
    write_case("test/1", "", "1\n");
  }
  // The solution prints the @ of the text, which must be 1.
  void expect_edit_noticed(const std::string& file, const std::string& text,
                           const std::string& arguments, const std::string& then_run = "true") {
    for (const int value : {1, 2}) {
      write(file, replace_all(text, "@", std::to_string(value)));
      ASSERT_TRUE(ended(run(then_run), 0));
      EXPECT_TRUE(
          ended(judge("test --cases test " + arguments), value - 1, value == 1 ? "AC" : "WA"))
          << file;
    }
  }
  const std::string printing =
      "int printf(const char*, ...);\nint main(void) { printf(\"%d\", VALUE); }\n";
};

using SlowStaleness = StalenessEndToEnd;

TEST_F(SlowStaleness, EveryFileThatAFlagNamesIsPartOfTheBuild) {
  write("a.c", "int value(void);\n#define VALUE value()\n" + printing);
  const std::string function = "int value(void) { return @; }";
  expect_edit_noticed("lib/v.c", function, "a.c --flags lib/v.c");
  expect_edit_noticed("lib/v.c", function, "a.c --flags -Wl,v.o", "gcc -c lib/v.c");
  expect_edit_noticed("lib/v.c", function, "a.c --flags '-L lib -lv'",
                      "sh -c 'gcc -c lib/v.c && ar rcs lib/libv.a v.o'");
  write("lib/v.c", "#include \"v.h\"\n");
  expect_edit_noticed("lib/v.h", function, "a.c --flags lib/v.c");
  write("b.c", printing);
  expect_edit_noticed("options", "-DVALUE=@", "b.c --flags @options");
  expect_edit_noticed("first.h", "#define VALUE @", "b.c --flags '-include first.h'");
}

TEST_F(SlowStaleness, WhatTheAssemblerAndTheLinkerReadIsPartOfTheBuild) {
  write("a.c",
        "asm(\".data\\nbyte: .incbin \\\"far/byte\\\"\\n.text\");\nextern char byte;\n"
        "#define VALUE (byte - '0')\n" +
            printing);
  expect_edit_noticed("far/byte", "@", "a.c");
  write("b.c", "int value(void);\n#define VALUE value()\n" + printing);
  environment["LIBRARY_PATH"] = path("lib");
  expect_edit_noticed("lib/v.txt", "int value(void) { return @; }", "b.c --flags -lv",
                      "sh -c 'gcc -xc -c lib/v.txt && ar rcs lib/libv.a v.o'");
}

TEST_F(SlowStaleness, ACompilerThatReportsNothingMayReadItsFolderAndThoseOfI) {
  write("../config/rubble-kit/settings.yaml",
        "languages: {c: {compile: 'gcc {source} -o {binary}'}}");
  write("src/a.c", "#include NAME\n" + printing);
  expect_edit_noticed("src/deep/v.h", "#define VALUE @",
                      R"(src/a.c --flags '-DNAME=\"deep/v.h\"')");
  expect_edit_noticed("lib/w.h", "#define VALUE @", "src/a.c -I lib --flags '-DNAME=<w.h>'");
}

TEST_F(SlowStaleness, ANewHeaderThatHidesAnOldOneIsNoticed) {
  write("a.c", "#include <v.h>\n" + printing);
  write("second/v.h", "#define VALUE 1");
  const std::string command = "test a.c --flags '-isystem first -isystem second'";
  EXPECT_TRUE(ended(judge(command), 0));
  write("first/v.h", "#define VALUE 2");
  EXPECT_TRUE(ended(judge(command), 1));
}

TEST_F(SlowStaleness, JavacAndGoAreAskedWhatTheyRead) {
  write("src/Main.java",
        "class Main { public static void main(String[] a) { System.out.println(Lib.get()); } }");
  write("src/Lib.java", "class Lib { static int get() { return deep.Value.value; } }");
  expect_edit_noticed("src/deep/Value.java",
                      "package deep; public class Value { public static int value = @; }",
                      "src/Main.java");
  write("go.mod", "module m\ngo 1.18\n");
  write("cmd/a.go",
        "package main\nimport (\"fmt\"; \"m/lib\")\nfunc main() { fmt.Println(lib.Value) }");
  expect_edit_noticed("lib/any.go", "package lib\nconst Value = @", "cmd/a.go");
}

TEST_F(StalenessEndToEnd, AShimIsPassedOnceForEachChoiceOfVersion) {
  write_script("shims/python3",
               "echo >> " + path("log").string() + "; exec /usr/bin/python3 \"$@\"");
  environment["PATH"] = path("shims").string() + ":/usr/bin:/bin";
  write("a.py", "print(1)");
  for (int again = 0; again < 2; ++again) EXPECT_TRUE(ended(judge("test a.py"), 0));
  EXPECT_EQ(read("log"), "\n");
  write(".python-version", "3");
  EXPECT_TRUE(ended(judge("test a.py"), 0));
  EXPECT_EQ(read("log"), "\n\n");
  write_script("shims/python3", "echo no such version >&2; exit 1");
  EXPECT_TRUE(ended(judge("test a.py"), 2, "no such version"));
}

// A kit whose cases, answers and verdicts depend on every one of these files.
class SlowWarmCache : public StalenessEndToEnd {
 protected:
  SlowWarmCache() {
    write("solutions/p.c", "#include \"../v.h\"\n" + printing);
    write("cases/p/generators/gen.py",
          "import lib, os\nprint(lib.value + int(open(os.path.dirname(__file__) + '/data' + "
          "'.txt').read()))");
    write("cases/p/submissions/accepted/reference.py",
          "import os, sys\nsys.path.append(os.path.dirname(__file__) + "
          "'/../../../../shared')\nimport "
          "rule\n"
          "print((int(input()) + rule.value + int(sys.argv[1])) % 2)");
    write("cases/p/problem.yaml", "limits: {time_limit: 5}");
    for (const auto& [file, text] : edits) write(file, replace_all(text, "@", "0"));
  }

  std::string result() const {
    judge("gen --update-checksums");
    return join(judge("test --json -").verdicts(), ",") + read(generated + "/a.in") +
           read(generated + "/a.ans") + read(saved + ".ans");
  }

  void damage_cache(std::mt19937& random) const {
    for (const fs::path file : files_of(path("../cache"))) {
      const std::size_t size = fs::file_size(file);
      const auto kind = random() % 6;
      if (kind == 0) fs::remove(file);
      if (kind == 1) fs::resize_file(file, size / 2);
      if (kind == 2) write(file, std::string(size, '\0'));
    }
  }

  const std::string generated = "cases/p/data/secret/generated";
  const std::string saved = "cases/p/data/secret/saved/b";
  const std::vector<std::pair<std::string, std::string>> edits{
      {"v.h", "#define VALUE @"},
      {"cases/p/generators/lib.py", "value = @"},
      {"cases/p/generators/data.txt", "@"},
      {"shared/rule.py", "value = @"},
      {"cases/p/data/secret/test_group.yaml", "args: ['@']"},
      {saved + ".in", "@"},
      {"cases/p/generators/recipe.txt", "a gen @"}};
};

TEST_F(SlowWarmCache, ItGivesWhatAnEmptyOneGivesAfterAnyEdits) {
  environment["PATH"] = "/usr/bin:/bin";
  std::mt19937 random(10);
  std::vector<int> values(edits.size());
  result();
  for (std::size_t step = 0; step < 14; ++step) {
    for (const std::size_t which : {step % edits.size(), random() % (3 * edits.size())}) {
      if (which < edits.size()) {
        write(edits[which].first,
              replace_all(edits[which].second, "@", std::to_string(values[which] ^= 1)));
      }
    }
    if (random() % 3 == 0) damage_cache(random);
    const std::string warm = result();
    for (const std::string& made : Words{"../cache", generated, saved + ".ans"}) {
      fs::remove_all(path(made));
    }
    ASSERT_EQ(warm, result()) << "step " << step;
  }
}

TEST_F(SlowWarmCache, AFileThatAScriptOpensByItsOwnPlaceCounts) {
  write("cases/p/generators/gen.py",
        "import os\nprint(open(os.path.dirname(__file__) + '/../n.txt').read())");
  for (const std::string number : {"3", "4"}) {
    write("cases/p/n.txt", number);
    result();
    EXPECT_EQ(read(generated + "/a.in"), number + '\n');
  }
}

TEST_F(SlowWarmCache, AnAnswerThatTheUserEditedIsKept) {
  result();
  write(saved + ".ans", "mine\n");
  write(saved + ".in", "1\n");
  write(generated + "/.stamps", std::string(40, '\0'));
  EXPECT_THAT(result(), testing::EndsWith("mine\n"));
}

TEST_F(StalenessEndToEnd, AnAddedAnswerFollowsTheReferenceUnlessItWasGiven) {
  write("p/problem.yaml", "limits: {time_limit: 1}");
  write("p/submissions/accepted/reference.sh", "echo 0");
  write("zero.sh", "echo 0");
  write("zero", "0");
  ASSERT_TRUE(ended(judge("add p --name asked", "1"), 0));
  ASSERT_TRUE(ended(judge("add p zero zero --name given"), 0));
  write("p/submissions/accepted/reference.sh", "echo 3");
  EXPECT_THAT(judge("test zero.sh --cases p --json -").verdicts(),
              ElementsAre("secret/saved/asked WA", "secret/saved/given AC"));
}

TEST_F(StalenessEndToEnd, OnlyAPassingRunSetsTheTimeLimit) {
  write("p/problem.yaml", "limits: {time_multiplier: 100}");
  write_case("p/data/secret/1", "0", "YES");
  write_case("p/data/secret/2", "50000", "YES");
  write("p/submissions/accepted/a.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%d\", &n);"
        "while (clock() < n) {} puts(\"yes\"); }");
  const std::string command = "test p/submissions/accepted/a.c --json -";
  const Outcome failing = judge(command + " --compare tokens");
  EXPECT_TRUE(ended(failing, 1, "only a guess, because accepted/a.c gets WA on secret/1"));
  EXPECT_GE(failing.json()["runs"][0]["time_limit_ms"], 5000);
  EXPECT_TRUE(ended(judge(command), 0, "will be timed"));
  EXPECT_THAT(judge(command).err, Not(HasSubstr("will be timed")));
  write("p/data/secret/testdata.yaml", "args: [x]");
  EXPECT_TRUE(ended(judge(command), 0, "will be timed"));
}

}  // namespace
}  // namespace judge
