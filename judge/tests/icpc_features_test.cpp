#include <tuple>
#include "tests/package_playground.hpp"

namespace judge {
namespace {

class IcpcEndToEnd : public PackagePlayground {
 protected:
  IcpcEndToEnd() {
    describe("");
    write_doubling_case("secret/easy", 1);
    write_doubling_case("secret/hard", 9);
    write_solution("p/submissions/accepted/right.sh");
  }
  void describe(const std::string& more, const std::string& limits = "") const {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\nlimits: {time_limit: 0.2" + limits + "}\n" + more);
  }
};

TEST_F(IcpcEndToEnd, EachPassGetsTheValidatorsNextInput) {
  for (const char* type : {"multi-pass", "[interactive, multi-pass]"}) {
    fs::remove_all(path("p"));
    write_passes(type);
    EXPECT_TRUE(ended(judge("verify p"), 0, "2 as expected"));
    EXPECT_TRUE(ended(judge("test p/submissions/wrong_answer/small.sh"), 1, "pass 2: not 0"));
    write_script("p/output_validator/run", "echo 1; echo 1 > $3/nextpass.in; exit 42");
    EXPECT_TRUE(ended(judge("verify p"), 2, "asks for pass 3, but the problem allows 2"));
  }
}

TEST_F(IcpcEndToEnd, SubmissionsYamlAddsRulesAndChangesFolders) {
  write_solution("p/submissions/wrong_answer/small.sh", 5);
  write_script(
      "p/output_validator/run",
      "read n; [ $n = $(cat $2) ] && exit 42; echo too small > $3/judgemessage.txt; exit 43");
  const auto with = [&](const std::string& rules) {
    write("p/submissions/submissions.yaml", rules);
    return judge("verify p");
  };
  EXPECT_TRUE(ended(with("'*/{small,x}.sh':\n  message: small\n  secret/*asy: {permitted: [AC]}\n  "
                         "secret/hard: {required: [WA]}"),
                    0, "OK"));
  EXPECT_TRUE(
      ended(with("wrong_answer/*: {message: Small}"), 1, "no case has the message 'Small'"));
  EXPECT_TRUE(ended(with("wrong_answer: {secret/easy: {required: [WA]}}"), 1,
                    "no case of secret/easy gives WA"));
  EXPECT_TRUE(ended(with("wrong_answer/*: {permitted: [AC]}"), 1, "WA on secret/hard"));
  EXPECT_TRUE(
      ended(with("wrong_answer: {required: [AC]}\nnone: {}"), 0, "no submission matches none"));
  EXPECT_TRUE(
      ended(with("\naccepted: {permitted: [OK]}"), 2, "submissions.yaml:2: 'OK' is not one of"));
  write("p/submissions/accepted/two/a.py", "print(0)");
  write("p/submissions/accepted/two/b.py", "print(2 * int(input()))");
  EXPECT_TRUE(
      ended(with("accepted/two: {language: python3, entrypoint: b.py}"), 0, "3 as expected"));
}

TEST_F(IcpcEndToEnd, ATagInTheSourceSaysWhatToExpect) {
  write("p/submissions/mixed/a.sh", "# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\r\necho 2");
  EXPECT_TRUE(ended(judge("verify p"), 0, "OK  submissions: 2 as expected"));
  write("p/submissions/mixed/a.sh", "# @expected_results@: RUN_TIME_ERROR\necho 2");
  EXPECT_TRUE(ended(judge("verify p"), 1, "it gets WA, and should get RTE"));
  write("p/submissions/mixed/a.sh", "\n# @EXPECTED_RESULTS@: WRONG");
  EXPECT_TRUE(ended(judge("verify p"), 2, "a.sh:2: 'wrong' is no verdict"));
}

TEST_F(IcpcEndToEnd, ATooSlowSubmissionMustPassTheLimitByItsMargin) {
  write("p/submissions/time_limit_exceeded/slow.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%d\", &n);"
        "while (n > 1 && clock() < CLOCKS_PER_SEC / 2) {} printf(\"%d\", 2 * n); }");
  EXPECT_TRUE(ended(judge("verify p"), 0, "for time_limit_exceeded/slow.c, which was stopped"));
  describe("", ", time_multipliers: {time_limit_to_tle: 5}");
  EXPECT_TRUE(ended(judge("verify p"), 1, "and should take 0.2 s × 5 = 1.00 s"));
}

TEST_F(IcpcEndToEnd, IncludedFilesAndConstantsReachEveryProgram) {
  describe("constants: {factor: {value: 2, word: two}, most: 9}");
  write("p/include/default/factor.txt", "{{factor}}");
  write("p/include/c/main.c",
        "#include <stdio.h>\nint solve(int);\nint main(void) { int n; scanf(\"%d\", &n); "
        "printf(\"%d\", solve(n)); }");
  write("p/submissions/accepted/right.sh", "read n; echo $((n * $(cat factor.txt)))");
  write("p/submissions/accepted/part.c",
        "int solve(int n) { int a[1][1] = {{n}}; return {{factor.value}} * a[0][0]; }");
  write("p/data/secret/test_group.yaml", "input_validator_args: ['{{factor.word}}']");
  write("p/input_validators/v/v.sh",
        "read n; [ $1 = two ] && exit $((n <= $(cat most) ? 42 : 43))");
  write("p/input_validators/v/most", "{{most}}");
  EXPECT_TRUE(ended(judge("verify p"), 0, "OK  submissions: 2 as expected"));
  write("mine.c", "int solve(int n) { return n + n; }");
  EXPECT_EQ(result_of(run_of("mine.c")), "AC");
  describe("constants: {factor: {value: 3, word: two}, most: 8}");
  const Outcome changed = judge("verify p");
  EXPECT_TRUE(ended(changed, 2, "secret/hard is invalid"));
  EXPECT_TRUE(ended(changed, 2, "2 missed"));
}

TEST_F(IcpcEndToEnd, TheFilesThatTestTheValidatorsAreChecked) {
  write("p/input_validators/v.sh", "read n; exit $((n < ${1:-10} ? 42 : 43))");
  write("p/answer_validators/a.sh", "read n; exit $((n == 2 * $(cat $1) ? 42 : 43))");
  for (const auto& [name, output] :
       {std::pair{"valid_output/1", " 2"}, {"invalid_output/1", "3"}, {"sample/1", "2"}}) {
    write_doubling_case(name, 1);
    write(std::string("p/data/") + name + ".out", output);
  }
  write("p/data/invalid_input/1.in", "5");
  write("p/data/invalid_input/test_group.yaml", "input_validator_args: [5]");
  write_case("p/data/invalid_answer/1", "1", "3");
  EXPECT_TRUE(ended(judge("verify p"), 0, "5 tests of the validators and the checker"));
  for (const auto& [file, text, said] :
       {std::tuple{"valid_output/1.out", "3", "1.out must be accepted"},
        {"invalid_output/1.out", "2", "1.out must be rejected"},
        {"sample/1.out", "3", "sample/1: 1.out must be accepted"},
        {"invalid_input/1.yaml", "input_validator_args: [6]", "1.in: every validator accepts it"},
        {"invalid_answer/1.ans", "2", "every validator accepts its answer"},
        {"secret/easy.ans", "4", "secret/easy has an invalid answer"}}) {
    write(std::string("p/data/") + file, text);
    EXPECT_TRUE(ended(judge("verify p"), 2, said));
  }
}

TEST_F(IcpcEndToEnd, LanguagesCodeSizeAndNamesAreHeldToTheFormat) {
  write_doubling_case("secret/a copy", 1);
  write("p/submissions/accepted/-old.sh", "");
  EXPECT_TRUE(ended(judge("verify p"), 0, "ignored for its name"));
  describe("languages: [bash]", ", code: 1");
  write("a.py", "print(2 * int(input()))");
  EXPECT_TRUE(ended(judge("test a.py --cases p"), 1, "the problem allows only bash"));
  write("long.sh", std::string(2000, '#'));
  EXPECT_TRUE(ended(judge("test long.sh --cases p"), 1, "2.0 KiB of code"));
}

TEST_F(IcpcEndToEnd, AGrammarRunsWhereChecktestdataIsInstalled) {
  write("p/input_validators/format.ctd", "1\n");
  write_script("bin/checktestdata", "[ $# = 1 ] && cmp -s - $1");
  environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
  const Outcome outcome = judge("verify p");
  EXPECT_TRUE(ended(outcome, 2, "secret/hard is invalid: format.ctd rejects it"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("easy is invalid")));
}

TEST_F(IcpcEndToEnd, TestlibProgramsWorkAsTheyAre) {
  write_testlib("p");
  write_program("p/input_validators/v.c",
                "registerValidation(); return readInt(inf) < 10 ? 0 : 3;");
  write_program("p/output_validator/check.c",
                "registerTestlibCmd(v); return readInt(ouf) != readInt(ans);");
  write_program("p/generators/gen.c", "puts(v[1]);");
  write("p/generators/recipe.txt", "made gen 4");
  write_solution("p/submissions/wrong_answer/small.sh", 5);
  EXPECT_TRUE(ended(judge("verify p"), 0, "3 inputs valid"));
  describe("type: interactive");
  write_program("p/output_validator/talk.c",
                "registerInteraction(v); printf(\"%d\\n\", readInt(inf)); fflush(stdout); "
                "fprintf(tout, \"%d\\n\", readInt(ouf));");
  EXPECT_TRUE(ended(judge("verify p"), 0, "OK  submissions: 2 as expected"));
}

TEST_F(IcpcEndToEnd, AScriptThatAsksForPypyGetsIt) {
  write("a.py", "#!/usr/bin/env pypy3\nimport __pypy__\nprint(2 * int(input()))");
  EXPECT_EQ(result_of(run_of("a.py", "--cases p -t 5")), "AC");
}

class ContestRulesEndToEnd : public PackagePlayground {
 protected:
  ContestRulesEndToEnd() {
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n");
    write_doubling_case("secret/1", 3);
  }
};

TEST_F(ContestRulesEndToEnd, AnIncludedDriverStartsTheProgramWhateverThatIsCalled) {
  for (const std::string driver : {"main.py", "sub/main.py", "grader.py"}) {
    fs::remove_all(path("p/include"));
    write("p/include/python3/" + driver,
          "import glob, os, runpy\nhome = os.path.dirname(__file__).removesuffix('/sub')\n"
          "own = [f for f in glob.glob(home + '/*.py') if f != __file__]\n"
          "print(runpy.run_path(own[0])['twice'](int(input())))");
    for (const std::string name : {"a.py", "main.py", "zebra.py"}) {
      if (name == driver) continue;
      write(name, "def twice(n): return 2 * n");
      EXPECT_EQ(result_of(run_of(name)), "AC") << driver << ' ' << name;
    }
    write("a.py", "print(6)");
    EXPECT_EQ(result_of(run_of("a.py")), "RTE") << driver;
  }
}

TEST_F(ContestRulesEndToEnd, APackageMayForbidWritingFiles) {
  write("needs.sh", "echo 6 > file && cat file");
  write("tries.sh", "(echo log > file) 2>&-; echo 6");
  EXPECT_EQ(result_of(run_of("needs.sh")), "AC");
  write("p/problem.yaml", read("p/problem.yaml") + "allow_file_writing: false\n");
  for (const char* options : {"--cases p", "--cases p --sandbox"}) {
    EXPECT_EQ(result_of(run_of("needs.sh", options)), "RTE");
    EXPECT_EQ(result_of(run_of("tries.sh", options)), "AC");
  }
}

TEST_F(ContestRulesEndToEnd, TheKitsSolutionIsVerifiedAndExported) {
  write_solution("p/submissions/accepted/p.sh");
  write("p/statement/problem.en.md", "Double it.");
  fs::create_directory(path("cases"));
  fs::rename(path("p"), path("cases/p"));
  write_solution("solutions/p.sh", 2);
  EXPECT_TRUE(ended(judge("verify p"), 1, "solutions/p.sh  WA on secret/1"));
  EXPECT_TRUE(ended(judge("export p --to domjudge"), 1, "not exported"));
  write_solution("solutions/p.sh", 4);
  ASSERT_TRUE(ended(judge("export p --to domjudge"), 0));
  EXPECT_TRUE(ended(judge("verify p.zip"), 0, "2 as expected"));
}

}  // namespace
}  // namespace judge
