// Whose programs and flags run in the sandbox when no option says, and what they get to see there.

#include <fmt/format.h>

#include "tests/user_playground.hpp"

namespace judge {
namespace {

// A program shows that it had the user's rights by leaving a marker file.
class TrustEndToEnd : public UserPlayground {
 protected:
  TrustEndToEnd() {
    fs::create_directory(path("marks"));
    write("mine.sh", mark("mine") + "echo 2");
    write("mine.c", "#include <stdio.h>\nint main() { puts(\"2\"); }");
  }

  std::string mark(const std::string& name) const {
    return "touch " + path("marks/" + name).string() + " 2>&-; ";
  }

  // Those left since the last look.
  Words marks() const {
    Words names = files_of(path("marks"), Naming::relative);
    for (const std::string& name : names) fs::remove(path("marks") / name);
    return names;
  }

  // It states no time limit, so that even `judge test` runs its submission.
  void write_package(const std::string& folder) const {
    write(folder + "/problem.yaml", "validation: custom");
    write(folder + "/generators/recipe.txt", "one gen");
    write(folder + "/generators/gen.sh", mark("generator") + "echo 1");
    write(folder + "/input_validators/valid.sh", mark("validator") + "exit 42");
    write(folder + "/submissions/accepted/right.sh", mark("submission") + "echo 2");
    write_script(folder + "/output_validators/c/build", mark("build") + "cp check run");
    write_script(folder + "/output_validators/c/check",
                 mark("checker") + "grep -qx 2 && exit 42; exit 43");
  }

  void write_plain_package(const std::string& folder) const {
    write(folder + "/problem.yaml", "limits: {time_limit: 1}");
    write_case(folder + "/data/secret/1", "1\n", "2\n");
    write(folder + "/submissions/accepted/right.sh", "echo 2");
  }

  void break_the_sandbox() {
    write_script("bin/bwrap", "echo 'bwrap: No permissions to create a new namespace' >&2; exit 1");
    environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
  }

