#include "languages/outline.hpp"

#include <set>
#include <span>
#include <utility>

namespace judge {
namespace {

using Lexemes = std::span<const std::string_view>;

bool is_name(std::string_view lexeme) {
  return is_word_character(lexeme[0]) && !is_digit(lexeme[0]);
}

Words names_among(Lexemes lexemes) {
  std::set<std::string_view> names;
  std::ranges::copy_if(lexemes, std::inserter(names, names.end()), is_name);
  return {names.begin(), names.end()};
}

// The place after the bracket that closes the one at `open`, or the end.
std::size_t after_group(Lexemes lexemes, std::size_t open, std::string_view closer) {
  int depth = 0;
  for (std::size_t at = open; at < lexemes.size(); ++at) {
    if (lexemes[at] == lexemes[open]) ++depth;
    if (lexemes[at] == closer && --depth == 0) return at + 1;
  }
  return lexemes.size();
}

void add_parameters(Lexemes list, Outline::Function& function) {
  int depth = 0;
  bool is_new = true;
  bool is_default = false;
  for (const std::string_view lexeme : list) {
    depth += (contains("([{<", lexeme) ? 1 : 0) - (contains(")]}>", lexeme) ? 1 : 0);
    if (depth > 0) continue;
    if (lexeme == ",") is_new = true, is_default = false;
    if (lexeme == "=" && !std::exchange(is_default, true)) ++function.optional;
    if (!is_name(lexeme) || is_default || lexeme == "void") continue;
    if (std::exchange(is_new, false)) function.parameters.emplace_back();
    function.parameters.back() = lexeme;
  }
}

class Outliner {
 public:
  Outline outline;

  void read(Lexemes lexemes, Outline::Function scope, int depth = 0) {
    constexpr int deepest_scope = 20;
    std::vector<std::string_view> head;
    for (std::size_t at = 0; at < lexemes.size() && depth < deepest_scope;) {
      const std::string_view lexeme = lexemes[at];
      const std::size_t end = lexeme == "{"   ? after_group(lexemes, at, "}")
                              : lexeme == "(" ? after_group(lexemes, at, ")")
                                              : at + 1;
      const Lexemes group = lexemes.subspan(at, end - at);
      const bool is_label = lexeme == ":" && !head.empty() &&
                            is_one_of(head.back(), {"public", "private", "protected"});
      if (is_label) scope.is_public = head.back() == "public";
      if (lexeme == "{") read_definition(head, group.subspan(1), scope, depth);
      if (is_label || lexeme == "{" || lexeme == ";") {
        head.clear();
      } else if (lexeme == "<" && !head.empty() && head.back() == "template") {
        at = after_group(lexemes, at, ">");
        continue;
      } else if (lexeme != "(" || !is_remark(head)) {
        append(head, group);
      }
      at = end;
    }
  }

 private:
  // An attribute or an annotation has parentheses too.
  static bool is_remark(Lexemes head) {
    return !head.empty() &&
           (head.back() == "__attribute__" || (head.size() > 1 && head[head.size() - 2] == "@"));
  }

  void read_definition(Lexemes head, Lexemes body, Outline::Function scope, int depth) {
    const auto open = std::ranges::find(head, "(");
    const auto keyword = std::find_if(head.begin(), open, [](std::string_view lexeme) {
      return is_one_of(lexeme, {"class", "struct", "interface", "record", "enum", "namespace"});
    });
    const bool is_scope = keyword != open && (open == head.end() || *keyword == "record");
    if (!is_scope) return add_function(head, open - head.begin(), body, scope);
    const std::string name(keyword + 1 == open ? "" : keyword[1]);
    if (*keyword == "namespace") {
      if (!name.empty()) scope.space += name + "::";
    } else if (scope.owner.empty() && !name.empty()) {
      outline.classes.push_back(scope.owner = name);
      scope.is_public = *keyword != "class";
    } else {
      return;
    }
    read(body, scope, depth + 1);
  }

  void add_function(Lexemes head, std::size_t open, Lexemes body, Outline::Function function) {
    const Lexemes before = head.first(open);
    if (open == 0 || open == head.size() || !is_name(before.back()) ||
        std::ranges::any_of(before, [](auto each) {
          return is_one_of(each, {"=", "~", "operator"});
        })) {
      return;
    }
    function.name = before.back();
    if (open > 3 && before[open - 2] == ":" && before[open - 3] == ":") {
      function.owner = before[open - 4];
    }
    function.is_public = function.is_public || contains(before, "public");
    const std::size_t end = after_group(head, open, ")");
    add_parameters(head.subspan(open + 1, end - open - 1), function);
    function.signature = names_among(head.first(end));
    function.mentions = names_among(body);
    outline.functions.push_back(std::move(function));
  }
};

}  // namespace

std::vector<std::string_view> lexemes_of(std::string_view code) {
  std::vector<std::string_view> lexemes;
  for (const auto* at = code.begin();
       (at = std::find_if_not(at, code.end(), is_blank)) != code.end(); at = lexemes.back().end()) {
    lexemes.emplace_back(at, std::max(at + 1, std::find_if_not(at, code.end(), is_word_character)));
  }
  return lexemes;
}

Outline outline_of_braces(std::string_view code, const Words& supplied_types) {
  const std::vector<std::string_view> lexemes = lexemes_of(code);
  Outliner outliner;
  outliner.read(lexemes, {});
  Outline& outline = outliner.outline;
  outline.needs = filtered(
      supplied_types, [&](const std::string& name) { return !contains(outline.classes, name); });
  return std::move(outline);
}

}  // namespace judge
