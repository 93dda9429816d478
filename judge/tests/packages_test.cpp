#include <csignal>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// A kit with one problem, which doubles a number below 100.
class PackageEndToEnd : public Playground {
 protected:
  PackageEndToEnd() {
    write("../config/rubble-kit/settings.yaml",
          "languages: {shell: {extensions: [.sh], run: 'sh {source}'}}");
    write("solutions/twice.sh", doubling);
    write("cases/twice/problem.yaml",
          "problem_format_version: 2025-09\nlimits: {time_limit: 0.2}\n");
    write("cases/twice/generators/gen.sh", "echo $1 >> " + path("log").string() + "; echo $1");
    write(recipe, "# name, generator, arguments\none gen 1\ntwo gen 2  # the second\n");
    write("cases/twice/input_validators/check.sh",
          "read n; [ $n -lt 100 ] && exit 42; echo too large >&2; exit 43");
    submit("accepted/reference.sh", doubling);
  }

  void submit(const std::string& name, const std::string& body) {
    write("cases/twice/submissions/" + name, body);
  }

  const std::string doubling = "read n; echo $((2 * n))";
  const std::string spinning = "timeout 20 sh -c 'while :; do :; done'";
  const std::string recipe = "cases/twice/generators/recipe.txt";
  const std::string generated = "cases/twice/data/secret/generated/";
};

TEST_F(PackageEndToEnd, TestGeneratesWhatIsMissingFromAnyFolderOfTheKit) {
  EXPECT_THAT(run("env -C cases/twice/generators " + judge_program() + " test --json -").verdicts(),
              ElementsAre("secret/generated/one AC", "secret/generated/two AC"));
  EXPECT_EQ(read(generated + "two.ans"), "4\n");
  for (const char* target : {"twice", "solutions/twice.sh", "cases/twice/", "--cases twice"}) {
    EXPECT_TRUE(ended(judge(std::string("test ") + target), 0, "2 of 2"));
  }
}

TEST_F(PackageEndToEnd, GenDoesOnlyWhatIsStale) {
  EXPECT_TRUE(ended(judge("gen"), 0, "2 generated, 0 up to date"));
  write(recipe, "\xEF\xBB\xBF  one gen 1 \r\n\r\ntwo\tgen 2\r\nthree gen 3");
  EXPECT_TRUE(ended(judge("gen"), 0, "1 generated, 2 up to date"));
  EXPECT_EQ(split_lines(read("log")).size(), 3);

  write(generated + "one.ans", "damaged\n");
  write(generated + "mine.txt", "kept");
  write(recipe, "# from an old Mac\rone gen 1\rtwo gen 2\r");
  EXPECT_TRUE(ended(judge("gen twice"), 0, "1 generated, 1 up to date, 1 removed"));
  EXPECT_EQ(read(generated + "one.ans"), "2\n");
  EXPECT_FALSE(exists(generated + "three.in"));
  EXPECT_THAT(read("cases/twice/generators/checksums.txt"), HasSubstr("three"));
  EXPECT_TRUE(exists(generated + "mine.txt"));
}

TEST_F(PackageEndToEnd, DriftIsAnErrorThatNamesTheCase) {
  ASSERT_TRUE(ended(judge("gen"), 0));
  write("cases/twice/generators/gen.sh", "echo $(($1 * $1))");
  EXPECT_TRUE(ended(judge("test"), 2, "secret/generated/two: its input differs from the checksum"));
  EXPECT_EQ(read(generated + "two.in"), "2\n");
  EXPECT_TRUE(ended(judge("gen --update-checksums"), 0));
  submit("accepted/reference.sh", "echo 2");
  EXPECT_TRUE(ended(judge("gen"), 2, "secret/generated/two: its answer differs"));
}

