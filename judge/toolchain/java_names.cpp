#include "toolchain/java_names.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "toolchain/directives.hpp"

namespace judge {
namespace {

// Words, with their dots, and single characters.
std::vector<std::string_view> java_tokens(std::string_view code) {
  const auto in_name = [](char c) {
    return is_word_character(c) || c == '.' || c == '$' || (c & 0x80) != 0;
  };
  std::vector<std::string_view> tokens;
  for (code = trim(code); !code.empty(); code = trim(code.substr(tokens.back().size()))) {
    const std::ptrdiff_t length = std::ranges::find_if_not(code, in_name) - code.begin();
    tokens.push_back(code.substr(0, std::max<std::ptrdiff_t>(length, 1)));
  }
  return tokens;
}

}  // namespace

JavaNames find_java_names(std::string_view source) {
  const std::string code = mask_non_code(source);
  const std::vector<std::string_view> tokens = java_tokens(code);
  JavaNames names;
  std::string package;
  std::string current_class;
  bool is_public = false;
  int depth = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    const std::string next(tokens[i + 1]);
    depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (depth == 1 && token == "void" && next == "main" &&
        (names.main_class.empty() || current_class == names.public_class ||
         (current_class == "Main" && names.main_class != package + names.public_class))) {
      names.main_class = package + current_class;
    }
    if (depth != 0) continue;
    if (token == "package") package = next + '.';
    is_public = is_public || token == "public";
    if (token == "class" || token == "enum" || token == "interface" || token == "record") {
      current_class = next;
      if (is_public) names.public_class = next;
      is_public = false;
    }
  }
  return names;
}

}  // namespace judge
