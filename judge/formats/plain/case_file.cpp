#include "formats/plain/case_file.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace judge {
namespace {

// The words that mean an answer, whole or cut short. Of two answers to one input the earlier word
// wins, because people keep their own output as X.out beside the answer X.ans.
constexpr std::array<std::string_view, 7> answer_words{
    "answers", "ok", "expected", "solutions", "outputs", "results", "correct"};

std::string_view without_std(std::string_view word) {
  return word.substr(word.starts_with("std") ? 3 : 0);
}

std::size_t rank_of_answer(std::string_view word) {
  if (word == "a") return 1;  // Below X.ans.
  const auto is_meant = [&](std::string_view whole) {
    return whole.starts_with(without_std(word));
  };
  return std::ranges::find_if(answer_words, is_meant) - answer_words.begin();
}

FileRole role_of_extension(std::string_view word) {
  return word.size() > 2 || is_one_of(word, {"in", "a", "ok"}) ? role_of_abbreviation(word)
                                                               : FileRole::none;
}

// Inside a name, words such as "a", "ok" and "sol" seldom mean an answer.
FileRole role_of_word(std::string_view word) {
  return contains_any(word, {"in", "ans", "out", "expected"}) ? role_of_extension(word)
                                                              : FileRole::none;
}

// An ending such as "gz", "bak" or "cpp", unlike the "1a" of t.in.1a, which only numbers a case.
bool names_a_file_type(std::string_view ending) {
  return std::ranges::adjacent_find(
             ending, [](char a, char b) { return is_letter(a) && is_letter(b); }) != ending.end();
}

// The last such word decides, so a file's own name counts for more than its folder's.
void read_role_words(CaseFile& file) {
  const std::string& name = file.name();
  const auto separates = [](char c) { return c == '/' || c == '.'; };
  for (auto at = name.begin(); at != name.end();) {
    const auto end = is_letter(*at) ? std::find_if_not(at, name.end(), is_letter) : at + 1;
    const std::string word = lowercase({at, end});
    const FileRole role = role_of_word(word);
    file.pattern += role == FileRole::none ? std::string_view(at, end) : "*";
    if (role != FileRole::none) {
      file.role = role;
      file.rank = rank_of_answer(word);
      if ((at == name.begin() || separates(at[-1])) && (end == name.end() || separates(*end))) {
        file.part_role = role;
        file.part_pattern = std::string(name.begin(), at) + '*' + std::string(end, name.end());
      }
    }
    at = end;
  }
}

bool is_numeral(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

FileRole role_of_abbreviation(std::string_view word) {
  if (without_std(word).empty()) return FileRole::none;
  if (std::string_view("inputs").starts_with(without_std(word))) return FileRole::input;
  return rank_of_answer(word) < answer_words.size() ? FileRole::answer : FileRole::none;
}

CaseFile classify_file(const std::string& path, bool stem_exists) {
  using enum CaseFile::Extension;
  const std::size_t name_start = path.rfind('/') + 1;
  const std::size_t dot = path.rfind('.');
  // In X.in.3 the number is part of the name.
  const bool has_extension =
      dot != std::string::npos && dot > name_start && !is_numeral(path.substr(dot + 1));
  const std::string extension = has_extension ? lowercase(path.substr(dot + 1)) : "";
  CaseFile file{.path = path, .stem = has_extension ? path.substr(0, dot) : path};

  FileRole by_extension = role_of_extension(extension);
  if (extension == "a" && !stem_exists &&
      role_of_word(lowercase(file.stem.substr(file.stem.rfind('.') + 1))) != FileRole::none &&
      contains(file.stem.substr(name_start), ".")) {
    by_extension = FileRole::none;
  }
  if (by_extension == FileRole::none && has_extension &&
      !is_one_of(extension, {"txt", "dat", "tst"})) {
    const bool is_other_type =
        names_a_file_type(extension) && role_of_abbreviation(extension) == FileRole::none;
    file.extension = is_other_type || is_source_name(path) ? opaque : unknown;
  }
  read_role_words(file);
  if (by_extension != FileRole::none) {
    file.role = by_extension;
    file.rank = rank_of_answer(extension);
    file.part_role = FileRole::none;
  } else if (file.role == FileRole::none && is_numeral(file.name().substr(name_start))) {
    file.role = FileRole::input;
    file.is_only_numbered = true;
  }
  return file;
}

bool is_source_name(const fs::path& file) {
  return is_one_of(
      lowercase(file.extension().native()),
      {".c",   ".cc",   ".cpp", ".cxx", ".c++", ".h",   ".hh",  ".hpp",   ".py",   ".py2",
       ".py3", ".java", ".kt",  ".rs",  ".go",  ".js",  ".mjs", ".cjs",   ".ts",   ".sh",
       ".rb",  ".pl",   ".cs",  ".hs",  ".ml",  ".pas", ".php", ".scala", ".cmake"});
}

bool is_header_name(const fs::path& file) {
  return is_one_of(file.extension().native(), {".h", ".hh", ".hpp"});
}

bool is_binary(const fs::path& file) {
  return read_start(file, 512).find('\0') != std::string::npos;
}

bool is_program(const fs::path& file) {
  const std::string start = read_start(file, 8);
  return is_source_name(file) ||
         is_one_of(lowercase(file.extension().native()), {".class", ".exe", ".pyc"}) ||
         start.starts_with("\177ELF") || start == "!<arch>\n" ||
         (start.starts_with("#!/") && !file.has_extension());
}

bool is_for_people(const fs::path& file) {
  return lowercase(file.stem().native()) == "readme" ||
         contains(file.filename().native(), "judge.statement-") ||
         is_one_of(lowercase(file.extension().native()),
                   {".md", ".pdf", ".html", ".tex", ".png", ".jpg", ".jpeg", ".svg", ".gif",
                    ".desc", ".hint", ".shape"});
}

bool is_known_not_a_case(const fs::path& file) {
  return is_one_of(lowercase(file.extension().native()),
                   {".yaml", ".yml", ".json", ".toml", ".xml"}) ||
         is_for_people(file) || is_program(file);
}

}  // namespace judge
