#include "formats/load.hpp"

#include <map>
#include <random>
#include <tuple>
#include "base/error.hpp"
#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

class Layouts : public Playground {
 protected:
  // Each case as "NAME:ANSWER", for a folder with just these files.
  Words pairs_of(const std::string& files) {
    fs::remove_all(path("p"));
    for (const std::string& file : split_words(files)) write("p/" + file, "");
    problem = load_problem(path("p"));
    Words pairs;
    for (const CaseRef& test : problem.cases) {
      pairs.push_back(test->name + ':' + replace_all(test->answer, path("p").string() + '/', ""));
    }
    return pairs;
  }

  std::string error_with(const std::string& yaml) {
    write("p/problem.yaml", yaml);
    try {
      problem = load_problem(path("p"));
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  Words notes() const {
    Words messages;
    for (const Unused& unused : problem.unused) messages.push_back(unused.message);
    return messages;
  }

  Problem problem;
};

TEST_F(Layouts, PlainFoldersAsPeopleKeepThem) {
  EXPECT_THAT(pairs_of("1.in 1.out 2.in 2.ans 2.out 3.in 10.IN 10.OUT"),
              ElementsAre("1:1.out", "2:2.ans", "3:", "10:10.OUT"));
  EXPECT_THAT(notes(), IsEmpty());
  EXPECT_THAT(pairs_of("in/a.in out/a.out in/1.txt out/1.txt in/b out/b"),
              ElementsAre("in/1:out/1.txt", "in/a:out/a.out", "in/b:out/b"));
  EXPECT_THAT(pairs_of("input1.txt output1.txt 2_in.txt 2_ans.txt"),
              ElementsAre("2_in:2_ans.txt", "input1:output1.txt"));
  EXPECT_THAT(pairs_of("input/input00.txt output/output00.txt"),
              ElementsAre("input/input00:output/output00.txt"));
  EXPECT_THAT(pairs_of("01 01.a 02 big big.a"), ElementsAre("01:01.a", "02:", "big:big.a"));
  EXPECT_THAT(pairs_of("1 1.a 1.in 1.ans"), ElementsAre("1:1.a", "1.in:1.ans"));
  EXPECT_THAT(pairs_of("x.in.1 x.out.1 y.in.txt y.out.txt"),
              ElementsAre("x.in.1:x.out.1", "y.in:y.out.txt"));
  EXPECT_THAT(pairs_of("g/h/1.in g/h/1.out 'é *.v2.in' 'é *.v2.out'"),
              ElementsAre("g/h/1:g/h/1.out", "é *.v2:é *.v2.out"));
  EXPECT_THAT(pairs_of("fan-in.in fan-in.out fan-out.in fan-out.out"),
              ElementsAre("fan-in:fan-in.out", "fan-out:fan-out.out"));
}

TEST_F(Layouts, OtherFilesAreNoCasesAndStrayAnswersAreNamed) {
  EXPECT_THAT(pairs_of("1.in 1.out .1.in.swp 1.in~ input.cpp README notes.txt 4.out"),
              ElementsAre("1:1.out"));
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("without an input is not judged: 4.out"),
                                   HasSubstr("neither an input nor its answer: notes.txt"),
                                   HasSubstr("such as --checker names it: input.cpp")));
  fs::create_directory_symlink(".", path("p/loop"));
  EXPECT_EQ(load_problem(path("p")).cases.size(), 1);
}

TEST_F(Layouts, NamesThatOnlyATwinExplains) {
  EXPECT_THAT(
      pairs_of("t.dummy.in.1 t.dummy.out.1 t.in.1a t.out.1a t.in.a t.out.a 5.tst 5.ans"),
      ElementsAre("5:5.ans", "t.dummy.in.1:t.dummy.out.1", "t.in.1a:t.out.1a", "t.in.a:t.out.a"));
  EXPECT_THAT(pairs_of("in/A.txt in/a.txt in/fan-out.txt out/A.txt out/a.txt out/fan-out.txt"),
              ElementsAre("in/A:out/A.txt", "in/a:out/a.txt", "in/fan-out:out/fan-out.txt"));
  EXPECT_THAT(notes(), IsEmpty());
  EXPECT_THAT(pairs_of("1.in 1.input 1.ans 1.out 2.in.gz 2.out.gz big.txt"),
              ElementsAre("1:1.ans", "1.input:"));
  write("p/1.out", "mine");
  problem = load_problem(path("p"));
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("2.in.gz, 2.out.gz, big.txt"),
                                   HasSubstr("1.ans and not 1.out")));
}

