#include "base/text.hpp"
#include "tests/mock_judge.hpp"

namespace judge {
namespace {

// The problem is to add up a list.
class StatementEndToEnd : public Playground {
 protected:
  StatementEndToEnd() {
    write("page.html", page());
    write_adder("right", "long long", "");
    // It loops over each value, and so is too slow for large ones.
    write("brute.c",
          "#include <stdio.h>\nint main(void) { int n; volatile long long s = 0; long long a; "
          "scanf(\"%d\", &n);\n"
          "while (n--) { scanf(\"%lld\", &a); while (a--) ++s; } printf(\"%lld\\n\", s); }\n");
  }

  static std::string page(const std::string& more_input = "",
                          const std::string& output = "Print the sum.") {
    return "<html><h1>Adding</h1><p>Time limit: 0.5 s</p><p>Memory limit: 64 MB</p><h2>Input</h2>"
           "<p>The first line contains $n$ ($1 \\le n \\le 5000$). The second line contains $n$ "
           "integers $a_i$ ($1 \\le a_i \\le 10^9$). " +
           more_input + "</p><h2>Output</h2><p>" + output +
           "</p><h2>Sample Input 1</h2><pre>2\n7 8</pre><h2>Sample Output "
           "1</h2><pre>15</pre></html>";
  }

  void write_adder(const std::string& name, const std::string& type, const std::string& bug) {
    write(name + ".c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) {\n  int n, a; " +
                           type +
                           " s = 0; scanf(\"%d\", &n);\n"
                           "  for (int i = 0; i < n; ++i) { scanf(\"%d\", &a); s += a; }\n  " +
                           bug + "printf(\"%lld\\n\", (long long)s);\n}\n");
  }

