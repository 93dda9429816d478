#include <array>
#include <map>
#include <span>

#include "languages/c/c.hpp"

namespace judge {

std::string without_explicit_this(std::string source) {
  const std::string masked = mask_non_code(source, '_');
  const std::vector<std::string_view> code = lexemes_of(masked);
  const auto offset_of = [&](std::size_t at) {
    return static_cast<std::size_t>(code[at].data() - masked.data());
  };
  constexpr std::array<std::string_view, 6> start{"]", "(", "this", "auto", "&", "&"};
  std::map<std::size_t, std::string> insertions;
  std::map<std::string_view, int> lambdas;  // Those in scope, with the depth of their blocks.
  int depth = 0;
  for (std::size_t at = 1; at + 2 < code.size(); ++at) {
    if (code[at] == "{") ++depth;
    if (code[at] == "}") {
      --depth;
      std::erase_if(lambdas, [&](const auto& lambda) { return lambda.second > depth; });
    }
    if (at + start.size() < code.size() &&
        std::ranges::equal(std::span(code).subspan(at, start.size()), start)) {
      source.replace(offset_of(at + 2), 4, 4, ' ');
      lambdas.emplace(code[at + start.size()], depth);
      std::size_t open = at;
      while (open > 2 && code[open] != "[" && at - open < 100) --open;
      if (open > 1 && code[open - 1] == "=") lambdas.emplace(code[open - 2], depth);
    }
    if (lambdas.contains(code[at]) && code[at + 1] == "(" && code[at - 1] != ".") {
      insertions[offset_of(at + 1) + 1] = std::string(code[at]) + (code[at + 2] == ")" ? "" : ",");
    }
  }
  std::string result;
  std::size_t copied = 0;
  for (const auto& [offset, text] : insertions) {
    result.append(source, copied, offset - copied) += text;
    copied = offset;
  }
  return result.append(source, copied);
}

}  // namespace judge