TEST_F(PackageEndToEnd, AFailureLeavesNoHalfCase) {
  write(recipe, "big gen 100\n");
  EXPECT_TRUE(ended(judge("gen"), 2,
                    "recipe.txt:1: secret/generated/big is invalid: check.sh rejects it: exit "
                    "status 43: too large"));
  write(recipe, "one gen 1\n");
  submit("accepted/reference.sh", "echo 2; exit 1");
  EXPECT_TRUE(ended(judge("gen"), 2, "the reference"));
  write("cases/twice/generators/gen.sh", "echo 1; exit 1");
  EXPECT_TRUE(ended(judge("gen"), 2, "the generator"));
  EXPECT_THAT(list_folder(path(generated)), IsEmpty());
}

TEST_F(PackageEndToEnd, AnInterruptionLeavesNoHalfCase) {
  submit("accepted/reference.sh", "read n; echo $((2 * n)); [ $n = 1 ] || { touch " +
                                      path("waiting").string() + "; sleep 50; }");
  Child generating = start_judge("gen -j 1");
  ASSERT_TRUE(eventually([&] { return exists("waiting"); }));
  EXPECT_EQ(generating.end_with(SIGINT).status, 130);
  EXPECT_THAT(list_folder(path(generated)),
              ElementsAre(path(generated + "one.ans"), path(generated + "one.in")));
}

TEST_F(PackageEndToEnd, RecipeMistakesNameTheirLine) {
  for (const char* line : {"../up gen 1", "lonely", "a nothing 1", "one gen 2", "a gen 'open"}) {
    write(recipe, std::string("one gen 1\n") + line);
    EXPECT_TRUE(ended(judge("gen"), 2, "recipe.txt:2: "));
  }
}

TEST_F(PackageEndToEnd, GenAnswersASavedInputAndKeepsGivenAnswers) {
  write("cases/twice/data/secret/saved/new.in", "7\r\n");
  write_case("cases/twice/data/sample/1", "1\n", "mine\n");
  EXPECT_TRUE(ended(judge("verify"), 2, "secret/saved/new"));
  EXPECT_TRUE(ended(judge("gen"), 0, "1 answered"));
  EXPECT_EQ(read("cases/twice/data/secret/saved/new.ans"), "14\n");
  EXPECT_EQ(read("cases/twice/data/sample/1.ans"), "mine\n");
}

TEST_F(PackageEndToEnd, VerifyHoldsEachSubmissionToItsFolder) {
  submit("wrong_answer/a.sh", "echo 2");
  submit("run_time_error/a.sh", "exit 1");
  submit("time_limit_exceeded/a.sh", spinning);
  submit("rejected/a.sh", "echo 0");
  EXPECT_TRUE(ended(judge("verify"), 0, "5 as expected"));
  fs::remove_all(path("cases/twice/submissions/time_limit_exceeded"));
  submit("wrong_answer/a.sh", doubling);
  EXPECT_TRUE(ended(judge("verify"), 1, "wrong_answer/a.sh  no case gives WA"));
  submit("wrong_answer/a.sh", "exit 1");
  EXPECT_TRUE(ended(judge("verify"), 1, "wrong_answer/a.sh  RTE on secret/generated/one"));
  submit("wrong_answer/a.c", "broken");
  EXPECT_TRUE(ended(judge("verify"), 1, "wrong_answer/a.c  does not compile"));
}

TEST_F(PackageEndToEnd, TheLegacyFoldersAreLooser) {
  submit("run_time_error/a.sh", "read n; [ $n = 1 ]");
  EXPECT_TRUE(ended(judge("verify"), 1, "WA on secret/generated/one"));
  write("cases/twice/problem.yaml", "name: Twice\n");
  EXPECT_TRUE(ended(judge("verify"), 0));
}

