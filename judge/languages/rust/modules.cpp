#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "languages/rust/rust.hpp"

namespace judge {
namespace {

std::size_t past_block_comment(std::string_view text, std::size_t at) {
  for (int depth = 0; at < text.size();) {
    const int step =
        static_cast<int>(text.substr(at, 2) == "/*") - static_cast<int>(text.substr(at, 2) == "*/");
    at += step == 0 ? 1 : 2;
    if ((depth += step) == 0) break;
  }
  return at;
}

// The end of the word, sign, comment or literal that starts here.
std::size_t past_rust_token(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  const auto past = [&](const std::string& closer, std::size_t from) {
    return std::min(text.find(closer, from), text.size() - closer.size()) + closer.size();
  };
  if (rest.starts_with("//")) return past("\n", at);
  if (rest.starts_with("/*")) return past_block_comment(text, at);
  if (rest[0] == '"') {
    for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
  }
  // Any other quote starts a lifetime, or a character that holds no sign.
  if (rest.starts_with("'\\")) return past("'", at + 3);
  if (rest[0] == '\'' && rest.substr(std::min<std::size_t>(2, rest.size())).starts_with('\'')) {
    return at + 3;
  }
  const std::size_t length = std::ranges::find_if_not(rest, is_word_character) - rest.begin();
  const std::size_t quote = rest.find_first_not_of('#', length);
  if (is_one_of(rest.substr(0, length), {"r", "br", "cr"}) && quote < rest.size() &&
      rest[quote] == '"') {
    return past('"' + std::string(quote - length, '#'), at + quote + 1);
  }
  return at + std::max<std::size_t>(length, 1);
}

bool is_blank_or_comment(std::string_view token) {
  return is_blank(token[0]) || token.starts_with("//") || token.starts_with("/*");
}

// Of the modules within a pair of braces, which is a module's own if it has a name.
fs::path folder_inside(const fs::path& outer, const std::string& name,
                       const std::optional<fs::path>& stated) {
  return name.empty() ? outer : outer / stated.value_or(name);
}

std::string with_modules(const fs::path& file, const fs::path& folder, int depth, Paths& files);

// What takes the place of the semicolon in `mod name;`.
std::string module_body(const std::string& name, const std::optional<fs::path>& stated,
                        const fs::path& folder, int depth, Paths& files) {
  fs::path own = folder / stated.value_or(name + ".rs");
  if (!stated && !fs::exists(own)) own = folder / name / "mod.rs";
  // One that is missing may be behind a cfg, and otherwise the compiler names it.
  if (!fs::is_regular_file(own)) return ";";
  files.push_back(full_path(own));
  return " {\n" + with_modules(own, stated ? own.parent_path() : folder / name, depth + 1, files) +
         "\n}";
}

// `folder` is where this file's modules lie.
std::string with_modules(const fs::path& file, const fs::path& folder, int depth, Paths& files) {
  if (depth > 100) throw Error("{}: the modules never end", shown_path(file));
  const std::string text = read_text(file);
  std::string bundled;
  Paths folders{folder};           // One for each open brace.
  Words before(2);                 // The last two tokens.
  std::optional<fs::path> stated;  // By #[path = "..."].
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = past_rust_token(text, at);
    const std::string token = text.substr(at, end - at);
    bundled += token;
    if (is_blank_or_comment(token)) continue;
    const std::string name = before[0] == "mod" ? before[1] : "";
    if (before == Words{"path", "="} && token[0] == '"') stated = token.substr(1, token.size() - 2);
    if (token == "{") folders.push_back(folder_inside(folders.back(), name, stated));
    if (token == "}" && folders.size() > 1) folders.pop_back();
    if (token == ";" && !name.empty()) {
      bundled.pop_back();
      bundled += module_body(name, stated,
                             stated && folders.size() == 1 ? file.parent_path() : folders.back(),
                             depth, files);
    }
    if (is_one_of(token, {";", "{"})) stated.reset();
    before = {before[1], token};
  }
  return bundled;
}

}  // namespace

std::string with_rust_modules(const fs::path& source, Paths& files) {
  return with_modules(source, source.parent_path(), 0, files);
}

}  // namespace judge
