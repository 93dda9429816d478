#include <fmt/format.h>

#include <csignal>

#include "tests/package_playground.hpp"

namespace judge {
namespace {

class GradeEndToEnd : public PackagePlayground {
 protected:
  GradeEndToEnd() { write_subtasks(); }

  // "NAME VERDICT SCORE" for each row.
  static Words rows_of(const Outcome& outcome) {
    Words rows;
    const nlohmann::json report = outcome.json();
    for (const nlohmann::json& run : report["runs"]) {
      rows.push_back(run["solution"].get<std::string>() + ' ' + result_of(run));
    }
    return rows;
  }
};

TEST_F(GradeEndToEnd, EveryoneGetsARowWithAReason) {
  write_solution("in/ann.sh");
  write_solution("in/bob 2/src/work.sh", 5);
  write("in/bob 2/essay.docx", "words");
  write("in/bob 10.c", "int main() { return x; }");
  write("in/cat.pdf", "%PDF");
  write_solution("in/dan/one.sh");
  write("in/dan/main.py", "print(2)");
  write("in/eve.sh", "");
  fs::create_symlink("ann.sh", path("in/fay.sh"));
  write("in/gus.zip", "no zip");
  write("in/.DS_Store", "x");
  write("in/.idea/x", "x");
  const Outcome outcome = judge("grade in --cases p --json - --html r.html");
  EXPECT_THAT(rows_of(outcome),
              ElementsAre("ann.sh AC 100.0", "bob 2 WA 40.0", "bob 10.c CE 0.0", "cat.pdf CE 0.0",
                          "dan CE 0.0", "eve.sh CE 0.0", "fay.sh CE 0.0", "gus.zip CE 0.0"));
  for (const char* said : {"score  passed  sample  g1  g2  g3", "40  4 of 7      AC  30   0  10",
                           "secret/g2/1: line 1", "bob 10.c:1:21: error", "in no known language",
                           "several programs: main.py, one.sh", "it is empty", "fay.sh is a link",
                           ".idea is hidden", "8 submissions: 1 AC, 1 WA, 6 CE"}) {
    EXPECT_TRUE(ended(outcome, 1, said));
  }
  EXPECT_THAT(read("r.html"), testing::AllOf(HasSubstr("<a href=#row1>bob 2</a>"),
                                             HasSubstr("<mark>"), HasSubstr("undeclared")));
}

TEST_F(GradeEndToEnd, AZipMayHoldZips) {
  write_solution("own/main.sh");
  write_solution("in/bob.sh", 5);
  write("in/__MACOSX/._bob.sh", "x");
  fs::create_directories(path("in/Ann_17_file"));
  ASSERT_TRUE(ended(run("python3 -m zipfile -c in/Ann_17_file/work.zip own"), 0));
  ASSERT_TRUE(ended(run("python3 -m zipfile -c all.zip in"), 0));
  EXPECT_THAT(rows_of(judge("grade all.zip --cases p --json -")),
              ElementsAre("Ann_17_file AC 100.0", "bob.sh WA 40.0"));
}

TEST_F(GradeEndToEnd, AMoodleExportMayHoldOneStudent) {
  write_solution("Ann_7_assignsubmission_file_/main.sh");
  write("Ann_7_assignsubmission_file_/report.pdf", "%PDF");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c late.zip Ann_7_assignsubmission_file_"), 0));
  EXPECT_THAT(rows_of(judge("grade late.zip --cases p --json -")),
              ElementsAre("Ann_7_assignsubmission_file_ AC 100.0"));
}

TEST_F(GradeEndToEnd, WhatToolsAndWindowsLeaveCostsNoMark) {
  const std::string twice = "print(2 * int(input()))\n";
  write("in/a/twice.py", twice);
  write("in/a/test_twice.py", "import twice");
  write("in/a/node_modules/x/index.js", "1");
  fs::create_directories(path("in/a/.venv"));
  fs::create_symlink(path("p/data/sample/1.ans"), path("in/a/.venv/link"));
  write("in/B.PY", twice);
  write("in/c.sh", "read n\r\necho $((2 * n))\r\n");
  write("in/d/src/main.c",
        "#include \"all.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }");
  write("in/d/include/all.h", "#include <stdio.h>");
  write("in/e/report.pdf", "%PDF");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c in/e/work.zip in/B.PY"), 0));
  write("in/f~/main.py", twice);
  write("in/f~/old.py", "");
  write("in/test_only.py", twice);
  const Outcome outcome = judge("grade in --cases p --only sample --csv r.csv");
  EXPECT_TRUE(ended(outcome, 0, "7 submissions: 7 AC"));
  EXPECT_THAT(read("r.csv"),
              testing::AllOf(HasSubstr("not built or started: node_modules, test_twice.py"),
                             HasSubstr("not built or started: old.py")));
}

TEST_F(GradeEndToEnd, WhatCouldBeTheRealWorkIsNamedBesideAHandout) {
  const Words names{"sum.py.txt", "sum.ipynb", "sum.pyw", "sum.ts", "sum",
                    "a.rar",      "a.tar.gz",  "a.jar",   "part.c"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    write_solution(fmt::format("in/{}/example.sh", i));
    write(fmt::format("in/{}/{}", i, names[i]), "text");
    write(fmt::format("in/{}/README", i), "text");
  }
  const nlohmann::json report = judge("grade in --cases p --only sample --json -").json();
  for (std::size_t i = 0; i < names.size(); ++i) {
    EXPECT_EQ(report["runs"][i].value("remark", ""), "not built or started: README, " + names[i]);
  }
}

TEST_F(GradeEndToEnd, PythonThatIsNotUtf8IsToldSo) {
  write("in/a.py", "# Jos\xE9\nprint(2 * int(input()))\n");
  EXPECT_TRUE(ended(judge("grade in --cases p --only sample --csv -"), 1, "Non-UTF-8"));
}

TEST_F(GradeEndToEnd, AHiddenProgramIsPointedTo) {
  write_solution("in/ann/.sum.sh");
  EXPECT_TRUE(ended(judge("grade in --cases p"), 1, "empty, but for hidden files"));
}

TEST_F(GradeEndToEnd, TheReportsOfAnEarlierRunAreNoSubmissions) {
  write_solution("in/ann.sh");
  for (int run = 0; run < 2; ++run) {
    EXPECT_TRUE(ended(judge("grade in --cases p --csv in/marks.csv --html ./in/marks.html"), 0,
                      "1 submission: 1 AC"));
  }
}

TEST_F(GradeEndToEnd, ACaseThatIsNotJudgedIsNamedInThePage) {
  write_solution("in/ann.sh");
  write_case("cases/1", "1\n", "2\n");
  write("cases/extra/test3.txt", "3\n");
  EXPECT_TRUE(ended(judge("grade in --cases cases --html r.html"), 0, "1 AC; the notes name what"));
  EXPECT_THAT(read("r.html"), HasSubstr("test3.txt"));
}

TEST_F(GradeEndToEnd, NamesStayTextInEveryReport) {
  for (const char* name : {"=1+1", "+1", "-1", "@A1", " =1", "a,\"b\";c", "<b>\033[2J\n",
                           "山田\xE2\x80\x8C", "\xFF"}) {
    write_solution(fmt::format("in/{}.sh", name));
  }
  const Outcome outcome = judge("grade in --cases p --only sample --csv r.csv --html r.html");
  EXPECT_TRUE(ended(outcome, 0, "9 AC"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("\033")));
  EXPECT_THAT(read("r.html"), HasSubstr("<td>&#60;b&#62;"));
  const std::string csv = read("r.csv");
  EXPECT_THAT(csv, testing::StartsWith("\xEF\xBB\xBFsubmission,verdict,score,"));
  for (const char* cell :
       {"'=1+1", "'+1", "'-1", "'@A1", "' =1", R"(a,""b"";c)", "山田\xE2\x80\x8C", "\\xFF"}) {
    EXPECT_THAT(csv, HasSubstr(fmt::format("\r\n\"{}.sh\",AC,", cell)));
  }
  EXPECT_EQ(split_lines(csv).size(), 10);
}

TEST_F(GradeEndToEnd, AMissingCompilerIsNoFaultOfTheSubmissions) {
  write("../config/rubble-kit/settings.yaml",
        "languages: {odd: {extensions: [odd], run: no-such-program}}");
  write("in/a.odd", "x");
  write_solution("in/b.sh");
  const Outcome outcome = judge("grade in --cases p --json -");
  EXPECT_THAT(rows_of(outcome), ElementsAre("a.odd JE null", "b.sh AC 100.0"));
  EXPECT_TRUE(ended(outcome, 2, "a.odd needs no-such-program"));
}

TEST_F(GradeEndToEnd, CtrlCKeepsTheFinishedRowsAndMarksTheOthers) {
  write_solution("in/a.sh");
  write("in/b.sh", "echo > " + path("started").string() + "; sleep 50");
  write_solution("in/c.sh");
  Child grading = start_judge("grade in --cases p -t 50 -j 1 --no-sandbox --json - --csv r.csv");
  ASSERT_TRUE(eventually([&] { return exists("started"); }));
  const Outcome outcome = grading.end_with(SIGINT);
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(rows_of(outcome), ElementsAre("a.sh AC 100.0", "b.sh JE null", "c.sh JE null"));
  EXPECT_THAT(read("r.csv"), HasSubstr("not judged: interrupted"));
}

TEST_F(GradeEndToEnd, AnyNumberOfJobsOrShardsGivesTheSameRows) {
  for (int bound = 1; bound < 34; bound += 5) write_solution(fmt::format("in/{}.sh", bound), bound);
  const Words rows = rows_of(judge("grade in --cases p -j 1 --json -"));
  ASSERT_EQ(rows.size(), 7);
  EXPECT_EQ(rows_of(judge("grade in --cases p -j 9 --json -")), rows);
  for (const int shard : {1, 2, 3}) {
    judge(fmt::format("grade in --cases p --shard {0}/3 --json {0}.json", shard));
  }
  const Outcome merged = judge("report 3.json 1.json 2.json --json -");
  EXPECT_EQ(rows_of(merged), rows);
  EXPECT_TRUE(ended(merged, 1, "40  4 of 7      AC  30   0  10"));
  judge("grade in --cases p --shard 2/3 --json 2.json --debug");
  EXPECT_TRUE(ended(judge("report 1.json 2.json 3.json"), 2, "or the way they are built"));
  write_solution("in/1.sh");
  judge("grade in --cases p --shard 2/3 --json 2.json");
  EXPECT_TRUE(ended(judge("report 1.json 2.json 3.json"), 2, "the solutions differ"));
}

TEST_F(GradeEndToEnd, WhatIsNoClassIsRefused) {
  fs::create_directories(path("in"));
  EXPECT_TRUE(ended(judge("grade in --cases p"), 2, "in holds no submission"));
  EXPECT_TRUE(ended(judge("grade out --cases p"), 2, "neither a folder nor a zip"));
  EXPECT_TRUE(ended(judge("grade p --cases p"), 2, "holds the cases"));
}

using SlowGrade = GradeEndToEnd;

TEST_F(SlowGrade, ASharedHeaderChangesNoVerdict) {
  environment["XDG_CACHE_HOME"] = path("../cache");
  for (int i = 0; i < 6; ++i) {
    write(fmt::format("in/{}.cpp", i),
          "// Mine.\n#include <cstdio>\n#include <vector>\nint main() { int n; std::scanf(\"%d\", "
          "&n); "
          "std::printf(\"%d\", 2 * n); }");
  }
  write("in/forgetful.cpp", "#include <cstdio>\nstd::vector<int> v; int main() {}");
  EXPECT_TRUE(ended(judge("grade in --cases p --only sample"), 1, "6 AC, 1 CE"));
  EXPECT_THAT(files_of(path("../cache")), testing::Contains(testing::EndsWith("cstdio.gch")));
}

TEST_F(SlowGrade, IncludedSourcesAndGoPackagesArePartsOfOneProgram) {
  const std::string rest =
      "\nint two(void);\nint printf(const char*, ...);\nint main() { printf(\"%d\", two()); }";
  write("in/a/main.c", "#include \"lib/two.c\"" + rest);
  write("in/b/main.c", "#ifdef ONE_FILE\n#include \"lib/two.c\"\n#endif" + rest);
  for (const char* name : {"a", "b"}) {
    write(fmt::format("in/{}/lib/two.c", name), "int two(void) { return 2; }");
  }
  write("in/c/go.mod", "module work\ngo 1.18\n");
  write("in/c/cmd/main.go",
        "package main\nimport (\"fmt\"; \"work/two\")\nfunc main() { fmt.Println(two.Two) }");
  write("in/c/two/two.go", "package two\nconst Two = 2");
  for (const char* name : {"in/_d.go", "in/e_test.go"}) {
    write(name, "package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }");
  }
  EXPECT_TRUE(ended(judge("grade in --cases p --only sample"), 0, "5 AC"));
}

TEST_F(SlowGrade, GoLeavesOutWhatBuildConstraintsDo) {
  for (const std::string folder : {"in/module/", "in/plain/"}) {
    write(folder + "main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(two) }");
    write(folder + "two.go", "package main\nvar two = 2");
    write(folder + "debug.go", "//go:build debug\n\npackage main\nfunc init() { two = 3 }");
    write(folder + "two_windows.go", "package main\nfunc init() { two = 4 }");
  }
  write("in/module/go.mod", "module work\ngo 1.18\n");
  EXPECT_TRUE(ended(judge("grade in --cases p --only sample"), 0, "2 AC"));
  write("in/plain/gen.go", "//go:build ignore\n\npackage main\nfunc main() {}");
  EXPECT_TRUE(ended(judge("test in/plain --cases p --only sample"), 0));
}

TEST_F(SlowGrade, JavaWithAStrayAccentGetsItsMarkOrARowThatNamesTheCause) {
  const std::string code =
      "class Main { public static void main(String[] a) { System.out.println('@' - 0xE7); } }";
  write("in/a.java", replace_all(code, "@", "\xC3\xA9"));
  write("in/b.java", replace_all(code, "@", "\xE9"));
  write("in/c.java", "// Jos\xE9\n" + read("in/a.java"));
  const Outcome outcome = judge("grade in --cases p --only sample --csv r.csv");
  EXPECT_TRUE(ended(outcome, 1, "1 AC, 2 CE"));
  for (const char* name : {"b", "c"}) {
    EXPECT_THAT(read("r.csv"),
                HasSubstr(fmt::format("{}.java:1: error: unmappable character (0xE9)", name)));
  }
}

TEST_F(SlowGrade, FlagsAndFoldersReachOnlyTheCompilersThatKnowThem) {
  write("lib/two.h", "#define TWO ONE + ONE");
  write("lib/two.py", "TWO = 2");
  write("in/a.c", "#include <stdio.h>\n#include <two.h>\nint main() { printf(\"%d\", TWO); }");
  write("in/b.py", "from two import TWO\nprint(TWO)");
  write("in/c.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }");
  write("in/d.java", "public class Main { oops }");
  environment["XDG_CACHE_HOME"] = path("cache");
  const Outcome outcome = judge("grade in --cases p --only sample -I lib --flags=-DONE=1");
  for (const char* said : {"3 AC, 1 CE", "--flags does not apply to Go", "  d.java:1: error"}) {
    EXPECT_TRUE(ended(outcome, 1, said));
  }
  EXPECT_TRUE(ended(judge("test in/c.go --cases p --only sample -I lib"), 0));
}

}  // namespace
}  // namespace judge
