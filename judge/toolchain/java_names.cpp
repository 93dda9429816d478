#include "toolchain/java_names.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "base/text.hpp"

namespace judge {
namespace {

// Of the comment, text block, string or character literal that the code starts with; else 0.
std::size_t non_code_length(std::string_view code) {
  if (code.starts_with("//")) return std::min(code.find_first_of("\r\n"), code.size());
  if (code.starts_with("/*")) return std::min(code.find("*/", 2), code.size() - 2) + 2;
  if (code[0] != '"' && code[0] != '\'') return 0;
  const std::string_view quote = code.substr(0, code.starts_with(R"(""")") ? 3 : 1);
  std::size_t at = quote.size();
  while (at < code.size() && !code.substr(at).starts_with(quote)) at += code[at] == '\\' ? 2 : 1;
  return std::min(at + quote.size(), code.size());
}

// Words, with their dots, and single characters.
std::vector<std::string_view> java_tokens(std::string_view code) {
  const auto in_name = [](char c) {
    return is_word_character(c) || c == '.' || c == '$' || (c & 0x80) != 0;
  };
  std::vector<std::string_view> tokens;
  for (std::size_t length = 0; !(code = trim(code.substr(length))).empty();) {
    length = non_code_length(code);
    if (length > 0) continue;
    length = std::max<std::ptrdiff_t>(std::ranges::find_if_not(code, in_name) - code.begin(), 1);
    tokens.push_back(code.substr(0, length));
  }
  return tokens;
}

// Java starts from a static main that takes an array, and since version 25 from others too.
bool is_usual_main(const std::vector<std::string_view>& declared) {
  const auto is_array = [](std::string_view token) { return contains_any(token, {"[", "..."}); };
  return std::ranges::count(declared, "static") > 0 && std::ranges::any_of(declared, is_array);
}

}  // namespace

JavaNames find_java_names(std::string_view source) {
  const std::vector<std::string_view> tokens = java_tokens(without_bom(source));
  JavaNames names;
  std::string package;
  Words blocks;                            // For each open brace, the class that it opens, if any.
  std::vector<std::string_view> declared;  // Since the last brace or semicolon outside parentheses.
  std::optional<std::tuple<bool, bool, bool, bool>> best_main;
  const auto has = [&](std::string_view word) { return std::ranges::count(declared, word) > 0; };
  int parentheses = 0;
  std::string type;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    parentheses += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    declared.push_back(token);
    if (parentheses > 0) continue;
    if (token == "package") package = std::string(tokens[i + 1]) + '.';
    if (type.empty() && is_one_of(token, {"class", "enum", "interface", "record"})) {
      type = tokens[i + 1];
      if (blocks.empty() && has("public")) names.public_class = type;
    }
    if (!is_one_of(token, {"{", "}", ";"})) continue;
    if (has("void") && has("main") && !blocks.empty() && std::ranges::count(blocks, "") == 0) {
      const std::tuple rank(is_usual_main(declared), blocks.size() == 1,
                            blocks[0] == names.public_class, blocks.back() == "Main");
      if (rank > best_main) names.main_class = package + join(blocks, "$");
      best_main = std::max(best_main.value_or(rank), rank);
    }
    if (token == "{") blocks.push_back(type);
    if (token == "}" && !blocks.empty()) blocks.pop_back();
    declared.clear();
    type.clear();
  }
  return names;
}

}  // namespace judge
