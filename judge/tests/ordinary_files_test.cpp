#include "tests/package_playground.hpp"

namespace judge {
namespace {

class OrdinaryFilesEndToEnd : public PackagePlayground {
 protected:
  OrdinaryFilesEndToEnd() { write("a.sh", "read n; echo $((2 * n))"); }

  Words verdicts(const std::string& arguments) const {
    return judge("test --json - " + arguments).verdicts();
  }
};

TEST_F(OrdinaryFilesEndToEnd, AFileBelongsToTheSourceWhoseNameFitsBest) {
  write("a2.sh", "echo 7");
  write("a_hard.sh", "echo 8");
  for (const auto& [name, answer] : {std::pair{"a", "2"}, {"a2", "7"}, {"a_hard", "8"}}) {
    write(name + std::string("_input0.txt"), "1");
    write(name + std::string("_output0.txt"), answer);
  }
  EXPECT_THAT(verdicts("a.sh"), ElementsAre("a_input0 AC"));
  EXPECT_THAT(verdicts("a2.sh"), ElementsAre("a2_input0 AC"));
  EXPECT_EQ(judge("test a.sh").err, "");
  write_case("a1", "1", "2");
  write_case("a2", "1", "7");
  EXPECT_TRUE(ended(judge("test a.sh"), 0, "a2.in"));
  write_case("tests/a/1", "1", "2");
  write_case("tests/a2/1", "1", "7");
  EXPECT_THAT(verdicts("a2.sh"), ElementsAre("a2/1 AC", "a2 AC", "a2_input0 AC"));
  EXPECT_TRUE(ended(judge("test a2.sh"), 0, "a/1"));
}

TEST_F(OrdinaryFilesEndToEnd, SettingsThatAreNotAppliedAreNamed) {
  write_case("a", "1", "2");
  EXPECT_EQ(judge("test a.sh --cases .").err, "");
  write("config.yaml", "time: 1s\nchecker: chk.cc\n");
  const Outcome outcome = judge("test a.sh --cases . --json -");
  EXPECT_THAT(outcome.json()["runs"][0]["not_judged"].dump(), HasSubstr("config.yaml"));
  write("judge.yaml", "tolerance: 0.1\n");
  EXPECT_TRUE(ended(judge("test a.sh"), 0, "judge.yaml is not applied"));
}

TEST_F(OrdinaryFilesEndToEnd, AZipsOptionsApplyAndStayAStrangers) {
  write_case("t/1", "1", "2.01");
  write("t/judge.yaml", "tolerance: 0.1\n");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c t.zip t"), 0));
  EXPECT_TRUE(ended(judge("test a.sh --cases t.zip"), 0, "remembered in t.zip/judge.yaml"));
  EXPECT_TRUE(ended(judge("test a.sh --cases t.zip -t 1 --remember"), 2, "into a zip"));
  write("t/judge.yaml", "checker: c.sh\n");
  write("t/c.sh", "[ ! -e " + path("t/1.in").string() + " ] && grep -qx 2 $2");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c t.zip t"), 0));
  EXPECT_THAT(verdicts("a.sh --cases t.zip"), ElementsAre("1 AC"));
  EXPECT_THAT(verdicts("a.sh --cases t.zip --no-sandbox"), ElementsAre("1 WA"));
}

TEST_F(OrdinaryFilesEndToEnd, AZippedPackageMayUseWhatLiesBesideIt) {
  write("z/p/problem.yaml", "limits: {time_limit: 5}\nvalidation: custom");
  write_case("z/p/data/secret/1", "1", "any");
  write("z/common/two.py", "import sys\nsys.exit(42 if input() == '2' else 43)");
  fs::create_directories(path("z/p/output_validators"));
  fs::create_symlink("../../common/two.py", path("z/p/output_validators/check.py"));
  write(
      "pack.py",
      "import zipfile\nwith zipfile.ZipFile('z.zip', 'w') as z:\n"
      "  for f in 'p/problem.yaml p/data/secret/1.in p/data/secret/1.ans common/two.py'.split():\n"
      "    z.write('z/' + f, f)\n"
      "  l = zipfile.ZipInfo('p/output_validators/check.py'); l.external_attr = 0o120777 << 16\n"
      "  z.writestr(l, '../../common/two.py')");
  ASSERT_TRUE(ended(run("python3 pack.py"), 0));
  EXPECT_THAT(verdicts("a.sh --cases z"), ElementsAre("secret/1 AC"));
  EXPECT_THAT(verdicts("a.sh --cases z.zip"), ElementsAre("secret/1 AC"));
}

TEST_F(OrdinaryFilesEndToEnd, TwinsBesideASourceAreNamedAndInItsFolderJudged) {
  write("I.1", "1");
  write("O.1", "2");
  EXPECT_TRUE(ended(judge("test a.sh"), 2, "I.1"));
  EXPECT_THAT(verdicts("a.sh --cases ."), ElementsAre("I.1 AC"));
}

TEST_F(OrdinaryFilesEndToEnd, CphsCasesAndLimitsApply) {
  const std::string saved = R"({"name": "A", "timeLimit": 1500, "memoryLimit": 64,
    "interactive": false, "input": {"type": "stdin"}, "tests": [{"input": "1", "output": "2"},
    {"input": "2\r\n", "output": "5"}, {"input": "3", "output": ""}, {"input": "", "output": ""}]})";
  write(".cph/.a.sh_old.sh_0f.prob", "of another source");
  for (const char* name : {".cph/.a.sh_0f.prob", ".cph/a.sh_0f.prob"}) {
    write(name, saved);
    EXPECT_THAT(verdicts("a.sh"), ElementsAre("cph/1 AC", "cph/2 WA", "cph/3 RAN"));
    EXPECT_TRUE(ended(judge("test a.sh"), 1, "1.5 s, 64 MiB"));
    EXPECT_EQ(judge("test a.sh").err, "");
    fs::remove(path(name));
  }
  write(".cph/a.sh_1.prob", replace_all(saved, "false", "true"));
  write_case("tests/1", "1", "2");
  EXPECT_TRUE(ended(judge("test a.sh"), 1, "not applied, in .cph/a.sh_1.prob: interactive"));
  fs::last_write_time(path(".cph/a.sh_1.prob"),
                      fs::last_write_time(path("a.sh")) - std::chrono::hours(1));
  write(".cph/a.sh_2.prob", saved.substr(0, 150));
  for (const char* said : {"a.sh_2.prob is not judged", "source: .cph/a.sh_1.prob"}) {
    EXPECT_TRUE(ended(judge("test a.sh"), 0, said));
  }
}

