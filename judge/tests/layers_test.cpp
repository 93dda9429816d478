#include <set>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

// The table of docs/architecture.md. A layer may also include what its dependencies may.
bool reaches(const std::string& layer, const std::string& folder) {
  const std::map<std::string, Words> dependencies{
      {"base", {}},
      {"model", {"base"}},
      {"formats", {"model"}},
      {"platform", {"base"}},
      {"execution", {"model", "platform"}},
      {"shape", {"base"}},
      {"languages", {"execution"}},
      {"toolchain", {"languages"}},
      {"judging", {"formats", "toolchain"}},
      {"workspace", {"judging"}},
      {"classroom", {"workspace"}},
      {"search", {"workspace", "shape"}},
      {"measure", {"workspace"}},
      {"authoring", {"search"}},
      {"report", {"model"}},
      {"remote", {"model"}},
      {"cli", {"authoring", "classroom", "measure", "report", "remote"}}};
  return folder == layer ||
         std::ranges::any_of(dependencies.at(layer),
                             [&](const std::string& below) { return reaches(below, folder); });
}

bool may_include(const std::string& layer, const std::string& header) {
  const std::string name = header.substr(1, header.size() - 2);
  const std::string folder = name.substr(0, name.find('/'));
  if (header[0] == '"') return !contains(name, "..") && reaches(layer, folder);
  if (!contains(name, ".")) return name != "iostream" || layer == "cli";
  if (name == "dlfcn.h") return layer == "base";
  const std::set<std::string> libraries{"fmt",         "CLI",
                                        "nlohmann",    "yaml-cpp",
                                        "xxhash.h",    "curl",
                                        "httplib.h",   "fnmatch.h",
                                        "openssl",     "zip.h",
                                        "pugixml.hpp", "toml++",
                                        "cmark-gfm.h", "cmark-gfm-core-extensions.h",
                                        "utf8proc.h",  "gumbo.h",
                                        "pcre2.h"};
  return libraries.contains(folder) || layer == "platform" || layer == "execution";
}

// The path below judge/ of each file of the product's code.
Words product_files() {
  Words files = files_of(source_folder() / "judge", Naming::relative);
  std::erase_if(files, [](const std::string& name) {
    return !name.ends_with("pp") || name.starts_with("tests/") || name.ends_with("_test.cpp") ||
           contains(name, "/templates/") || contains(name, "/driver/");
  });
  EXPECT_GT(files.size(), 100);
  return files;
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
  EXPECT_FALSE(may_include("model", "\"execution/runner.hpp\""));
  EXPECT_FALSE(may_include("formats", "\"platform/files.hpp\""));
  EXPECT_FALSE(may_include("search", "\"authoring/generate.hpp\""));
  EXPECT_FALSE(may_include("judging", "<unistd.h>"));
  EXPECT_FALSE(may_include("judging", "<iostream>"));
  EXPECT_FALSE(may_include("cli", "\"solutions/rigidrubble.cpp\""));
  EXPECT_FALSE(may_include("base", "\"base/../cli/console.hpp\""));
}

TEST(Layers, NoIncludeRunsAgainstThem) {
  for (const std::string& name : product_files()) {
    for (const std::string& header : includes_of(source_folder() / "judge" / name)) {
      EXPECT_TRUE(may_include(name.substr(0, name.find('/')), header))
          << name << " includes " << header;
    }
  }
}

TEST(Layers, OnlyFormatsKnowsALayout) {
  for (const std::string& name : product_files()) {
    if (name.starts_with("formats/")) continue;
    EXPECT_THAT(
        read_file(source_folder() / "judge" / name),
        Not(testing::ContainsRegex(
            "\"(data|submissions|accepted|generators|output_validators?|problem.yaml)[/\"]")))
        << name;
  }
}

TEST(Layers, OnlyLanguagesAsksWhichLanguageItHas) {
  for (const std::string& name : product_files()) {
    // A package format has its own codes for languages, and fixes the names of some files.
    if (name.starts_with("languages/") || name.starts_with("formats/")) continue;
    EXPECT_THAT(
        read_file(source_folder() / "judge" / name),
        Not(testing::ContainsRegex(
            R"x("\.?(cpp|C\+\+|py|[Pp]ython.?3?|[Pp]y[Pp]y.?3?|[Jj]ava|kt|[Kk]otlin|rs|[Rr]ust|)x"
            R"x(cargo|ctd|go|js|JavaScript|javascript|bash)")x")))
        << name;
  }
}

// Below that, platform/ makes the cache and temporary folders, and execution/ those of its jobs.
TEST(Layers, FilesAreWrittenOnlyThroughAWritableFolder) {
  for (const std::string& name : product_files()) {
    if (name.starts_with("platform/")) continue;
    EXPECT_THAT(read_file(source_folder() / "judge" / name),
                Not(testing::ContainsRegex("ofstream|fopen\\(.*\"[wa]b?e?\"|fs::(remove|rename|"
                                           "copy|create_|permissions\\(|resize_file)")))
        << name;
  }
}

TEST(Layers, SolutionsIncludeOnlyStandardHeaders) {
  for (const char* name : {"rigidrubble.cpp", "matrixgame.cpp"}) {
    const fs::path file = source_folder() / "solutions" / name;
    // Standard C++ cannot tell a terminal, on which the matrix game prompts.
    const std::string terminal = file.stem() == "matrixgame" ? "sys/stat.h|unistd.h|io.h" : "none";
    EXPECT_THAT(includes_of(file),
                testing::Each(testing::MatchesRegex("<([a-z_]+|" + terminal + ")>")));
    EXPECT_THAT(read_file(file), Not(HasSubstr("#define")));
  }
}

}  // namespace
}  // namespace judge
