#include <map>
#include <span>

#include "base/text.hpp"
#include "languages/c/mistakes/tokens.hpp"

namespace judge {
namespace {

// Its functions take the index of a first token, and of the one past the last.
class StatementReader {
 public:
  StatementReader(CodeTokens& tokens, std::string_view code) : tokens_(tokens), code_(code) {
    for (const std::string_view name : identifiers_in(code)) ++mentions_[name];
  }

  std::vector<Mistake> mistakes;

  // Code is what a function's body holds, and a class or a namespace does not.
  void read_scope(std::size_t first, std::size_t last, bool is_code) {
    while (first < last) {
      const std::size_t body = is_code ? after_head(first, last) : first;
      first = body > first ? body : read_statement(first, last, is_code);
    }
  }

 private:
  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }
  bool is_name(std::size_t at) const { return at < tokens_.size() && tokens_[at].is_name(); }
  std::size_t after(std::size_t at) const {
    return at < tokens_.size() ? std::max(at, tokens_[at].partner) + 1 : at;
  }
  Mistake::Span span_of(std::size_t first, std::size_t last) const {
    return {tokens_[first].begin, tokens_[last - 1].end()};
  }

  using Wanted = std::initializer_list<std::string_view>;

  // It does not look inside brackets.
  std::size_t find(std::size_t first, std::size_t last, Wanted wanted) const {
    while (first < last && !is_one_of(text(first), wanted)) first = after(first);
    return std::min(first, last);
  }
  bool has_outside(std::size_t first, std::size_t last, Wanted wanted) const {
    return find(first, last, wanted) < last;
  }
  bool has(std::size_t first, std::size_t last, Wanted wanted) const {
    while (first < last && !is_one_of(text(first), wanted)) ++first;
    return first < last;
  }

  void set_idle(std::size_t first, std::size_t last) {
    for (; first < last; ++first) tokens_[first].is_idle = true;
  }

  // Reads what comes before a statement, such as `else`, a label, `for (...)` or a macro for that.
  std::size_t after_head(std::size_t first, std::size_t last) {
    const std::string_view word = text(first);
    if (is_one_of(word, {"else", "do", "try"})) return first + 1;
    if (is_one_of(word, {"case", "default"})) return find(first, last, {":"}) + 1;
    if (word == "if" && text(first + 1) == "constexpr") return after(first + 2);
    if (!is_name(first) || word == "return" || text(first + 1) != "(") return first;
    const std::size_t end = after(first + 1);
    const bool is_keyword = is_one_of(word, {"if", "for", "while", "switch"});
    if (!is_keyword && !is_name(end) && !is_one_of(text(end), {"{", "++", "--"})) return first;
    if (!is_keyword) {
      switch_each(first + 2, end - 1);
      return end;
    }
    for (std::size_t part = first + 2; part + 1 < end;) {
      const std::size_t stop = find(part, end - 1, {";"});
      if (!read_declaration(part, stop, true)) switch_whole(part, stop);
      part = stop + 1;
    }
    return end;
  }

  // A statement ends with a semicolon, or with a block that is in no parentheses.
  std::size_t read_statement(std::size_t first, std::size_t last, bool is_code) {
    std::size_t end = first;
    bool has_block = false;
    for (std::size_t outside = first; end < last && text(end) != ";"; ++end) {
      const bool is_outside = end >= outside;
      if (is_outside) outside = after(end);
      const std::size_t close = tokens_[end].partner;
      if (text(end) != "{" || !has(end, close, {";"})) continue;
      has_block = true;
      if (!is_code && is_never_called(first, end)) {
        set_idle(first, close);
      } else {
        read_scope(end + 1, close, !starts_type(first, end));
      }
      if (is_outside) return close + 1;
      end = close;
    }
    if (has_block || end == first) return end + 1;
    if (is_plumbing(first, end) || is_never_used(first, end)) {
      set_idle(first, end);
    } else if (!read_declaration(first, end, is_code) && is_code) {
      read_action(first, end);
    }
    return end + 1;
  }

  bool starts_type(std::size_t first, std::size_t brace) const {
    const std::size_t keyword = find(first, brace, {"struct", "class", "union", "namespace"});
    return keyword < brace && !has_outside(keyword, brace, {"(", "="});
  }

  // Many solutions carry a library of which they use a part. Without a main, a grader may use any.
  bool is_unused(std::size_t name, std::size_t first, std::size_t last) const {
    if (name < first || name >= last || !is_name(name) || !mentions_.contains("main")) return false;
    const auto own = std::ranges::count(std::span(tokens_).subspan(first, last - first), text(name),
                                        &CodeToken::text);
    return mentions_.contains(text(name)) && mentions_.at(text(name)) == own;
  }

  bool is_never_called(std::size_t first, std::size_t brace) const {
    const std::size_t open = find(first, brace, {"("});
    return open < brace &&
           !has(first, brace, {"main", "operator", "struct", "class", "namespace"}) &&
           is_unused(open - 1, first, tokens_[brace].partner);
  }

