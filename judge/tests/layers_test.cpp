#include <set>

#include "core/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// The table of docs/architecture.md.
bool may_include(const std::string& layer, const std::string& header) {
  const std::map<std::string, std::set<std::string>> below{
      {"core", {}},
      {"process", {"core"}},
      {"compare", {"core"}},
      {"problem", {"core"}},
      {"toolchain", {"core", "process"}},
      {"engine", {"core", "process", "compare", "problem", "toolchain"}},
      {"report", {"core"}},
      {"remote", {"core"}},
      {"cli",
       {"core", "process", "compare", "problem", "toolchain", "engine", "report", "remote"}}};
  const std::string name = header.substr(1, header.size() - 2);
  const std::string folder = name.substr(0, name.find('/'));
  if (header[0] == '"') {
    return !contains(name, "..") && (folder == layer || below.at(layer).contains(folder));
  }
  if (!contains(name, ".")) return name != "iostream" || layer == "cli";
  if (name == "dlfcn.h") return layer == "remote";  // To load libcurl.
  const std::set<std::string> libraries{"fmt",      "CLI",  "nlohmann",  "yaml-cpp",
                                        "xxhash.h", "curl", "httplib.h", "fnmatch.h"};
  return libraries.contains(folder) || layer == "process";
}

Words includes_of(const fs::path& file) {
  Words headers;
  const std::string text = read_file(file);
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("#include ")) headers.emplace_back(line.substr(9));
  }
  return headers;
}

TEST(Layers, TheRuleRejectsEachKindOfBreach) {
  EXPECT_FALSE(may_include("core", "\"process/runner.hpp\""));
  EXPECT_FALSE(may_include("core", "<unistd.h>"));
  EXPECT_FALSE(may_include("engine", "<unistd.h>"));
  EXPECT_FALSE(may_include("engine", "<iostream>"));
  EXPECT_FALSE(may_include("cli", "\"solutions/rigidrubble.cpp\""));
  EXPECT_FALSE(may_include("core", "\"core/../cli/console.hpp\""));
}

TEST(Layers, NoIncludeRunsAgainstThem) {
  int checked = 0;
  for (const fs::path file : files_of(source_folder() / "judge")) {
    const std::string name = file.lexically_relative(source_folder() / "judge");
    const bool is_code = name.ends_with(".cpp") || name.ends_with(".hpp");
    if (!is_code || name.starts_with("tests/") || name.ends_with("_test.cpp") ||
        contains(name, "/templates/")) {
      continue;
    }
    for (const std::string& header : includes_of(file)) {
      EXPECT_TRUE(may_include(name.substr(0, name.find('/')), header))
          << name << " includes " << header;
      ++checked;
    }
  }
  EXPECT_GT(checked, 100);
}

TEST(Layers, SolutionsIncludeOnlyStandardHeaders) {
  for (const char* name : {"rigidrubble.cpp", "matrixgame.cpp"}) {
    const fs::path file = source_folder() / "solutions" / name;
    EXPECT_THAT(includes_of(file), testing::Each(testing::MatchesRegex("<[a-z_]+>")));
    EXPECT_THAT(read_file(file), Not(HasSubstr("#define")));
  }
}

}  // namespace
}  // namespace judge