  Outcome stress(const std::string& arguments) const {
    return judge("stress " + arguments +
                 " --statement page.html --seed 1 --runs 40 --shrink-seconds 1");
  }
};

TEST_F(StatementEndToEnd, GivesTheSamplesTheLimitsAndTheShape) {
  EXPECT_TRUE(ended(judge("test right.c --statement page.html"), 0, "0.5 s, 64 MiB"));
  EXPECT_EQ(judge("run right.c sample/1 --statement page.html").out, "15\n");
  const nlohmann::json shape = judge("shape --statement - --json -", page()).json();
  EXPECT_EQ(shape["shape"], "n in 1..5000\na[n] in 1..1000000000\n");
  EXPECT_EQ(shape["confirmed"], true);
  EXPECT_TRUE(
      judge("shape right.c --statement page.html --invent 1 --size 100").out.starts_with("5000\n"));
  write("zero", "1\n0\n");
  EXPECT_TRUE(ended(judge("shape right.c --statement page.html --check zero"), 1,
                    "zero:2: a is 0; the statement says at least 1"));
  EXPECT_TRUE(
      ended(judge("shape right.c --statement page.html --json - --invent 1"), 2, "name a file"));
  EXPECT_TRUE(ended(judge("test right.c --statement missing.html"), 2, "missing.html"));
}

TEST_F(StatementEndToEnd, FindsAnEdgeCaseAndKeepsTheSamples) {
  write_adder("edge", "long long", "if (n == 1) s = 0;");
  EXPECT_TRUE(ended(stress("edge.c --reference brute.c"), 1, "; confirmed"));
  EXPECT_EQ(read("edge-counterexample-1.in"), "1\n1\n");
  EXPECT_THAT(judge("test edge.c --statement page.html --json -").verdicts(),
              testing::UnorderedElementsAre("edge-counterexample-1 WA", "sample/1 AC"));
}

TEST_F(StatementEndToEnd, GoesOnWhereTheBruteForceCannot) {
  write_adder("narrow", "int", "");
  EXPECT_TRUE(
      ended(stress("narrow.c --reference brute.c"), 1, "narrow.c:5: signed integer overflow"));
  write_adder("small", "long long", "if (n > 4000) return 3;");
  EXPECT_TRUE(ended(stress("small.c --reference brute.c"), 1, "RTE"));
  const Outcome right = stress("right.c --reference brute.c");
  EXPECT_TRUE(ended(right, 0, "without the reference"));
  EXPECT_THAT(right.all(), HasSubstr("with UBSan, for overflows"));
}

TEST_F(StatementEndToEnd, RunsWithoutTheReferenceAloneAreNoPass) {
  write_adder("constant", "long long", "s = 15;");
  for (const std::string delay : {"sleep(30);", "alarm(30); for (;;) {}"}) {
    write("late.c", "#include <unistd.h>\nint main(void) { " + delay + " }\n");
    const Outcome outcome = stress("constant.c --reference late.c --seconds 1");
    EXPECT_TRUE(ended(outcome, 2, "the reference")) << delay;
    EXPECT_THAT(outcome.all(), testing::Not(HasSubstr("no failure after"))) << delay;
  }
}

TEST_F(StatementEndToEnd, OnlyComparedRunsAreCounted) {
  write_adder("picky", "long long", "if (n > 1) return 1;");
  write("page.html", page("It is guaranteed that the sum is a square."));
  const Outcome outcome = stress("right.c --reference picky.c");
  EXPECT_TRUE(ended(outcome, 0, "on n in 1..1, "));
  EXPECT_THAT(outcome.all(), HasSubstr("at full size: 0 runs, since the reference fails on each"));
  EXPECT_THAT(outcome.all(), testing::ContainsRegex("no failure after [1-3]?[0-9] runs"));
}

TEST_F(StatementEndToEnd, AStatementWithoutAShapeLeavesTheGenerator) {
  write("p/problem.yaml", "name: P\n");
  write_case("p/data/sample/1", "1\n3\n", "3\n");
  write_script("p/generators/gen.sh", "echo 1; echo $1");
  write("vague.txt", "Input\nSome numbers.\n");
  const std::string command = "stress right.c --cases p --reference right.c --runs 5 --statement ";
  EXPECT_TRUE(ended(judge(command + "vague.txt"), 0, "inputs of up to"));
  EXPECT_TRUE(ended(judge(command + "page.html"), 0, "n in 1..5000"));
}

TEST_F(StatementEndToEnd, AReferenceThatOverflowsMakesNoCase) {
  write_adder("narrow", "int", "");
  EXPECT_TRUE(ended(stress("right.c --reference narrow.c"), 1, "the reference itself goes wrong"));
  EXPECT_FALSE(exists("right-counterexample-1.in"));
}

TEST_F(StatementEndToEnd, AReferenceThatIsSlowerOnLessBlamesNoSolution) {
  write_adder("subsets", "long long", "if (n > 30) s = 0; else if (n > 27) for (alarm(20);;) {}");
  const Outcome right = stress("right.c --reference subsets.c");
  EXPECT_TRUE(ended(right, 0, "far slower on smaller ones"));
  EXPECT_THAT(right.all(), HasSubstr("RAN  no failure"));
  write_adder("long", "long long", "if (n > 30) s = 0;");
  EXPECT_TRUE(ended(stress("long.c --reference right.c"), 1, "WA  on"));
}

TEST_F(StatementEndToEnd, TheEndOfTheSearchDropsNoTimeOut) {
  write_adder("slow", "long long", "for (alarm(20);;) {}");
  write_script("gen.sh", "echo 1 1");
  // It holds up the run that confirms the time-out.
  write_script("late.sh", "mkdir " + path("once").string() + " || sleep 3; echo 1");
  EXPECT_TRUE(ended(judge("stress slow.c --generator gen.sh --reference late.sh -t 0.1 -j 2 "
                          "--runs 1 --seconds 0.5 --shrink-seconds 0"),
                    1, "TLE  on"));
}

TEST_F(StatementEndToEnd, InputsThatTheValidatorRejectsAreNoRuns) {
  write_script("short.sh", "read n; test $n -lt 100");
  const Outcome outcome = stress("right.c --reference brute.c --validator short.sh");
  EXPECT_TRUE(ended(outcome, 0, "at full size: 0 runs, since the validator rejects each"));
  EXPECT_THAT(outcome.all(), HasSubstr("RAN  no failure"));
}

TEST_F(StatementEndToEnd, AnInputOnWhichTheCheckerRejectsTheReferenceBlamesNoSolution) {
  write("page.html", page("It is guaranteed that the list is good."));
  write_script("check.sh", "read n < $1; test $n -gt 1 && cmp -s $2 $3");
  write_adder("twin", "long long", "s += 0;");
  EXPECT_TRUE(ended(stress("right.c --reference twin.c --checker check.sh"), 0,
                    "the checker rejects the reference's output too"));
}

TEST_F(StatementEndToEnd, SaysSoIfNearlyAllInputsHaveOneAnswer) {
  write_adder("rare", "long long", "s = s == 15 ? 15 : 0;");
  write_adder("twin", "long long", "s = 15 * (s == 15);");
  const std::string options = " --statement page.html --seed 1 --runs 100";
  EXPECT_TRUE(ended(judge("stress rare.c --reference twin.c" + options), 0, "the same answer"));
  write_adder("twin", "long long", "s += 0;");
  EXPECT_THAT(judge("stress right.c --reference twin.c" + options).all(),
              Not(HasSubstr("the same answer")));
}

TEST_F(StatementEndToEnd, AnUnreadSentenceMakesEveryFindAGuess) {
  write("page.html", page("It is guaranteed that the sum is a square."));
  const nlohmann::json shape = judge("shape right.c --statement page.html --json -").json();
  EXPECT_EQ(shape["confirmed"], false);
  EXPECT_EQ(shape["unread"], nlohmann::json({"It is guaranteed that the sum is a square."}));
  write_adder("edge", "long long", "if (n == 1) s = 0;");
  EXPECT_TRUE(ended(stress("edge.c --reference brute.c"), 1, "only a possible counterexample"));
  EXPECT_FALSE(exists("edge-counterexample-1.in"));
  write_adder("strict", "long long", "if (n == 1) return 1;");
  EXPECT_TRUE(ended(stress("edge.c --reference strict.c"), 0, " inputs were not compared"));
  ASSERT_TRUE(ended(judge("shape right.c --statement page.html --save"), 0));
  EXPECT_EQ(judge("shape right.c --statement page.html --json -").json()["confirmed"], false);
}

TEST_F(StatementEndToEnd, OutputsAreNotComparedWhereSeveralAreRight) {
  write("page.html", page("", "If there are several answers, print any. If none, print -1."));
  write_adder("other", "long long", "++s;");
  const Outcome outcome = stress("other.c --reference brute.c");
  EXPECT_TRUE(ended(outcome, 0, "several answers are right"));
  EXPECT_THAT(outcome.all(), HasSubstr("RAN  no failure"));
  EXPECT_TRUE(ended(stress("other.c --reference brute.c --compare tokens"), 1, "WA"));
  write_adder("refusing", "long long", "if (n == 1) s = -1;");
  EXPECT_TRUE(ended(stress("refusing.c --reference brute.c"), 1, "It is not among the cases"));
  EXPECT_THAT(judge("test other.c --statement page.html --only sample --json -").verdicts(),
              testing::ElementsAre("sample/1 RAN"));
  EXPECT_TRUE(ended(judge("test other.c --statement page.html"), 0, "only a --checker can tell"));
  write_adder("crashing", "long long", "if (s == 15) return 3;");
  EXPECT_TRUE(ended(stress("crashing.c --reference brute.c"), 1, "RTE  sample/1"));
  write("page.html", page("", "If there are several answers, print any."));
  EXPECT_TRUE(ended(stress("refusing.c --reference brute.c"), 0, "RAN  no failure"));
}

TEST_F(StatementEndToEnd, WorstStartsAtTheFullSize) {
  write_adder("slow", "long long", "for (volatile int i = 0; i < n * n / 100; ++i) {}");
  EXPECT_TRUE(
      ended(judge("worst slow.c --statement page.html --seed 1 --runs 3 -t 20 --save out"), 0));
  EXPECT_TRUE(read("out/worst-1.in").starts_with("5000\n"));
}

TEST_F(StatementEndToEnd, RememberAndNewKeepACopy) {
  ASSERT_TRUE(ended(judge("test right.c --statement - --remember", page()), 0));
  EXPECT_TRUE(ended(judge("shape right.c"), 0, "; confirmed"));
  write("page.html", page("", "The absolute error may be $10^{-4}$."));
  ASSERT_TRUE(ended(judge("new adding --statement page.html"), 0, "with 1 sample"));
  write("page.html", "gone");
  EXPECT_EQ(read("cases/adding/data/sample/1.ans"), "15\n");
  EXPECT_THAT(read("cases/adding/judge.yaml"), HasSubstr("tolerance: 1e-4"));
  EXPECT_TRUE(ended(judge("test right.c --cases adding"), 0, "0.5 s, 64 MiB"));
  EXPECT_TRUE(ended(judge("shape adding"), 0, "a[n] in 1..1000000000"));
  EXPECT_THAT(judge("shape adding").all(), Not(HasSubstr("not used")));
  EXPECT_TRUE(ended(judge("new other --statement page.html"), 2, "no section on the input"));
}

TEST_F(StatementEndToEnd, APackagesOwnStatementNeedsNoOption) {
  write("p/problem.yaml",
        "problem_format_version: 2023-07-draft\nname: P\nconstants: {most: 20}\n");
  write("p/statement/problem.en.tex",
        "\\section*{Input}\nThe only line contains an integer $n$ ($1 \\le n \\le {{most}}$).\n");
  write_case("p/data/sample/1", "3\n", "3\n");
  write_case("p/data/secret/1", "5\n", "5\n");
  write_script("p/submissions/accepted/copy.sh", "cat");
  EXPECT_TRUE(ended(judge("shape p"), 0, "n in 1..20\n"));
  write_case("p/data/secret/2", "21\n", "21\n");
  const std::string fault = "secret/2, line 1: n is 21; the statement says at most 20";
  EXPECT_TRUE(ended(judge("verify p"), 0, fault));
  EXPECT_TRUE(ended(judge("verify p --statement p/statement/problem.en.tex"), 2, fault));
}

TEST_F(StatementEndToEnd, ComesFromAnAddressOrTheClipboard) {
  httplib::Server server;
  server.Get("/task", reply(200, page()));
  server.Get("/old", [](const httplib::Request&, httplib::Response& response) {
    response.set_redirect("/task");
  });
  server.Get("/closed", reply(403, "no robots"));
  const Serving serving(server);
  EXPECT_TRUE(
      ended(judge("shape right.c --statement " + serving.url() + "/old"), 0, "n in 1..5000"));
  EXPECT_TRUE(ended(judge("shape right.c --statement " + serving.url() + "/closed"), 2,
                    "save the page in your browser"));
  write_script("bin/wl-paste", "exec /bin/cat " + path("page.html").string());
  environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
  EXPECT_TRUE(ended(judge("shape right.c --statement clipboard"), 0, "n in 1..5000"));
}

}  // namespace
}  // namespace judge