TEST_F(Layouts, AnotherTypeOfFileIsNamedAndNeverACase) {
  for (const std::string type : {"gz", "bak", "lz4", "swap", "c"}) {
    EXPECT_THAT(pairs_of(fmt::format("1.in.{0} 1.out.{0}", type)), IsEmpty()) << type;
    EXPECT_THAT(notes(), ElementsAre(HasSubstr("1.in." + type)));
  }
  pairs_of("1.out.7z");
  write("p/1.in.7z", std::string("7z\0", 3));
  EXPECT_THAT(load_problem(path("p")).cases, IsEmpty());
}

TEST_F(Layouts, AnUnknownFolderOrProgramOfAPackageIsAGapWhateverItsName) {
  for (const std::string part : {"anything.py", "extras/x", "LICENSE"}) {
    pairs_of("data/secret/1.in testlib.h README.md " + part);
    ASSERT_THAT(notes(), ElementsAre(testing::EndsWith(part.substr(0, part.find('/')))));
    EXPECT_EQ(problem.unused[0].is_gap(), part != "LICENSE");
  }
}

TEST_F(Layouts, AnyOtherSourceKeepsWhatIsSavedOutOfTheSharedFolder) {
  pairs_of("a.cpp debug.h test/1.in");
  EXPECT_EQ(load_problem_of(path("p/a.cpp"), {}).save.cases.path, path("p/test"));
  write("p/brute.cpp", "");
  const SavePaths save = load_problem_of(path("p/a.cpp"), {}).save;
  EXPECT_EQ(save.cases.path / save.cases.prefix, path("p/a-"));
  EXPECT_EQ(save.options, path("p/a.judge.yaml"));
}

TEST_F(Layouts, ACaseThatWasSavedForAnotherSourceIsNeverJudged) {
  for (const std::string kind : {"counterexample", "original", "worst"}) {
    pairs_of("a.cpp a.in a2-" + kind + "-1.in");
    EXPECT_THAT(load_problem_of(path("p/a.cpp"), {}).cases, testing::SizeIs(1)) << kind;
  }
}

TEST_F(Layouts, AnyFolderWithInputsBesideASourceIsNamed) {
  pairs_of("a.cpp a.in b.cpp b/1.in lib/x.h prover/deep/1.in");
  problem = load_problem_of(path("p/a.cpp"), {});
  EXPECT_THAT(notes(), ElementsAre(testing::EndsWith("names the folder: prover/")));
}

TEST_F(Layouts, TwoNamesThatDifferInOneTellingWordAreACase) {
  for (const auto& [input, answer] : {std::pair{"I.1", "O.1"},
                                      {"a.i1", "a.o1"},
                                      {"1.i", "1.o"},
                                      {"i/1.txt", "o/1.txt"},
                                      {"1.in", "1.ou"},
                                      {"1.dat", "1.res"},
                                      {"t.stdin", "t.stdout"},
                                      {"in1.txt", "res1.txt"},
                                      {"data1.txt", "ans1.txt"},
                                      {"tests/1.txt", "results/1.txt"}}) {
    EXPECT_THAT(pairs_of(join({input, answer}, " ")),
                ElementsAre(testing::EndsWith(std::string(":") + answer)));
    EXPECT_THAT(notes(), IsEmpty()) << input;
  }
  EXPECT_THAT(pairs_of("a.I.1 a.O.1 c.I.1 c.O.1"), ElementsAre("a.I.1:a.O.1", "c.I.1:c.O.1"));
  for (const char* files : {"a.in i.in", "a/1.txt b/1.txt", "a.txt b.txt i.txt", "1.err 1.out",
                            "1.in 1.mine", "problem.txt solution.txt"}) {
    EXPECT_THAT(pairs_of(files), testing::Each(testing::EndsWith(":"))) << files;
  }
}

