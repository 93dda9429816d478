#pragma once

#include "tests/playground.hpp"

namespace judge {

// Packages in the folder p of one problem: to double a number.
class PackagePlayground : public Playground {
 protected:
  PackagePlayground() { environment["PATH"] = "/usr/bin:/bin"; }

  void write_doubling_case(const std::string& name, int number) const {
    write_case("p/data/" + name, std::to_string(number) + '\n', std::to_string(2 * number) + '\n');
  }

  // It is right for numbers below the bound.
  void write_solution(const std::string& file, int bound = 1000) const {
    write(file, "read n; echo $((n < " + std::to_string(bound) + " ? 2 * n : 0))\n");
  }

  void write_program(const std::string& file, const std::string& body) const {
    write(file, "#include \"testlib.h\"\nint main(int n, char** v) { " + body + " }\n");
  }
  void write_testlib(const std::string& folder) const {
    write(folder + "/testlib.h", read_file(source_folder() / "judge/tests/fixtures/testlib.h"));
  }

  // Two subtasks, the second of which needs the first.
  void write_subtasks() const {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\n");
    write("p/data/secret/g1/test_group.yaml", "max_score: 30\n");
    write("p/data/secret/g2/test_group.yaml", "max_score: 40\nrequire_pass: secret/g1\n");
    write("p/data/secret/g3/test_group.yaml", "max_score: 30\nscore_aggregation: sum\n");
    for (const auto& [name, number] : {std::pair{"sample/1", 1},
                                       {"secret/g1/1", 2},
                                       {"secret/g1/2", 3},
                                       {"secret/g2/1", 10},
                                       {"secret/g3/1", 4},
                                       {"secret/g3/2", 20},
                                       {"secret/g3/deep/3", 30}}) {
      write_doubling_case(name, number);
    }
    write_solution("p/submissions/accepted/right.sh");
    write_solution("p/submissions/partially_accepted/small.sh", 5);
    write("p/submissions/partially_accepted/odd.sh", "read n; echo $((n == 3 ? 0 : 2 * n))\n");
  }

  // Test 1 is stored, with CRLF; the others are generated.
  void write_polygon(const std::string& judging = "", const std::string& assets = "") const {
    write_testlib("p/files");
    write_program("p/files/gen.c", R"(printf("%d\n", atoi(v[1]) + (n > 2 ? atoi(v[2]) % 9 : 0));)");
    write_program(
        "p/files/val.c",
        "registerValidation(); readInt(inf); return n < 3 || getchar() != '\\n' ? 3 : 0;");
    write_program("p/check.c",
                  "registerTestlibCmd(v); int got = readInt(ouf), want = readInt(ans);"
                  "if (got == want + 1) quit(7, \"points 5 near\"); quit(got != want, got != want "
                  "? \"wrong answer\" : \"ok\");");
    write("p/tests/01", "1\r\n");
    write_solution("p/solutions/main.sh");
    write_solution("p/solutions/small.sh", 15);
    write("p/problem.xml",
          R"(<problem short-name="twice"><names><name language="english" value="Twice"/></names>
<judging )" + judging +
              R"(><testset name="tests">
<time-limit>1000</time-limit><memory-limit>67108864</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true" group="0" points="0"/><test method="generated" cmd="gen 2" group="a" points="40"/>
<test method="generated" cmd="gen 10" group="b" points="25"/><test method="generated" cmd="gen 20" group="b" points="35"/></tests>
<groups><group name="0" points-policy="complete-group"/><group name="b" points-policy="each-test"/>
<group name="a" points="40" points-policy="complete-group"><dependencies><dependency group="0"/></dependencies></group></groups>
</testset></judging>
<files><resources><file path="files/testlib.h"/></resources>
<executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables></files>
<assets><checker><source path="check.c"/></checker><validators><validator><source path="files/val.c"/></validator></validators>
)" + assets + R"(<solutions><solution tag="main"><source path="solutions/main.sh"/></solution>
<solution tag="wrong-answer"><source path="solutions/small.sh"/></solution></solutions></assets></problem>)");
  }

  void write_library_checker() const {
    write_testlib("common");
    write("p/info.toml",
          "title = 'Twice'\r\ntimelimit = 2.0\r\n[[tests]]\r\n name = \"example.in\"\r\n number = "
          "1\r\n[[tests]]\r\n"
          " name = 'random.cpp'\r\n number = 1\r\n[[solutions]]\r\n name = 'wa.cpp'\r\n expect = "
          "'WA'\r\n function = true\r\n"
          "[params]\r\n MOST = 1_0 # ten\r\n");
    write("p/gen/example_00.in", "1\n");
    write("p/gen/random.cpp",
          "#include <stdio.h>\n#include \"../params.h\"\nint main(int, char** v) { "
          "printf(\"%lld\\n\", MOST + v[1][0] % 2); }");
    write_program("p/checker.cpp", "registerTestlibCmd(v); return readInt(ouf) != readInt(ans);");
    write_program(
        "p/verifier.cpp",
        "\n#include \"params.h\"\nregisterValidation(); return readInt(inf) > MOST + 1 ? 3 : 0;");
    write("p/sol/correct.cpp",
          "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }");
    write("p/sol/wa.cpp", "int solve(int n) { return n + 1; }");
    write("p/grader/grader.cpp",
          "#include \"testlib.h\"\nint solve(int);\nint main() { int n; scanf(\"%d\", &n); "
          "printf(\"%d\\n\", solve(n)); }");
    Words hashes;
    for (const auto& [file, text] : {std::pair{"example_00.in", "1\n"},
                                     {"example_00.out", "2\n"},
                                     {"random_00.in", "10\n"},
                                     {"random_00.out", "20\n"}}) {
      hashes.push_back(
          join({"\"", file, "\": \"", run("sha256sum", text).out.substr(0, 64), "\""}, ""));
    }
    write("p/hash.json", '{' + join(hashes, ",\n") + '}');
  }

  void write_passes(const std::string& type = "multi-pass") const {
    write("p/problem.yaml",
          "problem_format_version: 2025-09\ntype: " + type + "\nlimits: {time_limit: 1}\n");
    // The solution doubles twice; the validator remembers the pass in its folder.
    write_script("p/output_validator/run",
                 std::string(contains(type, "interactive") ? "cat $1; " : "") +
                     "read got; [ \"$got\" = $((2 * $(cat $1))) ] || { echo not $got > "
                     "$3/judgemessage.txt; exit 43; }\n"
                     "[ -e $3/seen ] || { touch $3/seen; echo $got > $3/nextpass.in; }; exit 42");
    write_doubling_case("secret/1", 3);
    write_solution("p/submissions/accepted/right.sh");
    write_solution("p/submissions/wrong_answer/small.sh", 5);
  }

  nlohmann::json run_of(const std::string& solution,
                        const std::string& options = "--cases p") const {
    return judge("test " + solution + " --json - " + options).json()["runs"][0];
  }

  // "VERDICT" or "VERDICT SCORE".
  static std::string result_of(const nlohmann::json& run) {
    return run["verdict"].get<std::string>() +
           (run.contains("score") ? ' ' + run["score"].dump() : "");
  }
};

}  // namespace judge
