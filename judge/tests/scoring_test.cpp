#include "tests/package_playground.hpp"

namespace judge {
namespace {

using ScoringEndToEnd = PackagePlayground;

TEST_F(ScoringEndToEnd, SubtasksAddUpAndMayNeedEachOther) {
  write_subtasks();
  EXPECT_EQ(result_of(run_of("p/submissions/accepted/right.sh")), "AC 100.0");
  EXPECT_EQ(result_of(run_of("p/submissions/partially_accepted/small.sh")), "WA 40.0");
  const nlohmann::json odd = run_of("p/submissions/partially_accepted/odd.sh");
  EXPECT_EQ(result_of(odd), "WA 30.0");
  EXPECT_EQ(odd["max_score"], 100);
  EXPECT_THAT(odd["groups"].dump(), HasSubstr("it needs secret/g1"));
  EXPECT_EQ(odd["cases"][4]["score"], 10);
  const Outcome shown = judge("test p/submissions/partially_accepted/small.sh --html r.html");
  EXPECT_TRUE(ended(shown, 1, "secret/g3    10 of 30  1 of 3 passed\nWA  score 40 of 100"));
  EXPECT_THAT(read("r.html"), HasSubstr("<td>secret/g3<td>10 of 30"));
  EXPECT_TRUE(ended(judge("verify p --html r.html"), 0, "AC 30     WA  WA 10   WA 40"));
  EXPECT_THAT(read("r.html"), HasSubstr("slowest time against the limit"));
}

TEST_F(ScoringEndToEnd, PartOfTheCasesGivesNoScore) {
  write_subtasks();
  const nlohmann::json run =
      run_of("p/submissions/partially_accepted/odd.sh", "--only secret/g1/1 --only secret/g2");
  EXPECT_EQ(result_of(run), "AC null");
  for (const nlohmann::json& group : run["groups"]) EXPECT_TRUE(group["score"].is_null()) << group;
}

TEST_F(ScoringEndToEnd, AValidatorMayGiveScoresWithinTheRules) {
  write_subtasks();
  const auto with = [&](const std::string& group, const std::string& body) {
    write_script("p/output_validator/run", "cd $3; " + body);
    return result_of(
        run_of("p/submissions/accepted/right.sh", "--only secret/" + group + "/1")["cases"][0]);
  };
  EXPECT_EQ(with("g3", "echo 0.5 > score_multiplier.txt; exit 42"), "AC 5.0");
  EXPECT_EQ(with("g3", "echo 7 > score.txt; exit 42"), "AC 7.0");
  for (const char* fault : {"echo 11 > score.txt; exit 42", "echo x > score.txt; exit 42",
                            "echo 2 > score_multiplier.txt; exit 42", "echo 1 > score.txt; exit 43",
                            "echo 1 | tee score.txt > score_multiplier.txt; exit 42"}) {
    EXPECT_EQ(with("g3", fault), "JE") << fault;
  }
  EXPECT_EQ(with("g1", "echo 7 > score.txt; exit 42"), "JE");
}

TEST_F(ScoringEndToEnd, TheLegacyGraderFollowsItsFlags) {
  write("p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}");
  for (const auto& [name, number] :
       {std::pair{"sample/1", 1}, {"secret/1", 2}, {"secret/2", 9}, {"secret/3", 3}}) {
    write_doubling_case(name, number);
  }
  write_solution("small.sh", 5);
  const auto with = [&](const std::string& root, const std::string& secret) {
    write("p/data/testdata.yaml", "accept_score: 6\n" + root);
    write("p/data/secret/testdata.yaml", secret);
    return result_of(run_of("small.sh"));
  };
  const std::string ignoring = "grader_flags: ignore_sample";
  EXPECT_EQ(with("", ""), "WA 12.0");
  EXPECT_EQ(with("on_reject: continue", "reject_score: 1"), "WA 19.0");
  EXPECT_EQ(with(ignoring, "on_reject: continue\ngrader_flags: avg accept_if_any_accepted"),
            "WA 4.0");
  EXPECT_EQ(with(ignoring + "\nrange: 0 6", "grader_flags: max always_accept"), "AC 6.0");
  EXPECT_EQ(with("range: 0 5", ""), "JE null");
  write("p/graders/g.sh", "echo AC $(($(grep -c AC) * $1))");
  EXPECT_EQ(with(ignoring, "on_reject: continue\ngrading: custom\ngrader_flags: 21"), "WA 42.0");
  write("p/graders/g.sh", "echo fine");
  EXPECT_EQ(with("", "grading: custom"), "JE null");
}

TEST_F(ScoringEndToEnd, AMistakeInAGroupNamesItsLine) {
  write_subtasks();
  for (const char* line : {"max_score: lots", "score_aggregation: most", "require_pass: secret/g3",
                           "grader_flags: summ", "on_reject: stop", "range: 0"}) {
    write("p/data/secret/g1/test_group.yaml",
          std::string(contains(line, "max_") ? "#\n" : "max_score: 30\n") + line);
    EXPECT_TRUE(ended(judge("verify p"), 2, "g1/test_group.yaml:2: "));
  }
}

TEST_F(ScoringEndToEnd, ARecipePutsCasesIntoGroupsUnderTheirArguments) {
  write_subtasks();
  write("p/data/secret/g1/test_group.yaml", "max_score: 30\ninput_validator_args: [5]");
  write("p/input_validators/v.sh", "read n; exit $((n < ${1:-99} ? 42 : 43))");
  write("p/generators/gen.sh", "echo $1");
  write("p/generators/recipe.txt", "g2/big gen 7\nloose gen 8\ng1/big gen 7");
  EXPECT_TRUE(ended(judge("gen p -j 1"), 2, "recipe.txt:3: secret/g1/big is invalid"));
  write("p/generators/recipe.txt", "g2/big gen 7\nloose gen 8\ng1/made gen 4");
  const Outcome outcome = judge("test p/submissions/partially_accepted/small.sh --json -");
  EXPECT_THAT(outcome.verdicts(), testing::IsSupersetOf({"secret/g1/made AC", "secret/g2/big WA",
                                                         "secret/generated/loose WA"}));
  EXPECT_EQ(outcome.verdicts().size(), 10);
  EXPECT_EQ(result_of(run_of("p/submissions/accepted/right.sh")), "AC 100.0");
}

TEST_F(ScoringEndToEnd, PartsThatScoreNothingAreNamed) {
  write_subtasks();
  write("p/data/secret/g4/test_group.yaml", "max_score: 15");
  write("p/graders/own.sh", "echo AC 1");
  const Outcome outcome = judge("verify p");
  for (const char* said :
       {"a group without cases is not judged: secret/g4", "graders/ is not used", "PARTIAL"}) {
    EXPECT_TRUE(ended(outcome, 0, said));
  }
}

TEST_F(ScoringEndToEnd, APartialSubmissionMustFallShortOfWhatCanBeHad) {
  write_subtasks();
  write_solution("p/submissions/partially_accepted/full.sh");
  EXPECT_TRUE(ended(judge("verify p"), 1, "full.sh  it gets the full score"));
  write("p/data/secret/g1/test_group.yaml", "max_score: 20");
  EXPECT_TRUE(ended(judge("verify p"), 2, "full.sh  it passes every case in full"));
  write("p/data/secret/g1/test_group.yaml", "max_score: {{most}}");
  EXPECT_TRUE(ended(judge("verify p"), 2, "test_group.yaml:1: there is no constant most"));
}

TEST_F(ScoringEndToEnd, AddPutsACaseIntoASubtaskUnderItsValidator) {
  write_subtasks();
  write("p/data/secret/g1/test_group.yaml", "max_score: 30\ninput_validator_args: ['5']");
  write("p/input_validators/most.sh", "read n; exit $((n <= ${1:-99} ? 42 : 43))");
  EXPECT_TRUE(ended(judge("add p --name g1/x", "4"), 0, "p/data/secret/g1/x.in"));
  EXPECT_EQ(read("p/data/secret/g1/x.ans"), "8\n");
  EXPECT_TRUE(ended(judge("add p --name g1/y", "6"), 2, "the input is invalid"));
  EXPECT_TRUE(ended(judge("add p --name secret/g2/y", "6"), 0, "p/data/secret/g2/y.in"));
  EXPECT_TRUE(ended(judge("add p --name sample/y", "6"), 0, "p/data/sample/y.in"));
  EXPECT_TRUE(ended(judge("add p --name ../y", "6"), 2, "has no group .."));
  EXPECT_TRUE(ended(judge("add p --name g9/y", "6"), 2, "has no group g9"));
  EXPECT_TRUE(ended(judge("add p", "6"), 2, "one of g1, g2, g3"));
  EXPECT_TRUE(ended(judge("add p --name saved/y", "6"), 2, "one of g1, g2, g3"));
}

TEST_F(ScoringEndToEnd, AFoundCaseWaitsForItsSubtask) {
  write_subtasks();
  write("p/generators/gen.sh", "echo 77");
  write_solution("wrong.sh", 50);
  EXPECT_TRUE(ended(judge("stress wrong.sh --cases p --shrink-seconds 0"), 1,
                    "--name GROUP/counterexample-1\n"));
  EXPECT_EQ(result_of(run_of("wrong.sh")), "AC 100.0");
  ASSERT_TRUE(ended(judge("add p .judge/found/counterexample-1.in --name g2/found"), 0));
  EXPECT_EQ(result_of(run_of("wrong.sh")), "WA 60.0");
}

TEST_F(ScoringEndToEnd, AWrongSubmissionMustLosePoints) {
  write_subtasks();
  write_doubling_case("secret/saved/1", 7);
  for (const std::string number : {"1", "7"}) {
    write("p/submissions/wrong_answer/a.sh", "read n; echo $((n == " + number + " ? 0 : 2 * n))");
    EXPECT_TRUE(ended(judge("verify p"), 1, "a.sh  it fails only on cases that are worth nothing"));
  }
  fs::remove_all(path("p"));
  write("p/problem.yaml", "limits: {time_limit: 1}");
  write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
  write_doubling_case("sample/1", 9);
  write_doubling_case("secret/1", 2);
  write_solution("p/submissions/accepted/a.sh");
  write_solution("p/submissions/wrong_answer/a.sh", 5);
  EXPECT_TRUE(ended(judge("verify p"), 1, "accept it as a whole"));
}

TEST_F(ScoringEndToEnd, TheFullScoreMustBeWithinReach) {
  write_subtasks();
  for (const std::string worth : {"20", "40"}) {
    write("p/data/secret/g1/test_group.yaml", "max_score: " + worth);
    EXPECT_TRUE(ended(judge("verify p"), 2, "FAIL  the groups in secret are worth"));
  }
  fs::remove_all(path("p"));
  write("p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}");
  write("p/data/testdata.yaml", "range: 0 100\naccept_score: 90");
  write_doubling_case("secret/1", 2);
  write_solution("p/submissions/accepted/a.sh");
  EXPECT_TRUE(ended(judge("verify p"), 1, "the cases are worth only 90 of 100"));
}

TEST_F(ScoringEndToEnd, ATagHoldsASubmissionToEachSubtask) {
  write_subtasks();
  const std::string file = "p/submissions/partially_accepted/small.sh";
  const auto with = [&, source = read(file)](const std::string& tag) {
    write(file, "# " + tag + '\n' + source);
    return judge("verify p");
  };
  EXPECT_TRUE(ended(with("@EXPECTED_GRADES@ AC WA WA"), 0, "OK"));
  EXPECT_TRUE(ended(with("@EXPECTED_GRADES@ WA AC WA"), 1, "AC on secret/g1, and should get WA"));
  EXPECT_TRUE(ended(with("@EXPECTED_GRADES@ AC TLE WA"), 1, "WA on secret/g2, and should get TLE"));
  EXPECT_TRUE(ended(with("@EXPECTED_GRADES@ AC WA"), 2, "small.sh:1: the tag has 2 verdicts"));
  EXPECT_TRUE(ended(with("@EXPECTED_GRADE@ AC WA WA"), 0, "PARTIAL"));
}

TEST_F(ScoringEndToEnd, AnUnboundedScoreIsANumberFromZeroUp) {
  write("p/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}");
  write("p/data/secret/test_group.yaml", "max_score: unbounded");
  write_script("p/output_validator/run", "cat > $3/score.txt; exit 42");
  write_doubling_case("secret/1", 2);
  for (const auto& [score, result] :
       {std::pair{"5", "AC 5.0"}, {"-5", "JE null"}, {"1e999", "JE null"}}) {
    write("a.sh", std::string("echo ") + score);
    EXPECT_EQ(result_of(run_of("a.sh")), result);
  }
}

}  // namespace
}  // namespace judge