TEST_F(Layouts, WhateverCouldRuleOnPlainCasesIsNamed) {
  for (const std::string file : {"config.yaml", "init.yml", "config.json", "task.toml", "a/b.xml",
                                 "problem.conf", "sub/judge.yaml", "chk.cc", "spj.exe"}) {
    pairs_of("1.in 1.out judge.yaml best_scores.yaml README.md 1.png generators/gen.py " + file);
    ASSERT_THAT(notes(), ElementsAre(testing::AllOf(HasSubstr("not applied"),
                                                    testing::EndsWith(": " + file))));
    EXPECT_EQ(problem.unused[0].is_gap(), file != "chk.cc" && file != "spj.exe");
  }
}

TEST_F(Layouts, APackageBelowAFolderIsNeverTakenForPlainCases) {
  EXPECT_THAT(pairs_of("common/x.h a/b/data/secret/1.in"), ElementsAre("secret/1:"));
  EXPECT_TRUE(problem.is_package);
  EXPECT_THAT(pairs_of("a/data/secret/1.in b/data/secret/1.in"), IsEmpty());
  EXPECT_THAT(notes(), ElementsAre(testing::EndsWith(": a, b")));
  EXPECT_THAT(pairs_of("2.in a/data/secret/1.in env/pyvenv.cfg env/3"), ElementsAre("2:"));
  EXPECT_THAT(notes(), ElementsAre(testing::EndsWith(": a")));
}

TEST_F(Layouts, UnderAnyNamingSchemeEveryInputIsJudgedOrNamed) {
  const Words schemes{"@.#",   "#/@",     "#/@.txt",  "#@.txt", "@_#.txt", "t.#.@",
                      "t.@.#", "@.#.txt", "#/#@.dat", "g@/t.#", "@.#.x"};
  const std::vector<std::pair<const char*, const char*>> roles{
      {"in", "out"}, {"in", "ans"},  {"input", "output"}, {"IN", "OUT"},
      {"i", "r"},    {"dat", "sol"}, {"q", "a"},          {"ulaz", "izlaz"}};
  const Words ids{"1", "02", "1a", "b", "B", "a", "big-1", "x.y", "fan-in", "fan-out", "é"};
  std::mt19937 random(3);
  const auto any = [&](const auto& choices) { return choices[random() % choices.size()]; };
  for (int round = 0; round < 300; ++round) {
    std::map<std::string, std::string> answers;
    const auto [input_word, answer_word] = any(roles);
    for (const std::string& scheme : {any(schemes), any(schemes)}) {
      for (const std::string& id : {any(ids), any(ids)}) {
        // If no word that the judge knows stands apart, fan-out is fairly taken for fan-in's
        // answer.
        const bool is_plain = lowercase(input_word).starts_with("in") && scheme != "#@.txt";
        const std::string name =
            replace_all(scheme, "@", is_plain ? id : replace_all(id, "fan-", "fan"));
        answers[replace_all(name, "#", input_word)] = replace_all(name, "#", answer_word);
      }
    }
    Words files;
    for (const auto& [input, answer] : answers) files.insert(files.end(), {input, answer});
    pairs_of(join(files, " "));
    std::string accounted = join(notes(), " ");
    for (const CaseRef& test : problem.cases) accounted += ' ' + test->input;
    for (const auto& entry : answers) {
      ASSERT_THAT(accounted, HasSubstr(entry.first)) << join(files, " ");
    }
  }
}

