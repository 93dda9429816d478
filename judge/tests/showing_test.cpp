#include <csignal>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

using ShowingEndToEnd = Playground;

TEST_F(ShowingEndToEnd, LongOutputIsCutToAWindow) {
  write_script("count", "seq 100000 | sed 's/^70000$/7000O/'");
  write_case("count", "", run("seq 100000").out);
  const Outcome outcome = judge("test count");
  EXPECT_TRUE(ended(outcome, 1, "line 70000, column 5: expected 0, got O"));
  EXPECT_TRUE(ended(outcome, 1, "got from line 69995"));
  EXPECT_LT(split_lines(outcome.out).size(), 20);
}

TEST_F(ShowingEndToEnd, InvisibleDifferencesAreSpelledOut) {
  write_script("echo", "cat");
  for (const auto& [output, said] : {std::pair{"a\u00A0b\n", "\\u00A0"},
                                     {"a\tb\n", "got a tab"},
                                     {"a b \n", "got a space"},
                                     {"a b", "got the end of the output"}}) {
    write_case("echo", output, "a b\n");
    EXPECT_TRUE(ended(judge("test echo --compare exact"), 1, said));
    EXPECT_TRUE(ended(judge("test echo --compare exact"), 1, "^"));
  }
}

TEST_F(ShowingEndToEnd, WatchRerunsOnEachSaveWithFailuresFirst) {
  write("a.c", "#include <stdio.h>\n#include \"a.h\"\nint main(void) { printf(\"%d\", VALUE); }");
  write("a.h", "#define VALUE 1\n");
  write_case("test/1", "", "1");
  write_case("test/2", "", "2");
  Child watching = start_judge("test a.c --watch -v --json test/report.json");
  ASSERT_TRUE(watching.prints("watching", 1));
  write("a.h", "#define VALUE 2\n");  // By renaming, as editors do.
  ASSERT_TRUE(watching.prints("watching", 2));
  const std::string second_run = watching.printed().substr(watching.printed().find("watching"));
  EXPECT_THAT(second_run, testing::ContainsRegex("  AC  2  .*  WA  1  "));
  write("a.h", "broken");
  ASSERT_TRUE(watching.prints("CE"));
  write("a.h", "#define VALUE 2\n");
  ASSERT_TRUE(watching.prints("watching", 4));
  write("test/1.ans", "2");
  ASSERT_TRUE(watching.prints("2 of 2 passed"));
  write_case("test/3", "", "2");
  ASSERT_TRUE(watching.prints("3 of 3 passed"));
  EXPECT_EQ(watching.end_with(SIGINT).status, 130);
}

TEST_F(ShowingEndToEnd, WatchFollowsWhatMakesTheCases) {
  write("a.sh", "echo 1\n");
  write("gen.sh", "echo 2\n");
  write("right.sh", "cat\n");
  Child watching =
      start_judge("test a.sh --seeds 0-1 --generator gen.sh --reference right.sh --watch");
  ASSERT_TRUE(watching.prints("watching", 1));
  write("gen.sh", "echo 1\n");
  ASSERT_TRUE(watching.prints("2 of 2 passed"));
  write("right.sh", "echo 77\n");
  ASSERT_TRUE(watching.prints("expected 77"));
  EXPECT_EQ(watching.end_with(SIGINT).status, 130);
}

TEST_F(ShowingEndToEnd, WatchNeedsNoProgramThatTheRunDoesNot) {
  write("a.sh", "echo 1\n");
  write_case("test/1", "", "1");
  Child watching = start_judge("test a.sh --reference gone.sh --generator lost.sh --watch");
  ASSERT_TRUE(watching.prints("watching", 1));
  write("a.sh", "echo 2\n");
  ASSERT_TRUE(watching.prints("expected 1, got 2"));
  EXPECT_EQ(watching.end_with(SIGINT).status, 130);
}

using SlowShowing = Playground;

