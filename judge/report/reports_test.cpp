#include "model/result.hpp"
#include "report/exports.hpp"
#include "report/groups.hpp"
#include "report/terminal.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class Reports : public testing::Test {
 protected:
  Reports() {
    add("good", {Verdict::AC}, 20);
    add("<b>\033", {Verdict::WA, "1 & 2"}, 500);
    add("open", {Verdict::RAN, "no answer"}, 1);
    run.selected = 4;
  }

  void add(const std::string& name, const Ruling& ruling, double cpu_ms) {
    run.cases.push_back({ruling,
                         root.cases.emplace_back(std::make_shared<TestCase>(TestCase{name})),
                         {cpu_ms, cpu_ms, 2048}});
    run.total = aggregate(root, run.cases);
  }

  Group root;
  RunResult run{.problem = "p", .solution = "a.cpp"};
};

TEST_F(Reports, TheTerminalAccountsForEveryCase) {
  EXPECT_EQ(run_summary(run, {}),
            "WA  1 of 4 passed, 1 ran without an answer, 1 not run, slowest 500 ms (25% of the "
            "limit), peak 2.0 MiB\n");
  EXPECT_EQ(case_line(run.cases[1], {}), "  WA  <b>\\x1B  500 ms  2.0 MiB  1 & 2\n");
}

TEST_F(Reports, ACombiningAccentGetsItsCaretUnderTheLetter) {
  const Evidence evidence{.expected = Excerpt{.lines = {{"e"}}},
                          .output = Excerpt{.lines = {{"e\u0301"}}},
                          .mismatch = Mismatch{{1, 2}, {1, 2}}};
  EXPECT_EQ(evidence_text(evidence, {}),
            "      input       expected   got\n"
            "      [nothing]   e          e\u0301\n"
            "                             ^\n");
}

TEST_F(Reports, ColumnsThatDoNotFitGoOnBelow) {
  const Table table{{{""}, {"one"}, {"two"}, {"all"}}, {{"a"}, {"AC"}, {"WA 10"}, {"WA"}}};
  EXPECT_EQ(group_table_text(table, {.width = 15}),
            "\n     one    two\n  a   AC  WA 10\n"
            "\n     all\n  a   WA\n");
}

TEST_F(Reports, JsonKeepsNamesAsTheyAre) {
  const nlohmann::json report = nlohmann::json::parse(report_as_json({.runs = {run, run}}));
  ASSERT_EQ(report["runs"].size(), 2);
  EXPECT_EQ(report["runs"][1]["verdict"], "WA");
  EXPECT_EQ(report["runs"][1]["cases"][1]["name"], "<b>\033");
  EXPECT_EQ(nlohmann::json::parse(report_as_json({.runs = {}}))["runs"], nlohmann::json::array());
}

TEST_F(Reports, JunitCountsEachKindOfResult) {
  add("broken", {Verdict::JE}, 0);
  EXPECT_THAT(runs_as_junit({run}), HasSubstr(R"(tests="4" failures="1" errors="1" skipped="1")"));
  EXPECT_THAT(runs_as_junit({{.compile_error = "bad"}}),
              HasSubstr(R"(tests="1" failures="1" errors="0")"));
}

TEST_F(Reports, MarkupEscapesNamesAndMessages) {
  for (const std::string& page : {runs_as_html({run}), runs_as_junit({run})}) {
    EXPECT_THAT(page, HasSubstr("&#60;b&#62;\\x1B"));
    EXPECT_THAT(page, HasSubstr("1 &#38; 2"));
    EXPECT_THAT(page, Not(HasSubstr("<b>")));
  }
}

}  // namespace
}  // namespace judge
