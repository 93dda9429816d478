#include <map>

#include "tests/package_playground.hpp"

namespace judge {
namespace {

class SlowExport : public PackagePlayground {
 protected:
  // Each submission's verdict and score, by the name of its file.
  std::map<std::string, std::string> results_of(const std::string& package) const {
    const Outcome outcome = judge("verify --json - " + package);
    EXPECT_TRUE(ended(outcome, 0));
    std::map<std::string, std::string> results;
    const nlohmann::json report = outcome.json();
    for (const nlohmann::json& run : report["runs"]) {
      results[fs::path(run["solution"].get<std::string>()).filename()] = result_of(run);
    }
    return results;
  }

  void expect_same_results() const {
    const auto results = results_of("p");
    EXPECT_GE(results.size(), 2);
    for (const std::string target : {"domjudge", "kattis"}) {
      ASSERT_TRUE(ended(judge(join({"export p --to", target, "--output", target + ".zip"}, " ")), 0,
                        "wrote"));
      EXPECT_EQ(results_of(target + ".zip"), results) << target;
    }
  }

  std::string exported(const std::string& target, const std::string& file) const {
    EXPECT_TRUE(ended(run(join({"python3 -m zipfile -e", target + ".zip", target}, " ")), 0));
    return read(target + '/' + file);
  }
};

TEST_F(SlowExport, APassFailPackageKeepsItsFlagsAndGetsAStatement) {
  write("p/problem.yaml",
        "problem_format_version: 2025-09\nname: A & B\ncredits: {authors: [Jury]}\nconstants: "
        "{most: 9}\nlimits: {time_limit: 1.5}");
  write("p/statement/problem.en.md",
        "Double $n_1 \\le 10^{{{most}}}$, *now* <b>.\n\n## Input\n\n`$x$`\n");
  for (const std::string group : {"sample", "secret"}) {
    write("p/data/" + group + "/test_group.yaml", "output_validator_args: [float_tolerance, 0.2]");
  }
  write_doubling_case("sample/1", 1);
  write("p/generators/gen.sh", "echo $1");
  write("p/generators/recipe.txt", "made gen 7");
  write("p/submissions/accepted/near.sh", "read n; echo $((2 * n + n / 7))");
  write_solution("p/submissions/accepted/reference.sh");
  write_solution("p/submissions/rejected/small.sh", 5);
  expect_same_results();
  EXPECT_EQ(exported("domjudge", ".timelimit"), "1.5\n");
  EXPECT_EQ(exported("kattis", "p/data/secret/generated/made.ans"), "14\n");
  EXPECT_THAT(read("kattis/p/problem.yaml"), HasSubstr(R"(author: "Jury")"));
  EXPECT_THAT(read("domjudge/problem_statement/problem.html"),
              HasSubstr(R"(Double <span class="math">n_1 \le 10^{9}</span>, <em>now</em>)"));
  const std::string latex = read("kattis/p/problem_statement/problem.en.tex");
  for (const char* part : {"\\problemname{A \\& B}", "$n_1 \\le 10^{9}$, \\emph{now}",
                           "\\section*{Input}", R"(\texttt{\$x\$})"}) {
    EXPECT_THAT(latex, HasSubstr(part));
  }
}

TEST_F(SlowExport, SubtasksKeepTheirScores) {
  write_subtasks();
  expect_same_results();

  write("p/output_validator/check.py",
        "import sys\nn, want = int(input()), int(open(sys.argv[2]).read())\n"
        "if n == want == 40: open(sys.argv[3] + 'score_multiplier.txt', "
        "'w').write('0.5')\nsys.exit(42 + (n != want))");
  expect_same_results();
}

TEST_F(SlowExport, AGroupThatAddsUpItsCasesKeepsItsDependency) {
  write_subtasks();
  write("p/data/secret/g3/test_group.yaml",
        "max_score: 30\nscore_aggregation: sum\nrequire_pass: secret/g1");
  write("p/output_validator/check.sh",
        "read got; [ $got = $(cat $2) ] || exit 43\n[ $got = 40 ] && echo 1 > "
        "$3/score_multiplier.txt; exit 42");
  expect_same_results();
}

TEST_F(SlowExport, AResultThatWouldChangeStopsTheExport) {
  write_subtasks();
  write("p/submissions/submissions.yaml", "odd_ones: {sample: {required: [WA]}}");
  write("p/submissions/odd_ones/sample.sh", "read n; echo $((n == 1 ? 0 : 2 * n))");
  EXPECT_TRUE(
      ended(judge("export p --to kattis"), 2, "sample.sh gets AC 100 in the zip, and WA 100 here"));
  EXPECT_FALSE(exists("p.zip"));
}

TEST_F(SlowExport, LegacyScoresAreKept) {
  write_subtasks();
  write("p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}");
  write("p/data/testdata.yaml", "grader_flags: ignore_sample\nrange: 0 100\non_reject: continue");
  write("p/data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: accept_if_any_accepted");
  write("p/data/secret/g1/test_group.yaml", "grader_flags: min\naccept_score: 30");
  write("p/data/secret/g2/test_group.yaml", "grader_flags: min\naccept_score: 40");
  write("p/data/secret/g3/test_group.yaml", "accept_score: 10");
  expect_same_results();
}

TEST_F(SlowExport, PassesAreKept) {
  for (const char* type : {"multi-pass", "[interactive, multi-pass]"}) {
    write_passes(type);
    expect_same_results();
  }
}

TEST_F(SlowExport, PolygonsTestlibProgramsAreWrapped) {
  write_polygon();
  write("p/solutions/small.sh", "read n; echo $((n < 15 ? 2 * n + n / 10 : 0))");
  expect_same_results();
  write_polygon("", "<interactor><source path='files/talk.c'/></interactor>");
  write_program("p/files/talk.c",
                "registerInteraction(v); printf(\"%d\\n\", readInt(inf)); fflush(stdout); "
                "fprintf(tout, \"%d\\n\", readInt(ouf));");
  expect_same_results();
}

TEST_F(SlowExport, PolygonsPercentagesAreKept) {
  write_polygon("treat-points-from-checker-as-percent='true'");
  write("p/solutions/small.sh", "read n; echo $((n < 15 ? 2 * n + n / 10 : 0))");
  ASSERT_EQ(results_of("p").at("small.sh"), "WA 41.25");
  expect_same_results();
}

TEST_F(SlowExport, LibraryCheckersHeadersAndGradersAreTakenAlong) {
  write_library_checker();
  expect_same_results();
}

TEST_F(SlowExport, AZipThatWouldLackAModuleIsNotWritten) {
  write_subtasks();
  write("p/common/rule.py", "def twice(n): return 2 * n");
  const std::string start =
      "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../common')\n"
      "sys.path.append(os.path.dirname(__file__) + '/../../common')\nfrom rule import twice\n";
  for (const auto& [program, rest] :
       {std::pair{"p/output_validator/check.py",
                  "sys.exit(42 + (int(input()) != twice(int(open(sys.argv[1]).read()))))"},
        {"p/input_validators/valid.py", "sys.exit(twice(21))"},
        {"p/submissions/accepted/shared.py", "print(twice(int(input())))"}}) {
    write(program, start + rest);
    EXPECT_TRUE(ended(judge("export p --to kattis"), 2, "would lack p/common/rule.py")) << program;
    EXPECT_FALSE(exists("p.zip"));
    fs::remove(path(program));
  }
}

TEST_F(SlowExport, ItVerifiesFirstAndReplacesOnlyItsOwnZips) {
  write_subtasks();
  write("p.zip", "mine");
  EXPECT_TRUE(ended(judge("export p --to kattis"), 2, "is no earlier export"));
  fs::remove(path("p.zip"));
  write("p/submissions/accepted/wrong.sh", "");
  EXPECT_TRUE(ended(judge("export p --to kattis"), 1, "not exported"));
  EXPECT_FALSE(exists("p.zip"));
  fs::remove(path("p/submissions/accepted/wrong.sh"));
  for (const std::string target : {"kattis", "domjudge"}) {
    EXPECT_TRUE(ended(judge("export p --to " + target), 0, "wrote"));
  }
}

}  // namespace
}  // namespace judge
