#include "toolchain/entry_points.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "toolchain/directives.hpp"
#include "toolchain/java_names.hpp"

namespace judge {
namespace {

// Calls `holds` with what follows each whole-word mention, until it says yes.
bool has_word_before(std::string_view text, std::string_view word,
                     bool (*holds)(std::string_view)) {
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::string_view rest = text.substr(at + word.size());
    const bool is_whole = (at == 0 || !is_word_character(text[at - 1])) &&
                          (rest.empty() || !is_word_character(rest[0]));
    if (is_whole && holds(rest)) return true;
  }
  return false;
}

bool could_start(const Language& language, const fs::path& file, const std::string& text) {
  if (language.key == "java") return !find_java_names(text).main_class.empty();
  if (language.runs_from_source()) return file.stem() != "__init__";
  return has_word_before(mask_non_code(text), "main",
                         [](std::string_view rest) { return trim(rest).starts_with('('); });
}

bool imports(const std::string& text, const fs::path& file) {
  const std::string stem = file.stem();
  if (file.extension() != ".py") {
    const auto is_quoted = [](std::string_view rest) {
      return rest.starts_with('"') || rest.starts_with('\'');
    };
    return has_word_before(text, file.filename().native(), is_quoted) ||
           contains_any(text,
                        {'/' + stem + '"', '/' + stem + '\'', '/' + file.filename().string()});
  }
  const std::string statements = replace_all(text, ";", "\n");
  return std::ranges::any_of(split_lines(statements), [&](std::string_view line) {
    return (trim(line).starts_with("import ") || trim(line).starts_with("from ")) &&
           has_word_before(line.substr(0, line.find('#')), stem,
                           [](std::string_view) { return true; });
  });
}

}  // namespace

std::vector<fs::path> find_entry_points(const std::vector<fs::path>& files,
                                        const Languages& languages) {
  std::map<fs::path, std::string> texts;
  for (const fs::path& file : files) {
    if (languages.of_file(file) != nullptr) texts[file] = read_start(file, max_text_bytes);
  }
  std::vector<fs::path> entries;
  for (const auto& source : texts) {
    const fs::path& file = source.first;
    const auto uses_it = [&](const auto& other) {
      return other.first != file && imports(other.second, file);
    };
    if (could_start(*languages.of_file(file), file, source.second) &&
        std::ranges::none_of(texts, uses_it)) {
      entries.push_back(file);
    }
  }
  return entries;
}

}  // namespace judge