TEST_F(Layouts, WhateverAPackageHoldsInVainIsNamed) {
  pairs_of(
      "data/secret/1.in data/secret/1.png data/secret/2.IN data/secret/3.yaml "
      "data/secret/4.files/x data/secret/testdata.yaml "
      "static_validator/v.py output_validater/v.py submissions/loose.py README.md");
  write("p/data/secret/test_group.yaml",
        "output_validator_arg: [x]\ninput_validator_args: {none: [x]}");
  write("p/.timelimit", "3");
  ASSERT_EQ(error_with("type: interactiv\nlimits: {memroy: 64, time_limit: 1, time_limit: 2}"), "");
  for (const char* named : {"2.IN", "3.yaml", "4.files/x", "testdata.yaml", "static_validator",
                            "output_validater", "loose.py", "'output_validator_arg'", "'none'",
                            "3 s", "'interactiv'", "'memroy'", "repeated key 'time_limit'"}) {
    EXPECT_THAT(notes(), testing::Contains(HasSubstr(named)));
  }
  EXPECT_THAT(join(notes(), " "), Not(testing::ContainsRegex("png|README")));
  EXPECT_EQ(problem.limits.memory_mib, 2048);
  EXPECT_EQ(problem.limits.checker_seconds, 60);
}

TEST_F(Layouts, AKeyThatHasNoEffectWhereItStandsIsAGap) {
  for (const auto& [file, text, key] :
       {std::tuple{"problem.yaml", "grading: {accept_score: 50}", "accept_score"},
        {"problem.yaml", "limits: {time_multipliers: {ac_to_time_limit: 3}}", "time_multipliers"},
        {"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_multiplier: 3}",
         "time_multiplier"},
        {"data/secret/testdata.yaml", "scoring: {score: 30}", "scoring"},
        {"data/secret/1.yaml", "accept_score: 7", "accept_score"},
        {"domjudge-problem.ini", "special_run=''\nspecial_compare='float'", "special_compare"}}) {
    pairs_of("data/secret/1.in");
    write(std::string("p/") + file, text);
    problem = load_problem(path("p"));
    ASSERT_THAT(notes(), ElementsAre(HasSubstr(key))) << text;
    EXPECT_TRUE(problem.unused[0].is_gap());
  }
}

TEST_F(Layouts, ScoresOutsideSecretAndFlagsForSeveralValidatorsAreNamed) {
  for (const auto& [file, text, note] :
       {std::tuple{"data/test_group.yaml", "max_score: 50", "only in data/secret"},
        {"data/sample/test_group.yaml", "score_aggregation: min", "only in data/secret"},
        {"data/secret/test_group.yaml", "output_validator_args: {a: [], b: []}", "same flags"}}) {
    pairs_of("data/sample/1.in data/secret/1.in");
    write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
    write(std::string("p/") + file, text);
    problem = load_problem(path("p"));
    EXPECT_THAT(notes(), ElementsAre(HasSubstr(note))) << text;
  }
}

TEST_F(Layouts, ASecondYamlDocumentIsRefusedUnlessItIsEmpty) {
  for (const char* text :
       {"name: A\n---\nlimits: {memory: 100}\n", " name: A\nlimits: {memory: 100}\n",
        "{name: A}\n, {limits: {memory: 100}}\n", "\n,"}) {
    EXPECT_THAT(error_with(text), HasSubstr("problem.yaml:2: a second document")) << text;
  }
  for (const char* text :
       {"---\nlimits: {memory: 100}\n---\n# End\n", "limits: {memory: 100}\n...\n"}) {
    ASSERT_EQ(error_with(text), "");
    EXPECT_EQ(problem.limits.memory_mib, 100);
  }
}

TEST_F(Layouts, AChoiceIsUnderstoodOrRefused) {
  write("p/output_validators/v.py", "");
  ASSERT_EQ(error_with("validation: {interactive: True}\nallow_file_writing: No"), "");
  EXPECT_TRUE(problem.is_interactive());
  EXPECT_FALSE(problem.limits.may_create_files);
  EXPECT_THAT(error_with("validation: {interactive: ture}"), HasSubstr("true or false"));
  EXPECT_THAT(error_with("allow_file_writing: never"), HasSubstr("true or false"));
  EXPECT_THAT(error_with("grading: {objective: minimum}"), HasSubstr("min or max"));
}

TEST_F(Layouts, ASubmissionIsHeldToEachOfItsTags) {
  pairs_of("data/secret/1.in");
  write("p/submissions/other/a.py", "# @EXPECTED_RESULTS@: TIMELIMIT\n# @EXPECTED_SCORE@: 30\n");
  ASSERT_EQ(error_with("type: scoring"), "");
  const Expectation& expected = problem.submissions.at(0).expectations.at(0);
  EXPECT_THAT(expected.overall, ElementsAre(Verdict::TLE));
  EXPECT_EQ(expected.score, std::pair(30.0, 30.0));
}

