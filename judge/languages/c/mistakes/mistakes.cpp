#include <set>
#include <utility>

#include "languages/c/c.hpp"
#include "languages/c/mistakes/tokens.hpp"

namespace judge {
namespace {

// The ll of a %lld, and the names in the argument that goes with it.
struct WideFormat {
  Mistake::Span letters;
  std::vector<std::string_view> names;
};

std::vector<WideFormat> wide_formats(const CodeTokens& tokens, std::string_view source) {
  std::vector<WideFormat> wide;
  for (std::size_t open = 1; open + 2 < tokens.size(); ++open) {
    if (!is_one_of(tokens[open - 1].text, {"scanf", "printf"}) || tokens[open + 1].text != "\"") {
      continue;
    }
    std::size_t next = open + 3;
    for (std::size_t at = tokens[open + 1].begin;
         (at = source.find('%', at)) < tokens[open + 2].begin; at += 2) {
      std::vector<std::string_view> names;
      const std::size_t close = tokens[open].partner;
      for (++next; next < close && tokens[next].text != ",";
           next = std::max(next, tokens[next].partner) + 1) {
        names.push_back(tokens[next].text);
      }
      const std::size_t type = source.find_first_not_of('l', at + 1);
      if (type > at + 1 && contains("diu", source.substr(type, 1))) {
        wide.push_back({{at + 1, type}, names});
      }
    }
  }
  return wide;
}

// The mistakes that one token, or a few in a row, are enough to see.
class TokenMistakes {
 public:
  explicit TokenMistakes(std::vector<WideFormat> wide) : formats_(std::move(wide)) {}

  std::vector<Mistake> mistakes;

