#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/programs.hpp"
#include "formats/recipe.hpp"

namespace judge {
namespace {

struct WordLine {
  Words words;
  std::string place;
};

// A comment runs from a # at the start of a word to the end of the line.
std::string_view without_comment(std::string_view line) {
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quote == 0 && line[i] == '#' && (i == 0 || is_blank(line[i - 1]))) return line.substr(0, i);
    if (line[i] == '\\' && quote != '\'') {
      ++i;
    } else if (quote == 0 ? line[i] == '"' || line[i] == '\'' : line[i] == quote) {
      quote = quote == 0 ? line[i] : '\0';
    }
  }
  return line;
}

std::vector<WordLine> read_word_lines(const fs::path& file) {
  std::vector<WordLine> lines;
  if (!fs::exists(file)) return lines;
  const std::string text = read_text(file);
  const std::string shown = shown_path(file);
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string place = fmt::format("{}:{}", shown, ++number);
    try {
      Words words = split_words(without_comment(line));
      if (!words.empty()) lines.push_back({std::move(words), place});
    } catch (const Error& error) {
      throw Error(place + ": " + error.what());
    }
  }
  return lines;
}

void check_case_name(const WordLine& line) {
  const std::string& name = line.words[0];
  if (std::ranges::all_of(split_at(name, "/"), is_case_name)) return;
  throw Error("{}: '{}' is no name for a case; use letters, digits, _, . and -", line.place, name);
}

std::vector<RecipeLine> read_recipe_lines(const fs::path& file) {
  std::vector<RecipeLine> recipe;
  std::set<std::string> names;
  std::map<std::string, std::optional<ProgramSpec>> generators;
  for (const WordLine& line : read_word_lines(file)) {
    const auto& [words, place] = line;
    check_case_name(line);
    if (words.size() < 2) throw Error("{}: expected NAME GENERATOR ARGUMENT...", place);
    if (!names.insert(words[0]).second) throw Error("{}: a second case named {}", place, words[0]);
    std::optional<ProgramSpec>& generator = generators[words[1]];
    if (!generator && (generator = program_named(file.parent_path(), words[1]))) {
      recognise_testlib(*generator, file.parent_path().parent_path());
    }
    if (!generator) throw Error("{}: generators/ has no program named {}", place, words[1]);
    if (!generator->rivals.empty()) {
      throw Error("{}: {} could be {} or {}; write the file's whole name", place, words[1],
                  generator->source.filename().string(), generator->rivals[0].filename().string());
    }
    recipe.push_back({words[0], *generator, {words.begin() + 2, words.end()}, place});
  }
  return recipe;
}

}  // namespace

std::optional<Recipe> read_recipe(const fs::path& root) {
  Recipe recipe{root / "generators/recipe.txt", root / "generators/checksums.txt",
                root / "data/secret/generated/.stamps"};
  if (!fs::exists(recipe.file)) return std::nullopt;
  try {
    recipe.lines = read_recipe_lines(recipe.file);
  } catch (const Error& error) {
    recipe.error = error.what();
  }
  return recipe;
}

CaseTable read_case_table(const fs::path& file, std::size_t words_per_case) {
  CaseTable table;
  for (const WordLine& line : read_word_lines(file)) {
    check_case_name(line);
    if (line.words.size() != words_per_case + 1) {
      throw Error("{}: expected a case's name and {}", line.place,
                  counted(words_per_case, "checksum"));
    }
    table[line.words[0]] = {line.words.begin() + 1, line.words.end()};
  }
  return table;
}

CaseTable read_stamps(const fs::path& file, std::size_t words_per_case) {
  try {
    return read_case_table(file, words_per_case);
  } catch (const Error&) {
    return {};
  }
}

std::string format_case_table(const CaseTable& table, std::string_view heading) {
  std::string text = fmt::format("# {}\n", heading);
  for (const auto& [name, words] : table) text += fmt::format("{} {}\n", name, join(words, " "));
  return text;
}

}  // namespace judge