TEST_F(OrdinaryFilesEndToEnd, AnEnvironmentOrAnUnneededLinkCostsNoMark) {
  write_case("tests/1", "1", "2");
  for (const auto& [mark, tool] : {std::pair{"ann/env/pyvenv.cfg", "ann/env/bin"},
                                   {"bob/pyvenv.cfg", "bob/bin"},
                                   {"cat/out/CMakeCache.txt", "cat/out"},
                                   {"dan/py/conda-meta/history", "dan/py"}}) {
    write(path("in") / mark, "");
    write(path("in") / tool / "tool.sh", "echo 0");
    fs::create_symlink("/bin/sh", path("in") / tool / "python");
    write("in/" + std::string(mark, 3) + "/hw.sh", read("a.sh"));
  }
  fs::create_symlink(path("tests/1.ans"), path("in/ann/answer.txt"));
  write("pack.py",
        "import zipfile\nwith zipfile.ZipFile('in/eve.zip', 'w') as z:\n"
        "  z.write('a.sh'); z.writestr('env/pyvenv.cfg', '')\n"
        "  l = zipfile.ZipInfo('env/bin/python'); l.external_attr = 0o120777 << 16\n"
        "  z.writestr(l, '/bin/sh')");
  ASSERT_TRUE(ended(run("python3 pack.py"), 0));
  const Outcome outcome = judge("grade in --cases tests --csv -");
  EXPECT_TRUE(ended(outcome, 0, "5 AC"));
  EXPECT_TRUE(ended(outcome, 0, "the link answer.txt, env"));
  for (const char* own : {"in/bob", "in/dan", "in/dan --sandbox", "in/eve.zip"}) {
    EXPECT_TRUE(ended(judge("test --cases tests " + std::string(own)), 0)) << own;
  }
}

TEST_F(OrdinaryFilesEndToEnd, RustGetsTheNewestEditionThatWorksOrTheUsers) {
  // It lacks 2024, and builds a program that prints the edition if the source names that.
  write_script("bin/rustc", R"(for word; do
  case $word in --edition*) count=x$count;; esac
  case $word in *20[12][0-9]) edition=${word#*=};; dep-info=*) binary=${word#*link=};; esac
done
[ $count = x ] || { echo 'error: given more than once' >&2; exit 1; }
[ $edition != 2024 ] || { echo 'error: no such edition' >&2; exit 1; }
grep -q $edition "$word" || { echo "error: wrong in $edition --> a.rs" >&2; exit 1; }
printf '#!/bin/sh\necho %s' $edition > "$binary"; chmod +x "$binary")");
  environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
  write("a.rs", "2018 2021 2024");
  EXPECT_EQ(judge("run a.rs").out, "2021\n");
  EXPECT_EQ(judge("run a.rs --flags=--edition=2018").out, "2018\n");
  EXPECT_EQ(judge("run a.rs '--flags=--edition 2018'").out, "2018\n");
  write("a.rs", "2015");
  EXPECT_EQ(judge("run a.rs").out, "2015\n");
  write("a.rs", "none");
  EXPECT_THAT(judge("run a.rs").all(), HasSubstr("wrong in 2021"));
}

TEST_F(OrdinaryFilesEndToEnd, AWrongAnswerNamesItsTestAndShowsOnlyThat) {
  write_case("a", "3\n1\n111\n2\n222 222\n3\n333 333 333\n", "111\n444\n999\n");
  write("a.sh", R"(printf '111\n444\n998\n')");
  const Outcome outcome = judge("test a.sh");
  for (const char* said : {"test 3, line 3, column 1", "input from line 6", "333 333 333"}) {
    EXPECT_TRUE(ended(outcome, 1, said));
  }
  EXPECT_THAT(outcome.out, Not(testing::ContainsRegex("111|222|444")));
}

}  // namespace
}  // namespace judge
