#include <fmt/format.h>

#include "tests/package_playground.hpp"

namespace judge {
namespace {

class ReportEndToEnd : public PackagePlayground {
 protected:
  ReportEndToEnd() {
    write_subtasks();
    write_solution("a.sh", 15);
  }

  void judge_shard(int index, int count, const std::string& more = "") const {
    judge(
        fmt::format("test a.sh --cases p --shard {0}/{1} --json {0}.json {2}", index, count, more));
  }

  static nlohmann::json without_measurements(nlohmann::json report) {
    for (nlohmann::json& run : report["runs"]) {
      for (nlohmann::json& test : run["cases"]) {
        for (const char* key : {"cpu_ms", "wall_ms", "memory_kib"}) test.erase(key);
      }
    }
    return report;
  }

  // GNU parallel runs the shards, as in the manual.
  void expect_as_one_run(const std::string& arguments, int count, const std::string& merging = "") {
    environment["HOME"] = path("../home");
    Words numbers;
    for (int index = 1; index <= count; ++index) numbers.push_back(std::to_string(index));
    run(fmt::format("parallel {} test {} --shard {{}}/{} --json {{}}.json ::: {}", judge_program(),
                    arguments, count, join(numbers, " ")));
    const Outcome merged = judge("report " + join(numbers, ".json ") + ".json --json - " + merging);
    const Outcome plain = judge("test " + arguments + " --json -");
    EXPECT_EQ(without_measurements(merged.json()), without_measurements(plain.json())) << arguments;
    EXPECT_EQ(merged.status, plain.status);
  }
};

TEST_F(ReportEndToEnd, ShardsUnderGnuParallelGiveWhatOneRunDoes) {
  write("broken.sh", "if");
  expect_as_one_run("a.sh p/submissions/partially_accepted/odd.sh broken.sh --cases p", 3);
  expect_as_one_run("p/submissions/accepted/right.sh --cases p", 9);
  expect_as_one_run("a.sh --cases p --only secret/g3", 2);
  expect_as_one_run("a.sh --cases p/data/secret/g3", 2);
}

TEST_F(ReportEndToEnd, ALegacyRuleOrAGraderSeesAllCases) {
  fs::remove_all(path("p"));
  write("p/problem.yaml", "type: scoring\nlimits: {time_limit: 1}");
  for (const int number : {1, 20, 3, 4}) {
    write_doubling_case(fmt::format("secret/{}", number), number);
  }
  for (const char* rule :
       {"accept_score: 6", "on_reject: continue\ngrader_flags: avg accept_if_any_accepted"}) {
    write("p/data/testdata.yaml", rule);
    expect_as_one_run("a.sh --cases p", 2);
  }
  write("p/graders/g.sh", "echo AC $(($(grep -c AC) * 7))");
  write("p/data/secret/testdata.yaml", "on_reject: continue\ngrading: custom");
  expect_as_one_run("a.sh --cases p", 2, "--cases p");
  EXPECT_TRUE(ended(judge("report 1.json 2.json"), 2, "grader of its own"));
}

TEST_F(ReportEndToEnd, AMissingOrRepeatedShardIsAnError) {
  for (const int index : {1, 2, 3}) judge_shard(index, 3);
  EXPECT_TRUE(ended(judge("report 1.json 2.json 3.json --junit r.xml --html r.html --csv r.csv"), 1,
                    "WA  score 80 of 100, 5 of 7 passed"));
  EXPECT_THAT(read("r.csv"), HasSubstr("\"a.sh\",WA,80,100,5,7,"));
  EXPECT_TRUE(ended(judge("report 1.json"), 2, "shard 2/3 is missing, and 1 more"));
  EXPECT_TRUE(ended(judge("report 3.json 2.json"), 2, "shard 1/3 is missing"));
  EXPECT_TRUE(ended(judge("report 1.json 2.json 3.json 3.json"), 2, "shard 3/3 is repeated"));
  judge_shard(2, 2);
  EXPECT_TRUE(ended(judge("report 1.json 2.json"), 2, "one is of 3 shards"));
}

TEST_F(ReportEndToEnd, AShardOfOtherWorkIsAnError) {
  const auto expect_refused = [&](const std::string& options, const std::string& said) {
    judge_shard(2, 2, options);
    EXPECT_TRUE(ended(judge("report 1.json 2.json"), 2, said)) << options;
    judge_shard(1, 2);
  };
  judge_shard(1, 2);
  expect_refused("-t 3", "limits differ");
  expect_refused("--output-limit 1", "cases differ");
  expect_refused("--tolerance 0.5", "cases differ");
  expect_refused("--only secret", "cases differ");
  write_doubling_case("sample/1", 2);
  expect_refused("", "cases differ");
  write("p/data/secret/g2/test_group.yaml", "max_score: 40");
  expect_refused("", "cases differ");
  write("p/include/default/table.txt", "1");
  expect_refused("", "cases differ");
  write("p/problem.yaml", read("p/problem.yaml") + "\nlanguages: [bash]\n");
  expect_refused("", "cases differ");
  write_solution("a.sh", 16);
  expect_refused("", "solutions differ");
}

TEST_F(ReportEndToEnd, ReleaseOnesReportsAreRead) {
  const Outcome whole = judge("report " + fixture("release1/reports/test.json") + " --json -");
  const nlohmann::json stored = nlohmann::json::parse(
      read_file(source_folder() / "judge/tests/fixtures/release1/reports/test.json"));
  EXPECT_EQ(whole.status, 1);
  EXPECT_EQ(whole.json()["runs"][1]["cases"], stored["runs"][1]["cases"]);

  for (const int index : {0, 1}) {
    nlohmann::json shard = stored;
    for (nlohmann::json& run : shard["runs"]) {
      nlohmann::json& cases = run["cases"];
      cases.erase(index == 0 ? cases.begin() + 1 : cases.begin(),
                  index == 0 ? cases.end() : cases.begin() + 1);
    }
    write(fmt::format("{}.json", index), shard.dump());
  }
  const Outcome merged = judge("report 0.json 1.json --json -");
  EXPECT_TRUE(ended(merged, 1, "do not say how many shards"));
  EXPECT_THAT(merged.verdicts(), testing::UnorderedElementsAreArray(whole.verdicts()));
  EXPECT_THAT(judge("report 0.json").err, HasSubstr("do not say how many shards"));
  EXPECT_TRUE(ended(judge("report 0.json 1.json 0.json"), 2, "is repeated"));
  fs::copy(source_folder() / "judge/tests/fixtures/release1/kit", path("kit"),
           fs::copy_options::recursive);
  fs::copy(source_folder() / "judge/tests/fixtures/release1/config", path("../config"),
           fs::copy_options::recursive);
  EXPECT_TRUE(ended(judge("report 0.json --cases kit/cases/sum"), 2, "a shard is missing"));
}

TEST_F(ReportEndToEnd, AFailureHidesNoMissingShardOfReleaseOnes) {
  for (const int number : {1, 2, 3}) write_case(fmt::format("test/{}", number), "20\n", "wrong\n");
  for (const int index : {1, 2, 3}) {
    nlohmann::json shard = judge(fmt::format("test a.sh --shard {}/3 --json -", index)).json();
    shard.erase("shard");
    shard["runs"][0].erase("whole");
    write(fmt::format("{}.json", index), shard.dump());
  }
  EXPECT_TRUE(ended(judge("report 2.json 3.json --cases test"), 2, "missing: no report has 1"));
  EXPECT_TRUE(ended(judge("report 1.json 2.json --cases test"), 1, "no report has 3"));
  EXPECT_THAT(judge("report 1.json 2.json 3.json --cases test").all(), Not(HasSubstr("missing")));
}

TEST_F(ReportEndToEnd, ADamagedReportIsNamedAndASavedOneIsRead) {
  judge_shard(1, 1);
  const std::string text = read("1.json");
  for (const std::string& damaged :
       {text.substr(0, text.size() / 2), std::string(), std::string("[]"),
        std::string(100'000, '['), replace_all(text, "\"WA\"", "\"OK\""),
        replace_all(text, "\"format\":1", "\"format\":2"),
        replace_all(text, "\"index\":1", "\"index\":0"),
        replace_all(text, "[\"secret/g1\"]", "[\"secret/none\"]"),
        replace_all(text, "\"cpu_ms\"", "\"cpu\"")}) {
    write("bad.json", damaged);
    EXPECT_TRUE(ended(judge("report bad.json"), 2, "bad.json")) << damaged.substr(0, 300);
  }
  write("saved.json", "\xEF\xBB\xBF" + replace_all(text, "\n", " \r\n\r\n"));
  EXPECT_TRUE(ended(judge("report saved.json"), 1, "score 80"));
}

}  // namespace
}  // namespace judge
