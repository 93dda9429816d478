// The warnings of `judge verify`.

#include "tests/greatest_playground.hpp"

namespace judge {
namespace {

using WarningsEndToEnd = GreatestPlayground;

TEST_F(WarningsEndToEnd, VerifyWarnsOfIdenticalInputsAndUnreachedBounds) {
  write_case("p/data/secret/saved/again", "4\r\n3 829 0 4\r\n", "829\n");
  write_case("p/data/secret/as-sample", "3\n1 5 2\n", "5\n");
  EXPECT_THAT(warnings(),
              ElementsAre("identical inputs: secret/1, secret/saved/again", "n reaches 4 of 300",
                          "n reaches down to 3, but never 1", "a reaches 829 of 1000",
                          "a reaches down to 0, but never -1000"));
}

TEST_F(WarningsEndToEnd, AHugeInputIsNamedAndMayReachAnyBound) {
  write_case("p/data/secret/huge", "1\n7\n", "7\n");
  fs::resize_file(path("p/data/secret/huge.in"), 65 * mib);
  const Outcome outcome = judge("verify p");
  EXPECT_TRUE(ended(outcome, 0, "such as secret/huge, which has over 64 MiB"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("warn")));
}

TEST_F(WarningsEndToEnd, VerifySaysWhyItCannotTellWhichBoundsAreReached) {
  write_script("p/input_validators/any.sh", "exit 42");
  write("p/statement/problem.en.md",
        replace_all(read("p/statement/problem.en.md"), "($-1000 \\le a_i \\le 1000$)", ""));
  write_case("p/data/secret/2", "1\n7\n8\n", "7\n");
  EXPECT_TRUE(ended(judge("verify p"), 0, "such as secret/2, which does not fit"));
  write("p/statement/problem.en.md", "Guess what is asked.\n");
  EXPECT_TRUE(ended(judge("verify p"), 0, "nothing shows whether the cases reach its bounds"));
}

TEST_F(WarningsEndToEnd, EachSubtaskIsHeldToItsValidatorsBounds) {
  write_two_subtasks();
  EXPECT_THAT(warnings(), testing::IsSupersetOf({"in secret/g1, n reaches 1 of 10",
                                                 "in secret/g2, n reaches 1 of 300"}));
  write_case("p/data/secret/g1/2", "10\n1 1 1 1 1 1 1 1 1 1\n", "1\n");
  EXPECT_THAT(warnings(), testing::Each(Not(testing::ContainsRegex("g1, n|identical|accept"))));
}

TEST_F(WarningsEndToEnd, VerifyWarnsWhereTheValidatorIsLaxerThanTheStatement) {
  write_script("p/input_validators/any.sh", "exit 42");
  write_case("p/data/secret/2", "1\n1001\n", "1001\n");
  const Words said = warnings();
  for (const char* part : {"breaks the statement: secret/2, line 2: a is 1001", "accept plain junk",
                           "accept junk after", "accept n = 301, though it should be at most 300",
                           "accept a = -1001"}) {
    EXPECT_THAT(said, testing::Contains(HasSubstr(part)));
  }
}

TEST_F(WarningsEndToEnd, ABoundThatIsAnotherValueIsTriedToo) {
  write("p/judge.shape", "l in 1..9, r in l..9\n");
  for (const char* name : {"p/data/sample/1", "p/data/secret/1"}) write_case(name, "1 9\n", "9\n");
  write_script("p/input_validators/ends.sh", "grep -qvx '[1-9] [1-9]' && exit 43; exit 42");
  EXPECT_THAT(warnings(),
              ElementsAre("l reaches 1 of 9", "r reaches down to l+8, but never l",
                          "the validators accept r = l-1, though it should be at least l"));
}

TEST_F(WarningsEndToEnd, WithoutAStatementTheBoundsComeFromTestlibsLog) {
  fs::remove_all(path("p/statement"));
  write_testlib("p/input_validators/check");
  write_program("p/input_validators/check/check.c",
                R"(registerValidation(); int count = readInt(inf);
if (n == 3) fprintf(fopen(v[2], "w"), "\"count\":%s\n", count == 4 ? " max-value-hit" : "");)");
  EXPECT_THAT(warnings(), ElementsAre("count never reaches the validator's lower bound"));
}

TEST_F(WarningsEndToEnd, APlaceholderForAStatementStopsAnExport) {
  write("p/statement/problem.en.md", "p\r\n");
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("is still the placeholder")));
  EXPECT_TRUE(ended(judge("export p --to domjudge"), 2, "is still the placeholder"));
  EXPECT_FALSE(exists("p.zip"));
}

}  // namespace
}  // namespace judge