TEST_F(PackageEndToEnd, VerifyChecksInputsBothWays) {
  write("cases/twice/data/invalid_input/large.in", "500\n");
  EXPECT_TRUE(ended(judge("verify cases/twice"), 0, "2 inputs valid"));
  write("cases/twice/data/invalid_input/small.in", "5\n");
  write_case("cases/twice/data/sample/1", "100\n", "200\n");
  EXPECT_TRUE(ended(judge("verify"), 2, "sample/1 is invalid"));
  EXPECT_TRUE(ended(judge("verify"), 2, "invalid_input/small.in: every validator accepts it"));
}

TEST_F(PackageEndToEnd, WhatCannotBeRunIsSkippedVisibly) {
  write("../config/rubble-kit/settings.yaml",
        "languages: {shell: {extensions: [.sh], run: 'sh {source}'}, go: {compile: no-such-go}}");
  submit("accepted/a.go", "");
  submit("accepted/a.hs", "");
  submit("acepted/a.sh", "");
  write("cases/twice/input_validators/format.viva", "");
  const Outcome outcome = judge("verify");
  for (const char* said :
       {"needs no-such-go, which is not installed", "a.hs is in no known language",
        "says what it should get: acepted/a.sh", "format.viva", "PARTIAL", "2 skipped"}) {
    EXPECT_TRUE(ended(outcome, 0, said));
  }
}

TEST_F(PackageEndToEnd, ATimeLimitIsInferredWhereNoneIsGiven) {
  write("cases/twice/problem.yaml", "limits: {time_multiplier: 100}\n");
  submit("accepted/slow.c",
         "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%d\", &n);"
         "while (clock() < CLOCKS_PER_SEC / 20) {} printf(\"%d\", 2 * n); }");
  const auto limit_ms = [&] {
    return judge("test twice --json -").json()["runs"][0]["time_limit_ms"].get<double>();
  };
  EXPECT_GE(limit_ms(), 6000);
  write("cases/twice/problem.yaml",
        "problem_format_version: 2025-09\nlimits: {time_resolution: 30}\n");
  EXPECT_EQ(limit_ms(), 30000);
}

TEST_F(PackageEndToEnd, ValidatorsOfSeveralFilesGetTheirGroupsArguments) {
  const std::string folder = "cases/twice/output_validator/";
  write(folder + "main.c",
        "#include \"rule.h\"\nint main(int n, char** v) { return n == 5 ? rule(v[4]) : 43; }");
  write(folder + "rule.h", "int rule(const char* word);");
  write(folder + "rule.c", "int rule(const char* word) { return word[0] == 'y' ? 42 : 43; }");
  write("cases/twice/data/secret/test_group.yaml", "output_validator_args: [yes]");
  write_case("cases/twice/data/sample/1", "1\n", "2\n");
  EXPECT_THAT(judge("test --json -").verdicts(),
              ElementsAre("sample/1 WA", "secret/generated/one AC", "secret/generated/two AC"));
}

TEST_F(PackageEndToEnd, AnInteractorMayBeBuiltByAScript) {
  write("cases/twice/problem.yaml",
        "problem_format_version: 2023-07-draft\ntype: interactive\nlimits: {time_limit: 1}");
  EXPECT_TRUE(ended(judge("test"), 2, "has no interactor"));
  write("cases/twice/output_validator/talk",
        "#!/bin/sh\ncat $1; read reply; exit $((reply == 2 ? 42 : 43))\n");
  write("cases/twice/output_validator/build", "#!/bin/sh\ncp talk run; chmod +x run\n");
  EXPECT_THAT(judge("test --json -").verdicts(),
              ElementsAre("secret/generated/one AC", "secret/generated/two WA"));
}

TEST_F(PackageEndToEnd, ACaseMayBringArgumentsAndFiles) {
  write_case("cases/twice/data/sample/1", "", "hello\n");
  write("cases/twice/data/sample/1.yaml", "args: [greeting.txt]");
  write("cases/twice/data/sample/1.files/greeting.txt", "hello\n");
  write("solutions/twice.sh", "cat $1");
  EXPECT_TRUE(ended(judge("test --only sample"), 0, "1 of 1"));
}

}  // namespace
}  // namespace judge
