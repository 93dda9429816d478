// Functions under a user's settings, and builds that depend on files which are easy to overlook.

#include "tests/playground.hpp"

namespace judge {
namespace {

class CalledUnderSettings : public Playground {
 protected:
  CalledUnderSettings() {
    write_case("cases/1", "a = 2", "4");
    write("a.cpp", "class Solution { public: int twice(int a) { return 2 * a; } };");
    write("a.py", "class Solution:\n    def twice(self, a): return 2 * a\n");
    write("a.java", "class Solution { public int twice(int a) { return List.of(2 * a).get(0); } }");
  }

  Outcome tested_with(const std::string& language, const std::string& file) const {
    write("../config/rubble-kit/settings.yaml", "languages:\n  " + language + '\n');
    return judge("test --cases cases " + file);
  }
};

using SlowCalledUnderSettings = CalledUnderSettings;

TEST_F(SlowCalledUnderSettings, AFunctionIsBuiltWithTheUsersCompileCommand) {
  for (const auto& [language, file] :
       {std::pair{"cpp: {compile: 'g++ {source} -o {binary}'}", "a.cpp"},
        {"own: {extensions: [cpp], compile: 'g++ {sources} -o {binary}', run: '{binary}'}",
         "a.cpp"},
        {"java: {compile: 'javac -d {folder} {source}'}", "a.java"}}) {
    EXPECT_TRUE(ended(tested_with(language, file), 0, "AC")) << language;
  }
}

TEST_F(CalledUnderSettings, SettingsThatLeaveNoRoomForTheDriverGiveNoVerdict) {
  for (const auto& [language, file] :
       {std::pair{"own: {extensions: [py], run: 'python3 {source}'}", "a.py"},
        {"own: {extensions: [java], run: 'java {source}'}", "a.java"},
        {"java: {run: 'java -cp {folder} Main'}", "a.java"}}) {
    EXPECT_TRUE(ended(tested_with(language, file), 2, "cannot call twice: the settings of"))
        << language;
  }
}

using PythonDriver = Playground;

TEST_F(PythonDriver, RefusesANodeWithNoParent) {
  write("a.py", "def top(root: TreeNode): return root.val\n");
  write_case("whole/1", "root = [1,null,2,3,null,null,null]", "1");
  EXPECT_TRUE(ended(judge("test a.py --cases whole"), 0, "AC"));
  write_case("broken/1", "root = [1,null,null,2]", "1");
  EXPECT_TRUE(ended(judge("test a.py --cases broken"), 2, "has no parent"));
}

TEST_F(PythonDriver, NamesATypeThatItCannotBuild) {
  write("a.py", "def top(node: object): return 1\n");
  write_case("cases/1", "node = [1]", "1");
  EXPECT_TRUE(ended(judge("test a.py --cases cases"), 2, "cannot build the type object"));
}

class OverlookedInputs : public Playground {
 protected:
  OverlookedInputs() { write_case("cases/1", "", "1\n"); }
};

using SlowOverlookedInputs = OverlookedInputs;

TEST_F(OverlookedInputs, AHiddenFileOfAFolderThatIsCopiedCounts) {
  write_script("scripts/run", R"sh(cat "$(dirname "$0")/.value")sh");
  write("joined/a.c", "int value(void) { return\n#include \".value\"\n; }\n");
  write("grader.c",
        "#include <stdio.h>\nint value(void);\nint main(void) { printf(\"%d\", value()); }\n");
  for (const int value : {1, 2}) {
    write("scripts/.value", std::to_string(value));
    write("joined/.value", std::to_string(value));
    EXPECT_TRUE(ended(judge("test scripts --cases cases"), value - 1));
    EXPECT_TRUE(ended(judge("test joined --grader grader.c --cases cases"), value - 1));
  }
}

TEST_F(SlowOverlookedInputs, AClassFromTheCurrentFolderIsNotKeptForAnother) {
  write("program/Main.java",
        "class Main { public static void main(String[] a) { System.out.println(Lib.VALUE); } }");
  for (const int value : {1, 2}) {
    const std::string folder = std::to_string(value);
    write(folder + "/Lib.java", "class Lib { static int VALUE = " + folder + "; }");
    EXPECT_TRUE(ended(run("env -C " + folder + ' ' + judge_program() +
                          " test ../program/Main.java --cases ../cases"),
                      value - 1));
  }
}

}  // namespace
}  // namespace judge