  // An alias or a constant.
  bool is_never_used(std::size_t first, std::size_t last) const {
    return has_outside(first, last, {"using", "typedef", "const", "constexpr"}) &&
           !has_outside(first, last, {","}) &&
           is_unused(find(first, last, {"=", "["}) - 1, first, last);
  }

  bool is_plumbing(std::size_t first, std::size_t last) const {
    return has(first, last, {"assert", "static_assert", "sync_with_stdio", "setprecision"}) ||
           (has(first, last, {"cin", "cout"}) && has(first, last, {"tie"})) ||
           (last == first + 2 && text(first) == "return" && text(first + 1) == "0");
  }

  // These start a statement that would look like a declaration.
  bool starts_with_keyword(std::size_t first) const {
    return is_one_of(text(first), {"return", "using", "typedef", "goto", "throw", "delete"});
  }

  void read_action(std::size_t first, std::size_t last) {
    if (starts_with_keyword(first) && text(first) != "return") return;
    const bool returns_value = text(first) == "return" && last > first + 1;
    switch_whole(returns_value ? first + 1 : first, last);
    // Nobody forgets to read or to print.
    if (returns_value ||
        (last == first + 1 && !has(first, last, {"return", "break", "continue"})) ||
        has(first, last, {"cin", "cout", "cerr", "scanf", "printf", "puts", "putchar"})) {
      return;
    }
    const Mistake::Span whole = span_of(first, last);
    mistakes.push_back({Mistake::Kind::dropped, whole, "", whole});
  }

  bool is_declaration(std::size_t first, std::size_t last) const {
    if (!is_name(first) || starts_with_keyword(first)) return false;
    std::size_t at = first + 1;
    while (at < last && (text(at) == "::" || tokens_[at].is_in_template)) {
      at = text(at) == "::" ? at + 2 : after(at);
    }
    while (is_one_of(text(at), {"*", "&", "&&"})) ++at;
    return at < last && (is_name(at) || text(first) == "auto");
  }

  bool read_declaration(std::size_t first, std::size_t last, bool is_code) {
    if (!is_declaration(first, last)) return false;
    const bool may_switch = is_code && !has(first, last, {"constexpr", "static"});
    const bool is_constant = has_outside(first, last, {"const", "constexpr"});
    for (std::size_t at = first; at < last; at = after(at)) {
      if (may_switch && is_one_of(text(at), {"(", "{"})) switch_each(at + 1, after(at) - 1);
      if (!is_one_of(text(at), {"=", ":"}) || at + 1 == last) continue;
      const std::size_t end = find(at + 1, last, {","});
      // A constant that is made of numbers may be the size of an array.
      const auto value = std::span(tokens_).subspan(at + 1, end - at - 1);
      if (may_switch && (!is_constant || std::ranges::any_of(value, &CodeToken::is_name))) {
        switch_whole(at + 1, end);
      }
      if (!is_constant && !value.empty()) add_wrong_start(at + 1, end);
      at = end - 1;
    }
    return true;
  }

  // The values that a search or a sum starts from: 0, -1, true, -INF, a[0] and the like.
  void add_wrong_start(std::size_t first, std::size_t last) {
    const std::size_t start = text(first) == "-" ? first + 1 : first;
    const std::string_view word = text(start);
    const bool is_constant = start + 1 == last && (lowercase(word) != word || !is_name(start) ||
                                                   is_one_of(word, {"true", "false", "inf"}));
    const bool is_first_item =
        start + 4 == last && text(start + 1) == "[" && text(start + 2) == "0";
    if (!is_constant && !is_first_item && !has(first, last, {"numeric_limits"})) return;
    const char* wrong = word == "true"    ? "false"
                        : word == "false" ? "true"
                        : word == "0"     ? "1"
                                          : "0";
    mistakes.push_back(
        {Mistake::Kind::initial, span_of(first, last), wrong, tokens_[first].switched});
  }

  void switch_each(std::size_t first, std::size_t last) {
    while (first < last) {
      const std::size_t end = find(first, last, {","});
      switch_whole(first, end);
      first = end + 1;
    }
  }

  // A list in braces is no expression, and two lambdas never have the same type.
  void switch_whole(std::size_t first, std::size_t last) {
    if (first >= last || has(first, last, {";"})) return;
    if (text(first) == "{" && after(first) == last) return switch_each(first + 1, last - 1);
    const Mistake::Span whole = span_of(first, last);
    if (contains(code_.substr(whole.begin, whole.end - whole.begin), "#")) return;
    for (; first < last; ++first) {
      if (!tokens_[first].is_in_template) tokens_[first].switched = whole;
    }
  }

  CodeTokens& tokens_;
  std::string_view code_;
  std::map<std::string_view, int> mentions_;
};

}  // namespace

std::vector<Mistake> read_statements_of_c(CodeTokens& tokens, std::string_view code) {
  StatementReader reader(tokens, code);
  reader.read_scope(0, tokens.size(), false);
  return std::move(reader.mistakes);
}

}  // namespace judge