TEST_F(Layouts, WhateverPolygonExpectsIsCheckedOrNamed) {
  pairs_of("1 1.a c.cpp");
  const std::string source = "<source path='c.cpp'/>";
  const std::string tests =
      "<testset><input-path-pattern>none/%d</input-path-pattern>"
      "<tests><test verdict='ok'/></tests></testset>";
  write(
      "p/problem.xml",
      "<problem><judging><testset name='tests'><time-limit>1000</time-limit>"
      "<memory-limit>67108864</memory-limit><input-path-pattern>%d</input-path-pattern>"
      "<answer-path-pattern>%d.a</answer-path-pattern><tests><test/></tests></testset></judging>"
      "<assets><checker>" +
          source + tests + "</checker><validator>" + source + tests +
          "</validator><solutions><solution tag='main'>" + source +
          "<extra-tags><extra-tag group='none' tag='accepted'/></extra-tags>"
          "</solution></solutions></assets><files><resources><file path='g.pas' for-types='pas.*'>"
          "<assets><asset name='solution'/></assets></file></resources></files></problem>");
  problem = load_problem(path("p"));
  EXPECT_THAT(notes(), testing::UnorderedElementsAre(
                           HasSubstr("checker test 1"), HasSubstr("validator test 1"),
                           HasSubstr("extra tag"), HasSubstr("g.pas is not added")));
}

TEST_F(Layouts, AFolderOfTestsThatYieldsNoCaseStillHasItsFilesNamed) {
  for (const std::string cases : {"a.in", "tests/1.in"}) {
    pairs_of("a.cpp test/2.out test/unit.py " + cases);
    problem = load_problem_of(path("p/a.cpp"), {});
    EXPECT_THAT(notes(), ElementsAre("in test/: an answer without an input is not judged: 2.out"));
  }
}

TEST_F(Layouts, ARememberedStatementIsNoGap) {
  for (const std::string extension : {"", ".htm", ".md"}) {
    pairs_of("1.in 1.ans judge.statement-1c29f3eb" + extension);
    EXPECT_THAT(notes(), IsEmpty()) << extension;
  }
}

TEST_F(Layouts, AnEscapedQuoteInARecipeHidesNoComment) {
  pairs_of("generators/gen.py");
  write("p/generators/recipe.txt", R"(x gen it\'s "\" #" '\' # a comment)");
  ASSERT_EQ(error_with(""), "");
  EXPECT_THAT(problem.recipe.value().lines.at(0).arguments, ElementsAre("it's", "\" #", "\\"));
}

TEST_F(Layouts, AFileThatEndsInYmlIsNamed) {
  for (const std::string file :
       {"data/testdata.yml", "data/secret/test_group.yml", "data/secret/1.yml", "problem.yml",
        "submissions/submissions.yml"}) {
    pairs_of("problem.yaml data/secret/1.in data/secret/1.ans " + file);
    ASSERT_THAT(notes(), ElementsAre(testing::StartsWith(file + " is not read")));
    EXPECT_TRUE(problem.unused[0].is_gap());
  }
}

TEST_F(Layouts, PackagesAreInLexicographicOrder) {
  EXPECT_THAT(pairs_of("data/secret/2.in data/secret/10.in data/secret/a-b.in data/secret/a/1.in "
                       "data/sample/9.in data/invalid_input/1.in data/secret/5.ans"),
              ElementsAre("sample/9:", "secret/10:", "secret/2:", "secret/a/1:", "secret/a-b:"));
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("secret/5.ans")));
}

