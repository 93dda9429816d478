#pragma once

#include <string>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

// The words, numbers, quoted texts and signs of one line of a shape. Its errors name the place.
class ShapeTokens {
 public:
  // `place` is the file and the line.
  ShapeTokens(std::string_view line, std::string place);

  // Empty at the end.
  std::string_view peek(std::size_t ahead = 0) const;
  bool at_end() const { return peek().empty(); }
  bool has(std::string_view token) const;
  std::size_t indent() const { return tokens_[0].column - 1; }

  std::string take();
  // Takes these words, and only if all come next.
  bool take_if(std::string_view words);
  void expect(std::string_view words);
  std::string take_quoted();

  // Of the next token, or of the one before it.
  [[noreturn]] void reject(const std::string& cause) const;
  [[noreturn]] void reject_taken(const std::string& cause) const;
  [[noreturn]] void reject_next(const std::string& expected) const;

 private:
  struct Token {
    std::string text;
    std::size_t column;
  };

  [[noreturn]] void reject_at(std::size_t column, const std::string& cause) const;

  std::string place_;
  std::vector<Token> tokens_;  // The last is empty, and marks the end.
  std::size_t next_ = 0;
};

}  // namespace judge
