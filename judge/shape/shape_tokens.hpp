#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

// The words, numbers, quoted texts and signs of one line of a shape. Its errors name the place.
class ShapeTokens {
 public:
  // `place` is the file and the line.
  ShapeTokens(std::string_view line, std::string place);

  // It is empty at the end of the line.
  std::string_view peek(std::size_t ahead = 0) const;
  bool at_end() const { return peek().empty(); }
  bool has(std::string_view token) const;
  // Whether no blank stands before the next token.
  bool touches_taken() const;
  // The most decimals of any number from here to the end of the field.
  int decimals_ahead() const;
  std::size_t indent() const { return tokens_[0].column - 1; }

  std::string take();
  // Takes these words, and only if all come next.
  bool take_if(std::string_view words);
  void expect(std::string_view words);
  std::string take_quoted();
  std::string take_word();
  // Characters in quotes, with ranges such as a-z. Only a function's strings may have spaces.
  Words take_alphabet(bool allows_space);
  // Such as 200,000, 2e5 or 2.5*10^5, with its point moved right by `decimals`. An exponent does
  // not take the last form, so that n^2*10^5 is a product.
  Value take_number(int decimals, bool is_exponent = false);

  // These throw an Error that points at the next token, or at the one just taken.
  [[noreturn]] void reject(const std::string& cause) const;
  [[noreturn]] void reject_taken(const std::string& cause) const;
  [[noreturn]] void reject_next(const std::string& expected) const;

 private:
  struct Token {
    std::string text;
    std::size_t column;
  };

  bool is_power_of_ten(std::size_t ahead) const;
  [[noreturn]] void reject_at(std::size_t column, const std::string& cause) const;

  std::string place_;
  std::vector<Token> tokens_;  // The last is empty, and marks the end.
  std::size_t next_ = 0;
};

// The fields that an expression may use.
struct FieldNames {
  const std::vector<Field>& fields;
  std::map<std::string, FieldId, std::less<>> ids{};
  std::map<std::string, FieldId, std::less<>> runs{};  // Those that have a sum.
  std::set<FieldId> repeated{};                        // Those on repeated lines.
  bool has_item = false;  // Only in a list or a run of lines does i have a meaning.
};

Expression take_expression(ShapeTokens& line, const FieldNames& names, int decimals = 0);
// A count or a length, such as n or 1..100.
Range take_size(ShapeTokens& line, const FieldNames& names);

struct FieldPlace {
  bool is_repeated;     // It is on repeated lines.
  bool is_of_function;  // Only then may a text have spaces.
};
Field take_field(ShapeTokens& line, const FieldNames& names, FieldPlace place);

}  // namespace judge