TEST_F(Layouts, GroupsInheritEachKeySeparately) {
  pairs_of("data/sample/1.in data/secret/g/h/1.in");
  write("p/data/secret/testdata.yaml",
        "output_validator_flags: float_tolerance 0.5\ninput_validator_flags: a\n");
  write("p/data/secret/g/testdata.yaml", "input_validator_flags: {name: v, flags: b c}\n");
  ASSERT_EQ(error_with("validator_flags: case_sensitive float_tolerance 0.25"), "");
  EXPECT_EQ(problem.cases[0]->settings->comparison.absolute_tolerance, 0.25);
  const CaseSettings& deep = *problem.cases[1]->settings;
  EXPECT_TRUE(deep.comparison.case_sensitive);
  EXPECT_EQ(deep.comparison.absolute_tolerance, 0.5);
  EXPECT_THAT(deep.validator_arguments.at("v"), ElementsAre("b", "c"));
}

TEST_F(Layouts, MetadataMayBeUntidy) {
  ASSERT_EQ(error_with("\xEF\xBB\xBFproblem_format_version: 2025-09\r\n\r\ncolour: red \r\ntype: "
                       "[scoring]\r\nlimits:\r\n  memory: 512 \r\n"),
            "");
  EXPECT_EQ(problem.limits.memory_mib, 512);
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("problem.yaml:3: the unknown key 'colour'")));
  EXPECT_TRUE(problem.is_scored);
  write("p/domjudge-problem.ini", "name = 'x'\r\ntimelimit = '2.5'\r\n");
  ASSERT_EQ(error_with(""), "");
  EXPECT_EQ(problem.limits.cpu_seconds, 2.5);
}

TEST_F(Layouts, WhatWouldBeJudgedWronglyIsRefused) {
  EXPECT_THAT(error_with("type: submit-answer"),
              HasSubstr("submit-answer problem, which is not supported"));
  EXPECT_THAT(error_with("validation: custom"), HasSubstr("nothing in output_validators/"));
  EXPECT_THAT(error_with("limits:\n  time_limit: 2s"),
              HasSubstr("problem.yaml:2: limits.time_limit must be a number"));
  EXPECT_THAT(error_with("limits:\n\tmemory: 2"), HasSubstr("line 2 is indented with a tab"));
  EXPECT_THAT(error_with("a:\u00A0b\nc: d"), HasSubstr("line 1 has a no-break space"));
  EXPECT_THAT(error_with("limits: 2"), HasSubstr("problem.yaml:1"));
  EXPECT_THAT(error_with("name: x\nlimits: ]"), HasSubstr("problem.yaml:2"));
  EXPECT_THAT(error_with("validator_flags: case_sensitiv"), HasSubstr("no flag 'case_sensitiv'"));
  EXPECT_THAT(error_with("validator_flags: float_tolerance"), HasSubstr("needs a number"));
  write("p/data/secret/test_group.yaml",
        "output_validator_args: [float_tolerance, 1e-6, float_absolute_tolerance, 1]");
  EXPECT_THAT(error_with("problem_format_version: 2025-09"),
              HasSubstr("test_group.yaml:1: float_absolute_tolerance repeats"));
}

TEST_F(Layouts, ALoadedPackageIsComplete) {
  pairs_of(
      "data/secret/generated/old.in data/secret/generated/mine.in data/invalid_input/1.in "
      "generators/gen.py "
      "input_validators/v.py submissions/accepted/a.py submissions/accepted/reference.py "
      "submissions/wrong_answer/b.py");
  write("p/generators/recipe.txt", "new gen 1\n");
  write("p/data/secret/generated/.stamps", "old 1\n");
  ASSERT_EQ(error_with(""), "");
  ASSERT_EQ(problem.cases.size(), 2);
  EXPECT_EQ(problem.cases[0]->name, "secret/generated/mine");
  EXPECT_EQ(problem.cases[1]->answer, path("p/data/secret/generated/new.ans"));
  EXPECT_EQ(problem.invalid_inputs.size(), 1);
  EXPECT_EQ(problem.validators.size(), 1);
  EXPECT_EQ(problem.reference.value().source.filename(), "reference.py");
  EXPECT_EQ(problem.stress_generators.at(0).generator.source.filename(), "gen.py");
  EXPECT_TRUE(problem.submissions.at(0).bounds_limit_on("secret/1"));
  EXPECT_FALSE(problem.submissions.at(2).bounds_limit_on("secret/1"));
}

}  // namespace
}  // namespace judge