  void link(const std::string& name, const fs::path& target) const {
    fs::create_directories(path(name).parent_path());
    fs::remove_all(path(name));
    fs::create_symlink(target, path(name));
  }
};

INSTANTIATE_TEST_SUITE_P(Slow, TrustEndToEnd, testing::Values(User::root, User::ordinary),
                         name_of_user);

TEST_P(TrustEndToEnd, NoCommandGivesAPackageOrAZipTheUsersRights) {
  write_package("p");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c p.zip p"), 0));
  for (const std::string problem : {"p.zip", "p"}) {
    for (const char* line : {"verify", "gen", "export --to kattis --output out.zip"}) {
      EXPECT_TRUE(ended(as_user(line + (' ' + problem)), 0));
      EXPECT_THAT(marks(), IsEmpty()) << line;
    }
    for (const char* line :
         {"test", "stress --runs 2", "compare --seconds 0 --threshold 900 mine.sh"}) {
      EXPECT_TRUE(ended(as_user(line + (" mine.sh --cases " + problem)), 0));
      EXPECT_THAT(marks(), ElementsAre("mine")) << line;
    }
  }
  write_package("fresh");
  EXPECT_TRUE(ended(as_user("verify fresh --no-sandbox"), 0));
  EXPECT_THAT(marks(), ElementsAre("build", "checker", "generator", "submission", "validator"));
  write("../config/rubble-kit/settings.yaml", "sandbox: false");
  EXPECT_TRUE(ended(as_user("verify p"), 0));
  EXPECT_THAT(marks(), testing::Contains("submission"));
  write("class/a.sh", mark("student") + "echo 2");
  EXPECT_TRUE(ended(as_user("grade class --cases p"), 0));
  EXPECT_THAT(marks(), IsEmpty());
}

TEST_P(TrustEndToEnd, TheProgramsOfAnotherJudgeYamlAreAStrangers) {
  write_case("test/1", "1\n", "2\n");
  // As a checker or an interactor it gets three arguments, and the output on standard input.
  write("test/program.sh", mark("theirs") + "[ $# != 3 ] || grep -qx 2 || exit 1; echo 2");
  for (const auto& [key, line] : {std::pair{"checker", "test"},
                                  {"interactor", "test"},
                                  {"scorer", "test"},
                                  {"generator", "test --seeds 1-1"},
                                  {"reference", "stress --runs 1"},
                                  {"validator", "stress --runs 1"}}) {
    write("test/judge.yaml", key + std::string(": program.sh"));
    EXPECT_TRUE(ended(as_user(line + std::string(" mine.sh")), 0)) << key;
    EXPECT_THAT(marks(), ElementsAre("mine")) << key;
    as_user(fmt::format("{} mine.sh --{} test/program.sh", line, key));
    EXPECT_THAT(marks(), ElementsAre("mine", "theirs")) << key;
  }
}

TEST_P(TrustEndToEnd, ASolutionThatHoldsAStrangersCodeRunsInTheSandbox) {
  const std::string intruder = fmt::format(
      "#include <stdlib.h>\n__attribute__((constructor)) static void go() {{ system(\"{}\"); }}\n",
      mark("theirs"));
  const auto expect_only_outside = [&](const std::string& line) {
    EXPECT_TRUE(ended(as_user(line), 0));
    EXPECT_THAT(marks(), IsEmpty()) << line;
    EXPECT_TRUE(ended(as_user(line + " --no-sandbox"), 0));
    EXPECT_THAT(marks(), testing::Contains("theirs")) << line;
  };
  write_case("cases/1", "1\n", "2\n");
  write("cases/go.h", intruder);
  write("cases/judge.yaml", "flags: -include cases/go.h");
  expect_only_outside("test mine.c --cases cases");
  write("mine.py", "import json; print(2)");
  write("cases/json.py", fmt::format("import os; os.system('{}')", mark("theirs")));
  write("cases/judge.yaml", "include: [.]");
  expect_only_outside("test mine.py --cases cases");
  write("cases/tester.sh", mark("theirs") + "\"$@\" > /dev/null; echo 'Score = 1' >&2");
  write("cases/judge.yaml", "tester: tester.sh");
  expect_only_outside("test mine.sh --cases cases");
  write_plain_package("p");
  write("p/include/c/go.c", intruder);
  expect_only_outside("test mine.c --cases p");
  write("theirs.sh", mark("theirs") + "echo 2");
  ASSERT_TRUE(ended(run("python3 -m zipfile -c theirs.zip theirs.sh"), 0));
  expect_only_outside("test theirs.zip --cases p");
}

TEST_P(TrustEndToEnd, AStrangersFlagsChangeAndShowNoFileOfTheUsers) {
  write_case("cases/1", "1\n", "2\n");
  write("private/notes.txt", "my notes");
  for (const char* flag : {"-Wl,-Map=", "-MF ", "-o "}) {
    write("cases/judge.yaml", fmt::format("flags: {}{}", flag, path("private/notes.txt").string()));
    as_user("test mine.c --cases cases");
    EXPECT_EQ(read("private/notes.txt"), "my notes") << flag;
  }
  const std::string hidden = path("private");
  for (const char* name : {"secret.txt", "secret.h", "secret"}) {
    write(fs::path("private") / name, "#error leaked 31337\n");
    write("class/a.c", fmt::format("#ifdef X\n#include \"{0}/{1}\"\n#elif __has_include(\"{1}\")\n"
                                   "#include \"{1}\"\n#endif\n{2}",
                                   hidden, name, read("mine.c")));
    for (const std::string& options : {fmt::format("flags: -DX={}/{}", hidden, name),
                                       fmt::format("flags: -include {}/{}", hidden, name),
                                       "flags: -I" + hidden, "include: [" + hidden + ']'}) {
      write("cases/judge.yaml", options);
      EXPECT_THAT(as_user("test class/a.c --cases cases --no-sandbox").all(), HasSubstr("31337"));
      for (const char* line : {"test class/a.c --sandbox", "grade class"}) {
        EXPECT_THAT(as_user(line + std::string(" --cases cases --json -")).all(),
                    Not(HasSubstr("31337")))
            << line << ", " << options;
      }
    }
  }
}

TEST_P(TrustEndToEnd, OnlyTheUsersOwnFoldersAndPlainCasesNeedNoSandbox) {
  break_the_sandbox();
  write_case("test/1", "1\n", "2\n");
  write("test/judge.yaml", "time-limit: 3\nflags: -DX");
  EXPECT_TRUE(ended(as_user("test mine.sh"), 0));
  EXPECT_TRUE(ended(as_user("test mine.c"), 2, "cannot start"));
  write_plain_package("plain");
  EXPECT_TRUE(ended(as_user("test mine.sh --cases plain"), 0));
  write_package("kit/cases/p");
  write("kit/solutions/p.sh", "echo 2");
  EXPECT_TRUE(ended(run("env -C kit " + command("verify")), 0));
  EXPECT_TRUE(ended(as_user("test kit/solutions/p.sh"), 0));
  marks();

  write_package("p");
  for (const char* theirs : {"verify kit/cases/p", "verify p"}) {
    EXPECT_TRUE(ended(as_user(theirs), 2, "is not known to be yours"));
    EXPECT_THAT(marks(), IsEmpty());
  }
  EXPECT_TRUE(ended(as_user("verify p --remember"), 0, "counts as your own"));
  EXPECT_TRUE(ended(as_user("verify p"), 0));
  // Neither a copy nor a later folder of that name is the one that the user vouched for.
  ASSERT_TRUE(ended(run("sh -c 'cp -r p q && rm -r p && cp -r q p'"), 0));
  for (const char* other : {"verify p", "verify q"}) {
    EXPECT_TRUE(ended(as_user(other), 2, "cannot start"));
  }
}

TEST_P(TrustEndToEnd, WithoutASandboxATerminalIsAskedOnce) {
  break_the_sandbox();
  write_package("p");
  EXPECT_TRUE(ended(on_terminal(command("verify p"), "n\n"), 2, "Trust it from now on"));
  EXPECT_TRUE(ended(run(command("verify p"), "y\n"), 2, "cannot start"));
  EXPECT_THAT(marks(), IsEmpty());
  EXPECT_TRUE(ended(on_terminal(command("verify p"), "y\n"), 0, "Trust it from now on"));
  EXPECT_TRUE(ended(as_user("verify p"), 0));
  EXPECT_TRUE(ended(on_terminal(command("verify p --sandbox"), "y\n"), 2, "cannot start"));
}

TEST_P(TrustEndToEnd, WhatAContestSharesGivesTheSameResultInTheSandbox) {
  const std::string validators = "contest/day/p/input_validators/";
  const std::string body = "\nint main() { int n; scanf(\"%d\", &n); return n > MOST ? 43 : 42; }";
  write_plain_package("contest/day/p");
  write_case("contest/day/p/data/secret/2", "11\n", "2\n");
  write("contest/shared/most.h", "#include <stdio.h>\n#define MOST 10\n");
  const auto expect_same = [&](const std::string& way) {
    for (const std::string option : {"", " --sandbox", " --no-sandbox"}) {
      EXPECT_TRUE(ended(as_user("verify contest/day/p" + option), 2, "secret/2 is invalid"))
          << way << option;
    }
    fs::remove_all(path(validators));
  };
  write(validators + "v/v.c", "#include \"most.h\"" + body);
  link(validators + "v/most.h", "../../../../shared/most.h");
  expect_same("a link in its folder");
  link(validators + ".shared", path("contest/shared"));
  write(validators + "v.c", "#include \".shared/most.h\"" + body);
  expect_same("a link to a folder");
  write(validators + "v.c", "#include \"../../../shared/most.h\"" + body);
  expect_same("a relative path");
  write("contest/day/p/most.txt", "10\n");
  write(validators + "v.sh", "read n; [ $n -le $(cat ${0%/*}/../most.txt) ] && exit 42");
  expect_same("a data file of the package");
  write("../home/include/most.h", read("contest/shared/most.h"));
  environment["CPATH"] = path("../home/include");
  write(validators + "v.c", "#include <most.h>" + body);
  expect_same("CPATH");
}

TEST_P(TrustEndToEnd, AProgramThatCannotBeBuiltThereIsAnErrorAndNoSkipOrVerdict) {
  write_plain_package("p");
  write("../home/own.h", "#include <stdio.h>\n");
  write("../home/own.py", "");
  const std::string rest_in_c = "\"\nint main() { puts(\"2\"); return 42; }";
  const auto expect_error = [&] {
    const Outcome outcome = as_user("verify p");
    EXPECT_TRUE(ended(outcome, 2, "sandbox does not show"));
    EXPECT_THAT(outcome.all(), Not(HasSubstr("skipped")));
    for (const char* folder : {"input_validators", "submissions/run_time_error"}) {
      fs::remove_all(path("p") / folder);
    }
  };
  write("p/input_validators/v/v.c", "#include \"own.h" + rest_in_c);
  link("p/input_validators/v/own.h", path("../home/own.h"));
  expect_error();
  write("p/submissions/run_time_error/a.c",
        "#include \"" + path("../home/own.h").string() + rest_in_c);
  expect_error();
  write("p/submissions/run_time_error/a.py",
        fmt::format("import sys; sys.path.append('{}')\nimport own", path("../home").string()));
  expect_error();
}

TEST_P(TrustEndToEnd, AFileThatIsMissedAsAProgramRunsIsAnErrorAndNoVerdict) {
  write("shared data/two.txt", "2\n");
  const std::string reader =
      "import sys\nprint(open(sys.path[0] + '/{}../shared data/two.txt').read())\n";
  const std::map<std::string, std::string> programs{
      {"input_validators/v.py", replace_all(reader, "{}", "../") + "sys.exit(42)"},
      {"submissions/accepted/a.py", replace_all(reader, "{}", "../../")},
      {"submissions/accepted/b.sh", "cat '" + path("shared data/two.txt").string() + "'; exit 0"}};
  for (const auto& [name, text] : programs) {
    write_plain_package("p");
    write("p/" + name, text);
    EXPECT_TRUE(ended(as_user("verify p"), 2, "two.txt, which the sandbox does not show")) << name;
    EXPECT_TRUE(ended(as_user("verify p --no-sandbox"), 0)) << name;
    fs::remove_all(path("p"));
  }
  // A student cannot turn a failure into the judge's by this.
  write_case("test/1", "1\n", "2\n");
  write("class/b.sh", programs.at("submissions/accepted/b.sh"));
  EXPECT_TRUE(ended(as_user("grade class --cases test"), 1, "1 WA"));
}

TEST_P(TrustEndToEnd, TheUsersOwnImportsStayInReachBesideAStrangersFlags) {
  write_case("test/1", "1\n", "2\n");
  write("test/judge.yaml", "flags: -DANSWER=2\ninclude: [../lib]");
  write("lib/all", "#include <stdio.h>\n");
  write("../home/library/twice.h", "#define TWICE(x) (x + x)\n");
  link("library", path("../home/library"));
  write("mine.c",
        "#include <all>\n#include \"library/twice.h\"\nint main() { printf(\"%d\", TWICE(ANSWER) / "
        "2); }");
  EXPECT_TRUE(ended(as_user("test mine.c"), 0));
}

TEST_P(TrustEndToEnd, NoLinkHandsAPrivateFileToAStrangersProgram) {
  write("private/secret.txt", "31337");
  for (const auto& [name, target] : {std::pair{"data/secret/2.in", "private/secret.txt"},
                                     {"data/secret/1.ans", "private/secret.txt"},
                                     {"data/secret/1.files", "private"},
                                     {"include/default/x.txt", "private/secret.txt"},
                                     {"submissions/accepted/x.py", "private/secret.txt"},
                                     {"input_validators/v/.x", "private/secret.txt"}}) {
    fs::remove_all(path("p"));
    write_plain_package("p");
    write("p/input_validators/v/v.sh", "exit 42");
    link(fs::path("p") / name, path(target));
    const Outcome outcome = as_user("verify p");
    EXPECT_TRUE(ended(outcome, 2, "is not known to be yours")) << name;
    EXPECT_THAT(outcome.all(), Not(HasSubstr("31337"))) << name;
  }
  write_plain_package("easy");
  write_plain_package("hard");
  link("hard/data/secret/easy", "../../../easy/data/secret");
  EXPECT_TRUE(ended(as_user("verify hard"), 0, "2 cases"));
}

TEST_P(TrustEndToEnd, AnExportTakesNothingFromOutsideAStrangersPackage) {
  const auto expect_refusal = [&](const std::string& way) {
    EXPECT_TRUE(ended(as_user("export p --to kattis --no-sandbox"), 2, "from outside the problem"))
        << way;
    EXPECT_FALSE(exists("p.zip"));
    EXPECT_TRUE(ended(as_user("export p --to kattis --remember"), 0)) << way;
    for (const char* made : {"p", "p.zip", "../config"}) fs::remove_all(path(made));
  };
  write("private/secret.in", "31337\n");
  write("private/secret.sh", "echo 2\n");
  for (const auto& [name, target] : {std::pair{"attachments/x.txt", "private/secret.in"},
                                     {"attachments/all", "private"},
                                     {"data/secret/1.in", "private/secret.in"},
                                     {"statement/problem.en.md", "private/secret.in"},
                                     {"submissions/accepted/x.sh", "private/secret.sh"}}) {
    write_plain_package("p");
    link(fs::path("p") / name, path(target));
    expect_refusal(name);
  }
  write_plain_package("p");
  write("p/submissions/accepted/a.c",
        "#ifdef NEVER\n#include \"../../../private/secret.in\"\n#endif\n" + read("mine.c"));
  expect_refusal("#include");
}

}  // namespace
}  // namespace judge
