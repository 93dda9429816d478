// Holds exports against what DOMjudge 9.0, DOMjudge's main branch and problemtools do with them.
#include <unistd.h>
#include <yaml-cpp/yaml.h>
#include <array>
#include <map>
#include <regex>

#include "tests/package_playground.hpp"

namespace judge {
namespace {

enum class Importer { domjudge_9, domjudge_main, problemtools };
constexpr std::array all_importers{Importer::domjudge_9, Importer::domjudge_main,
                                   Importer::problemtools};

class SlowExportTargets : public PackagePlayground {
 protected:
  void write_pass_fail(const std::string& keys = "") const {
    fs::remove_all(path("p"));
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n" + keys);
    write_doubling_case("sample/1", 1);
    write_doubling_case("secret/1", 2);
    write_solution("p/submissions/accepted/right.sh");
  }

  // Unpacks the export into the folder `domjudge` or `kattis/p`, and builds its validator.
  void export_to(const std::string& target) const {
    ASSERT_TRUE(ended(judge("export p --output out.zip --to " + target), 0, "wrote"));
    write("unpack.sh", R"(set -e; rm -rf $1; python3 -m zipfile -e out.zip $1
[ $1 = domjudge ] || { mv kattis/* kattis/top; mv kattis/top kattis/p; }
for build in $(find $1 -path '*output_validator*' -name build); do
  cd $(dirname $build); chmod +x build run; ./build
done)");
    ASSERT_TRUE(ended(run("sh unpack.sh " + target), 0));
  }
  void export_to_both() const {
    export_to("domjudge");
    export_to("kattis");
  }

  YAML::Node yaml(const fs::path& file) const {
    return exists(file) ? YAML::LoadFile(path(file)) : YAML::Node(YAML::NodeType::Map);
  }

  // The validator's exit status, and its score if it writes one, for an output on data/NAME.
  std::string ruling(Importer importer, const std::string& name, const std::string& output) const {
    const fs::path top = importer == Importer::problemtools ? "kattis/p" : "domjudge";
    const fs::path data = top / "data" / name;
    const YAML::Node problem = yaml(top / "problem.yaml");
    const auto shared = problem["validator_flags"].as<std::string>("");
    const auto own =
        yaml(data.parent_path() / "testdata.yaml")["output_validator_flags"].as<std::string>("");
    std::string rest = "feedback/ " + shared;
    if (importer == Importer::problemtools) rest += ' ' + own;
    if (importer == Importer::domjudge_main && !own.empty()) rest = "feedback/ " + own;
    if (importer != Importer::problemtools &&
        contains(problem["validation"].as<std::string>(), "interactive")) {
      rest = "feedback";
    }
    fs::remove_all(path("feedback"));
    fs::create_directory(path("feedback"));
    write("testdata.in", read(data.string() + ".in"));
    write("testdata.out", read(data.string() + ".ans"));
    const Outcome outcome = run(path(top / "output_validators/validator/run").string() +
                                    " testdata.in testdata.out " + rest,
                                output + '\n');
    return std::to_string(outcome.status) +
           (exists("feedback/score.txt") ? ' ' + std::string(trim(read("feedback/score.txt")))
                                         : "");
  }

  void expect_refusal(const Words& targets, const std::string& reason) const {
    for (const std::string& target : targets) {
      EXPECT_TRUE(ended(judge("export p --to " + target), 2, reason)) << target;
      EXPECT_FALSE(exists("p.zip")) << target << ": " << reason;
    }
  }
};

TEST_F(SlowExportTargets, TestlibProgramsRuleHoweverTheyAreCalled) {
  for (const bool is_interactive : {false, true}) {
    write_pass_fail(is_interactive ? "type: interactive" : "");
    write_testlib("p/output_validator");
    write_program(
        "p/output_validator/check.c",
        is_interactive
            ? R"(registerInteraction(v); int x = readInt(inf); printf("%d\n", x); fflush(stdout); return readInt(ouf) != 2 * x;)"
            : "registerTestlibCmd(v); return readInt(ouf) != readInt(ans);");
    export_to_both();
    for (const Importer importer : all_importers) {
      EXPECT_EQ(ruling(importer, "secret/1", "4"), "42");
      EXPECT_EQ(ruling(importer, "secret/1", "5"), "43");
      EXPECT_EQ(ruling(importer, "secret/1", "junk"), "43");
    }
  }
}

TEST_F(SlowExportTargets, EachCaseGetsItsArgumentsAndAFolderThatEndsInASlash) {
  for (const bool is_interactive : {false, true}) {
    write_pass_fail(is_interactive ? "type: interactive" : "");
    write_doubling_case("secret/1", 1);  // It is the sample again, with other arguments.
    write("p/data/sample/test_group.yaml", "output_validator_args: ['0']");
    write("p/data/secret/test_group.yaml", "output_validator_args: ['3']");
    write_script("p/output_validator/run",
                 std::string(is_interactive ? "cat $1; " : "") +
                     "read got; echo $(wc -c <$2) >$3judgemessage.txt\n"
                     "[ $got -ge $(cat $2) -a $got -le $(($(cat $2) + $4)) ] && exit 42; exit 43");
    export_to_both();
    for (const Importer importer : all_importers) {
      EXPECT_EQ(ruling(importer, "sample/1", "4"), "43");
      EXPECT_EQ(ruling(importer, "secret/1", "4"), "42");
      EXPECT_EQ(read("feedback/judgemessage.txt"), "2\n");
    }
  }
}

TEST_F(SlowExportTargets, ARejectionScoresZeroOnlyForDomjudge) {
  for (const bool is_interactive : {false, true}) {
    write_pass_fail(is_interactive ? "type: [scoring, interactive]" : "type: scoring");
    fs::remove_all(path("p/data/secret"));
    write("p/data/secret/a/test_group.yaml", "max_score: 40\nscore_aggregation: min");
    write("p/data/secret/b/test_group.yaml",
          "max_score: 60\nscore_aggregation: min\nrequire_pass: sample");
    write_doubling_case("secret/a/1", 2);
    write_doubling_case("secret/b/1", 2);
    write("p/output_validator/check.sh",
          std::string(is_interactive ? "cat $1; " : "") +
              "read got; [ $got = $(cat $2) ] && exit 42; [ $got = 5 ] || exit 43\n"
              "kind=multiplier; echo 0.5 >$3/score_$kind.txt; exit 42");
    export_to_both();
    for (const Importer importer : {Importer::domjudge_main, Importer::problemtools}) {
      EXPECT_EQ(ruling(importer, "secret/a/1", "4"), "42 40");
      EXPECT_EQ(ruling(importer, "secret/b/own/1", "5"), "42 30");
      EXPECT_EQ(ruling(importer, "secret/b/needs-sample/1", "2"), "42 60");
      EXPECT_EQ(ruling(importer, "secret/a/1", "9"),
                importer == Importer::problemtools ? "43" : "43 0");
    }
  }
  fs::remove_all(path("p/data/secret/b"));
  fs::remove(path("p/data/secret/a/test_group.yaml"));
  write("p/problem.yaml", "type: scoring\nvalidation: custom score\nlimits: {time_limit: 1}");
  write("p/data/secret/testdata.yaml", "grader_flags: min");
  write("p/output_validator/check.sh",
        "read got; [ $got = $(cat $2) ] || exit 43; echo 7 >$3/score.txt; exit 42");
  export_to("domjudge");
  EXPECT_EQ(ruling(Importer::domjudge_main, "secret/a/1", "4"), "42 7");
  EXPECT_EQ(ruling(Importer::domjudge_main, "secret/a/1", "9"), "43 0");
}

TEST_F(SlowExportTargets, StringsStayStringsAndNumbersNumbers) {
  write_pass_fail("name: '2048'\nsource: '2024-01-01'\ncredits: 'no'");
  write("p/data/secret/test_group.yaml", "input_validator_args: ['1000']");
  write("p/input_validators/valid.sh", "exit 42");
  export_to_both();
  for (const std::string top : {"domjudge", "kattis/p"}) {
    for (const char* line :
         {R"(name: "2048")", R"(source: "2024-01-01")", R"(author: "no")", "memory: 2048\n"}) {
      EXPECT_THAT(read(top + "/problem.yaml"), HasSubstr(line));
    }
  }
  EXPECT_EQ(read("kattis/p/data/secret/testdata.yaml"), "input_validator_flags: \"1000\"\n");
  EXPECT_TRUE(exists("kattis/p/input_validators/valid/build"));
}

TEST_F(SlowExportTargets, KattisGetsOnlyNamesAndPartsThatProblemtoolsTakes) {
  write_passes();
  write_doubling_case("secret/a+b/c+d", 4);
  write_doubling_case("secret/a_b/c_d", 5);
  write_solution("p/submissions/accepted/a+b.sh");
  write_solution("p/submissions/accepted/a_b.sh");
  for (const char* file : {"attachments/tool.py", "attachments/old/tool.py",
                           "attachments/x/-y z.txt", "statement/a b.png"}) {
    write(std::string("p/") + file, file);
  }
  write("p/data/sample/1.interaction", "<3\n>6\n");
  write("p/statement/problem.no.md", "![](<a b.png>)");
  export_to("kattis");
  const std::regex allowed("[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}");
  for (const fs::path& file : fs::recursive_directory_iterator(path("kattis/p"))) {
    EXPECT_TRUE(std::regex_match(file.filename().native(), allowed)) << file;
  }
  EXPECT_EQ(list_folder(path("kattis/p/attachments")).size(), 3);
  EXPECT_EQ(files_of(path("kattis/p/attachments")).size(), 3);
  EXPECT_EQ(read("kattis/p/attachments/tool.py"), "attachments/tool.py");
  EXPECT_EQ(files_of(path("kattis/p/submissions/accepted")).size(), 3);
  EXPECT_TRUE(exists("kattis/p/input_validators/accepts_all/build"));
  EXPECT_TRUE(exists("kattis/p/output_validator/validator/build"));
  EXPECT_EQ(read("kattis/p/data/sample/1.interaction"), "<3\n>6\n");
  const YAML::Node problem = yaml("kattis/p/problem.yaml");
  EXPECT_TRUE(std::regex_match(problem["uuid"].Scalar(),
                               std::regex("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")));
  EXPECT_THAT(read("kattis/p/problem.yaml"), HasSubstr("name:\n  \"no\": \"p\""));
  std::smatch image;
  const std::string latex = read("kattis/p/statement/problem.no.tex");
  ASSERT_TRUE(std::regex_search(latex, image, std::regex(R"(includegraphics\{(.*)\})")));
  EXPECT_TRUE(exists("kattis/p/statement/" + image.str(1)));
}

TEST_F(SlowExportTargets, WhatATargetWouldJudgeDifferentlyIsRefused) {
  const Words both{"domjudge", "kattis"};
  const std::string legacy = "limits: {time_limit: 1}\n";
  struct Loss {
    std::map<std::string, std::string> files;
    Words targets;
    std::string reason;
  };
  for (const Loss& loss : std::vector<Loss>{
           {{{"include/cpp/grader.cpp", "int main() {}"}}, {"domjudge"}, "a grader"},
           {{{"data/sample/1.yaml", "args: [x]"}}, both, "the arguments that solutions get"},
           {{{"data/secret/1.files/x", "x"}}, both, "the files that a case brings"},
           {{{"data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]"}},
            {"domjudge"},
            "compares all cases alike"},
           {{{"output_validator/run.sh", "[ $(cat) = $(cat $2) ] && exit 42; exit 43"},
             {"output_validator/in/x.txt", ""}},
            {"domjudge"},
            "the folders inside"},
           {{{"problem.yaml", "limits: {time_limit: 1, code: 9}"}}, {"domjudge"}, "limits.code"},
           {{{"problem.yaml", legacy + "problem_format_version: 2025-09\nlanguages: [bash]"}},
            both,
            "list of languages"},
           {{{"problem.yaml", legacy + "license: GPL"}}, {"kattis"}, "the license 'GPL'"},
           {{{"problem.yaml", legacy + "type: scoring\ngrading: {objective: min}"}},
            {"domjudge"},
            "lower score"},
           {{{"problem.yaml", legacy + "type: scoring"},
             {"data/testdata.yaml", "reject_score: 0.5"}},
            {"domjudge"},
            "reject_score"},
           {{{"problem.yaml", legacy}, {"data/testdata.yaml", "grader_flags: ignore_sample"}},
            both,
            "ignore_sample without"},
           {{{"statement/problem.en.md", "![](../problem.yaml)"}},
            both,
            "no file in its folder"}}) {
    write_pass_fail();
    for (const auto& [name, text] : loss.files) write("p/" + name, text);
    expect_refusal(loss.targets, loss.reason);
  }
}

TEST_F(SlowExportTargets, AStatementKeepsItsFormulasTablesSamplesAndLanguages) {
  write_pass_fail("name: {en: Twice, sv: Dubbelt}");
  write_doubling_case("sample/2", 77);
  write("p/statement/dot.png", "four");
  write("p/statement/problem.sv.md", "Dubbla talet.");
  write("p/statement/problem.en.md",
        R"(Let $a \leqslant b \rightarrow \neg c$ cost $5 or $6. ![](dot.png)

| Group | Limit |
|---|---|
| 1 | $|s| < 9$ |

{{nextsample}}

Between the samples: $$\frac{1}{2}$$
)");
  export_to_both();
  const Outcome browser = run(
      std::string("chromium --headless --disable-gpu --disable-quic --no-first-run "
                  "--disable-background-networking "
                  "--disable-component-update --disable-sync --dump-dom --user-data-dir=profile ") +
      (getuid() == 0 ? "--no-sandbox " : "") +
      shell_quote("file://" + path("domjudge/problem_statement/problem.html").string()));
  const std::string page = browser.out.substr(0, browser.out.find("<script>"));
  std::size_t at = 0;
  for (const char* part : {"⩽</mo>", "→</mo>", "¬</m", "cost $5 or $6", "base64,Zm91cg==\"",
                           "<th>Limit</th>", "&lt;</mo>", "<pre>1\n", "Between", "<mfrac>",
                           "<pre>77\n", "<h1>Dubbelt</h1>", "Dubbla talet."}) {
    ASSERT_NE(at = page.find(part, at), std::string::npos) << part << " in " << page;
  }
  const std::string latex = read("kattis/p/problem_statement/problem.en.tex");
  for (const char* part : {R"($a \leqslant b \rightarrow \neg c$)", "{tabular}", "1 & $|s| < 9$",
                           R"(\[\frac{1}{2}\])"}) {
    EXPECT_THAT(latex, HasSubstr(part));
  }
  EXPECT_THAT(page + latex, Not(HasSubstr("nextsample")));
  EXPECT_THAT(read("kattis/p/problem_statement/problem.sv.tex"),
              HasSubstr("\\problemname{Dubbelt}"));
}

}  // namespace
}  // namespace judge
