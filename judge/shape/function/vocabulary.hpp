#pragma once

#include "shape/function/parameters.hpp"

namespace judge {

// Puts a statement's names in the notation that its reader knows: the length of `edges` becomes the
// field that counts them, and edges[i][0] their first column. Each name becomes a key that is no
// English word, since the reader's rules would take a parameter called `digits` for that word.
class Vocabulary {
 public:
  // The same for the same name.
  std::string key_for(const std::string& name);

  std::map<std::string, std::string> lengths;  // Formulas in keys, by terms such as grid[i].length.
  std::map<std::string, Words> columns;        // Names, by that of their list of tuples.

  // Plain text does not set its names as code, so any word may be one.
  enum class Prose { none, has_names, has_no_names };

  std::string translated(std::string_view text, Prose prose = Prose::none) const;
  Sentences sentences_of(const Constraints& constraints) const;

 private:
  // The text starts with a name. Its subscripts and its .length or .val are taken from there too.
  std::optional<std::string> take_symbol(std::string_view& text) const;
  Words keys_of(const std::string& name, const Words& subscripts) const;

  std::map<std::string, std::string> keys_;
};

}  // namespace judge