TEST_F(SlowShowing, ADebugCrashLeadsWithTheSourceLine) {
  write("a.cpp",
        "#include <climits>\n#include <cstdio>\n#include <vector>\n"
        "int main() {\n"
        "  const int kind = std::getchar() - '0';\n"
        "  if (kind == 1) return std::vector<int>(1)[kind];\n"
        "  if (kind == 2) return (new int[2])[kind];\n"
        "  if (kind == 3) return INT_MAX + kind;\n"
        "  if (kind == 4) return std::vector<int>().at(kind);\n"
        "}\n");
  for (const std::string kind : {"0", "1", "2", "3", "4"}) write_case("test/" + kind, kind, "");
  const Outcome outcome = judge("test a.cpp --debug --json -");
  EXPECT_TRUE(ended(outcome, 1, "      6 | if (kind == 1) return"));
  Words messages;
  const nlohmann::json cases = outcome.json()["runs"][0]["cases"];
  for (const nlohmann::json& test : cases) messages.push_back(test["message"]);
  using testing::StartsWith;
  EXPECT_THAT(messages, ElementsAre("", StartsWith("a.cpp:6: attempt to subscript container"),
                                    StartsWith("a.cpp:7: heap-buffer-overflow"),
                                    StartsWith("a.cpp:8: signed integer overflow"),
                                    StartsWith("a.cpp:9: vector::_M_range_check")));
}

TEST_F(SlowShowing, ReplaysShowEachStep) {
  const std::string make = "make -s -C " + shell_quote(source_folder().string()) + " replay ";
  const Outcome rubble = run(make + "PROBLEM=rigidrubble CASE=sample/1");
  for (const char* said : {"Held: A B. Falling: D E.", "  d...  ->  ....", "AAEB  <- full",
                           "Rows cleared in all: 2."}) {
    EXPECT_TRUE(ended(rubble, 0, said));
  }
  const Outcome game = run(make + "PROBLEM=matrixgame CASE=sample/1");
  for (const char* said : {"Move 0 1: a group of 3 Y scores 6", "  **GG", "Total score: 12."}) {
    EXPECT_TRUE(ended(game, 0, said));
  }
}

class SlowBrowser : public Playground {
 protected:
  // The page as Chromium has it after loading.
  std::string dom_of(const std::string& file) {
    const Outcome outcome =
        run(std::string("chromium --headless --disable-gpu --disable-quic --no-first-run "
                        "--disable-background-networking "
                        "--disable-component-update --disable-sync --dump-dom ") +
            (getuid() == 0 ? "--no-sandbox " : "") + "--user-data-dir=profile " +
            shell_quote("file://" + path(file).string()));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  static std::size_t count(const std::string& text, const std::string& part) {
    return (text.size() - replace_all(text, part, "").size()) / part.size();
  }
};

TEST_F(SlowBrowser, HostileOutputStaysText) {
  write_script("echo", "cat; echo '</pre><img src=x>' >&2");
  write_case("test/<b id=x>\"", "<script>document.title = 1</script>\n", "plain\n");
  ASSERT_TRUE(ended(judge("test echo --html r.html"), 1));
  const std::string dom = dom_of("r.html");
  EXPECT_THAT(dom, HasSubstr("&lt;script&gt;document.title"));
  EXPECT_THAT(dom, HasSubstr("<mark>"));
  for (const char* element : {"<script", "<img", "<b id"}) {
    EXPECT_THAT(dom, Not(HasSubstr(element)));
  }
}

TEST_F(SlowBrowser, TenThousandCasesAreAllThereButFoldedAway) {
  for (int i = 0; i < 10000; ++i) {
    write_case("test/" + std::to_string(i), "1\n", i % 2 == 0 ? "1\n" : "2\n");
  }
  ASSERT_TRUE(ended(judge("test /bin/cat --cases test --html r.html"), 1));
  const std::string dom = dom_of("r.html");
  EXPECT_EQ(count(dom, "<tr><td>"), 10000);
  EXPECT_EQ(count(dom, "<rect"), 400);
  EXPECT_EQ(count(dom, "<details open"), 3);
}

TEST_F(SlowBrowser, AComparisonShowsItsIntervals) {
  write_case("test/<i>", "", "");
  judge("compare /bin/cat /bin/true --cases test --seconds 0 --html r.html");
  const std::string dom = dom_of("r.html");
  EXPECT_EQ(count(dom, "<circle"), 2);
  EXPECT_THAT(dom, HasSubstr("&lt;i&gt;"));
  EXPECT_THAT(dom, testing::ContainsRegex("New over old: [0-9.]+ \\([0-9.]+ to [0-9.]+\\)"));
}

}  // namespace
}  // namespace judge
