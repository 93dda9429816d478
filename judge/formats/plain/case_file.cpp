#include "formats/plain/case_file.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::array input_words{"in", "inp", "input", "inputs"};
// Best first, because people keep their own output as X.out beside the answer X.ans.
constexpr std::array answer_words{"ans", "answer", "answers", "a",      "ok",     "expected",
                                  "exp", "sol",    "out",     "output", "outputs"};

std::size_t rank_among(const auto& words, std::string_view word) {
  return std::ranges::find(words, word) - words.begin();
}

FileRole role_of_extension(std::string_view word) {
  if (rank_among(input_words, word) < input_words.size()) return FileRole::input;
  return rank_among(answer_words, word) < answer_words.size() ? FileRole::answer : FileRole::none;
}

// Inside a name, "a", "ok", "sol" and "exp" seldom mean an answer.
FileRole role_of_word(std::string_view word) {
  return is_one_of(word, {"a", "ok", "sol", "exp"}) ? FileRole::none : role_of_extension(word);
}

bool is_document_extension(std::string_view extension) {
  return is_one_of(extension, {"md",  "pdf",   "html", "tex", "png",  "jpg",  "jpeg",
                               "svg", "gif",   "yaml", "yml", "json", "toml", "xml",
                               "o",   "class", "exe",  "pyc", "desc", "hint", "shape"});
}

// The last such word decides, so a file's own name counts for more than its folder's.
void read_role_words(CaseFile& file) {
  const std::string& name = file.name();
  for (auto at = name.begin(); at != name.end();) {
    const auto end = is_letter(*at) ? std::find_if_not(at, name.end(), is_letter) : at + 1;
    const std::string word = lowercase({at, end});
    const FileRole role = role_of_word(word);
    file.pattern += role == FileRole::none ? std::string_view(at, end) : "*";
    if (role != FileRole::none) {
      file.role = role;
      file.rank = rank_among(answer_words, word);
    }
    const auto separates = [](char c) { return c == '/' || c == '.'; };
    if (role != FileRole::none && (at == name.begin() || separates(at[-1])) &&
        (end == name.end() || separates(*end))) {
      file.part_role = role;
      file.part_pattern = std::string(name.begin(), at) + '*' + std::string(end, name.end());
    }
    at = end;
  }
}

bool is_numeral(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

}  // namespace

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
    const bool is_packed = is_one_of(extension, {"gz", "xz", "bz2", "zst", "zip", "7z", "tar",
                                                 "rar", "bak", "orig", "old", "tmp", "log"});
    file.extension =
        is_packed || is_source_name(path) || is_document_extension(extension) ? opaque : unknown;
  }
  read_role_words(file);
  if (by_extension != FileRole::none) {
    file.role = by_extension;
    file.rank = rank_among(answer_words, extension);
    file.part_role = FileRole::none;
  } else if (file.role == FileRole::none && is_numeral(file.name().substr(name_start))) {
    file.role = FileRole::input;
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

bool is_known_not_a_case(const fs::path& file) {
  const std::string extension = lowercase(file.extension().native());
  const std::string stem = lowercase(file.stem().native());
  if (is_source_name(file) || (!extension.empty() && is_document_extension(extension.substr(1))) ||
      is_one_of(stem, {"readme", "license", "licence", "copying", "makefile", "cmakelists", "notes",
                       "todo", "requirements"})) {
    return true;
  }
  std::error_code unreadable;
  const std::string start = fs::is_regular_file(file, unreadable) ? read_start(file, 8) : "";
  return start.starts_with("\177ELF") || start == "!<arch>\n" ||
         (start.starts_with("#!/") && extension.empty());
}

}  // namespace judge