  void read(CodeTokens tokens) {
    tokens_ = std::move(tokens);
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].is_idle || text(at - 1) == "operator") continue;
      if (is_digit(text(at)[0])) read_number(at);
      if (text(at) == "%") drop_remainder(at);
      if (is_one_of(text(at), {"&&", "||"}) && tokens_[at].switched) drop_conditions(at);
      swap_word(at);
      at = std::max(at, narrow_type(at));
    }
  }

 private:
  using enum Mistake::Kind;

  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }

  void add(Mistake::Kind kind, std::size_t first, std::size_t last, std::string replacement) {
    mistakes.push_back({kind,
                        {tokens_[first].begin, tokens_[last].end()},
                        std::move(replacement),
                        tokens_[first].switched});
  }

  void swap_word(std::size_t at) {
    struct Swap {
      std::string_view word;
      const char* other;
      Mistake::Kind kind;
    };
    static constexpr auto swaps = std::to_array<Swap>({{"<", "<=", comparison},
                                                       {"<", "+ 1 <", comparison},
                                                       {"<=", "<", comparison},
                                                       {">", ">=", comparison},
                                                       {">", "- 1 >", comparison},
                                                       {">=", ">", comparison},
                                                       {"==", ">=", comparison},
                                                       {"==", "<=", comparison},
                                                       {"!=", "<", comparison},
                                                       {"min", "max", extremum},
                                                       {"max", "min", extremum},
                                                       {"min_element", "max_element", extremum},
                                                       {"max_element", "min_element", extremum},
                                                       {"LLONG_MAX", "INT_MAX", narrow},
                                                       {"LLONG_MIN", "INT_MIN", narrow},
                                                       {"__int128", "long long", narrow},
                                                       {"__int128_t", "long long", narrow}});
    for (const auto& [word, other, kind] : swaps) {
      if (word != text(at) || (kind == comparison && tokens_[at].is_in_template) ||
          (kind == extremum && !is_one_of(text(at + 1), {"(", "<"}))) {
        continue;
      }
      add(kind, at, at, other);
    }
  }

  // The operand after the sign, and the one before it if that is the first.
  void drop_conditions(std::size_t sign) {
    const auto ends_operand = [&](std::size_t at, std::string_view brackets) {
      return at >= tokens_.size() || contains(brackets, text(at)) ||
             is_one_of(text(at), {"&&", "||", "?", ":", ",", ";", "=", "return"});
    };
    std::size_t last = sign;
    while (!ends_operand(last + 1, ")]}")) last = std::max(last + 1, tokens_[last + 1].partner);
    add(condition, sign, last, "");
    std::size_t first = sign;
    while (!ends_operand(first - 1, "([{")) first = std::min(first - 1, tokens_[first - 1].partner);
    if (text(first - 1) != text(sign)) add(condition, first, sign, "");
  }

  void read_number(std::size_t at) {
    const std::string written = replace_all(std::string(text(at)), "'", "");
    const std::string digits = written.substr(0, written.find_first_of("uUlL"));
    const std::string suffix = written.substr(digits.size());
    const long double value = parse_float(digits).value_or(0);
    if (value > 1e10) add(narrow, at, at, contains(digits, "e") ? "1e9" : "1000000000" + suffix);
    const bool may_be_size =
        tokens_[at].switched ? value >= 1000 && text(at - 1) == "(" : value >= 30;
    if (may_be_size && value <= 1e8) {
      add(size, at, at, std::to_string(static_cast<int>(value / 2)) + suffix);
    }
    const std::optional<std::int64_t> whole = parse_number<std::int64_t>(digits);
    if (!whole || value > 1e10) return;
    if (contains(lowercase(suffix), "l")) add(narrow, at, at, digits);
    if (*whole > 0) add(constant, at, at, std::to_string(*whole - 1) + suffix);
    if (*whole < 30) add(constant, at, at, std::to_string(*whole + 1) + suffix);
  }

  // The divisor is a name, a number or a group, with any members, calls and indexes after it.
  void drop_remainder(std::size_t sign) {
    std::size_t last = sign;
    do {
      last += is_one_of(text(last + 1), {".", "->", "::"}) ? 2 : 1;
      if (last >= tokens_.size()) return;
      last = std::max(last, tokens_[last].partner);
    } while (is_one_of(text(last + 1), {".", "->", "::", "(", "["}));
    add(remainder, sign, last, "");
  }

  // Returns the last token of the type that starts here. An alias is a wide type from then on.
  std::size_t narrow_type(std::size_t first) {
    std::size_t end = text(first) == "std" && text(first + 1) == "::" ? first + 2 : first;
    bool is_wide = false;
    bool is_unsigned = false;
    for (; wide_.contains(text(end)) || is_one_of(text(end), {"unsigned", "int"}); ++end) {
      if (text(end - 1) == "define" || text(end + 1) == "=") break;
      is_wide = is_wide || wide_.contains(text(end));
      is_unsigned = is_unsigned || text(end).starts_with('u');
    }
    if (!is_wide || text(end) == "double") return first;
    std::string_view alias;
    if (text(first - 2) == "define") alias = text(first - 1);
    if (text(first - 3) == "using" && text(end) == ";") alias = text(first - 2);
    if (text(first - 1) == "typedef") alias = text(end);
    if (!alias.empty() && alias != "int") wide_.insert(alias);
    add(narrow, first, end - 1, is_unsigned ? "unsigned" : "int");
    if (!mistakes.back().switched) {
      narrow_formats(end, text(first - 2) == "define" || !alias.empty());
    }
    return end - 1;
  }

  // Whoever declares an int also reads and prints it with %d.
  void narrow_formats(std::size_t first, bool narrows_all) {
    std::vector<std::string_view> declared;
    for (std::size_t at = first; !is_one_of(text(at), {";", ")", "{", ""});
         at = std::max(at, tokens_[at].partner) + 1) {
      if (declared.empty() ? tokens_[at].is_name() : text(at - 1) == ",") {
        declared.push_back(text(at));
      }
    }
    for (const auto& [letters, names] : formats_) {
      if (narrows_all || std::ranges::find_first_of(names, declared) != names.end()) {
        mistakes.back().removed.push_back(letters);
      }
    }
  }

  std::vector<WideFormat> formats_;
  CodeTokens tokens_;
  std::set<std::string_view> wide_{"long", "int64_t", "uint64_t"};
};

}  // namespace

std::vector<Mistake> mistakes_in_c(std::string_view source) {
  const std::string code = mask_non_code(source);
  const std::vector<std::string_view> names = identifiers_in(code);
  std::string statements = code;
  TokenMistakes found(wide_formats(tokens_of_c(code, {0, code.size()}), source));
  for (const Directive& directive : find_directives(source)) {
    const std::size_t length = directive.end - directive.begin;
    statements.replace(directive.begin, length, length, ' ');
    // A mistake in a macro such as rep(i, n) is too plain to be believable.
    CodeTokens tokens = tokens_of_c(code, {directive.begin, directive.end});
    if (directive.name == "define" && tokens.size() > 3 && code[tokens[2].end()] != '(' &&
        std::ranges::count(names, tokens[2].text) > 1) {
      found.read(std::move(tokens));
    }
  }
  CodeTokens tokens = tokens_of_c(statements, {0, statements.size()});
  std::vector<Mistake> mistakes = read_statements_of_c(tokens, code);
  found.read(std::move(tokens));
  append(mistakes, found.mistakes);
  return mistakes;
}

}  // namespace judge
