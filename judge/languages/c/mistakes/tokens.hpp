#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "languages/mistake.hpp"

// As much of the syntax of C and C++ as it takes to make mistakes in them. No macro is expanded and
// no name looked up, so it can be wrong. A mistake then does not compile, and is left out.
namespace judge {

struct CodeToken {
  std::string_view text;
  std::size_t begin;                        // In the source.
  std::size_t partner;                      // The other bracket of its pair, or else itself.
  bool is_in_template = false;              // Between angle brackets, or one of them.
  bool is_idle = false;                     // No mistake in it would be believable, or be run.
  std::optional<Mistake::Span> switched{};  // The expression around it, as in a Mistake.

  std::size_t end() const { return begin + text.size(); }
  bool is_name() const;
};

using CodeTokens = std::vector<CodeToken>;

// The code must have blanks for its comments and for the insides of its literals.
CodeTokens tokens_of_c(std::string_view code, Mistake::Span part);

// Marks the tokens that are idle or switched, and returns the mistakes that take a statement or a
// declaration to see.
std::vector<Mistake> read_statements_of_c(CodeTokens& tokens, std::string_view code);

}  // namespace judge
