#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace judge {

// What a source defines. It tells whether the source is a program, and else which function to call.
// Types are left to the language, which finds them when it makes the call.
struct Outline {
  struct Function {
    std::string name;   // A constructor has that of its class.
    std::string owner;  // Its class, if it has one.
    Words parameters{};
    std::size_t optional = 0;  // How many of those have a default.
    bool is_public = true;
    bool returns_nothing = false;  // Said only by a language whose driver cannot tell.
    std::string space{};           // Its namespace, such as "a::b::".
    Words signature{};             // The names in its declaration.
    Words mentions{};              // Those in its body.

    bool takes(std::size_t count) const {
      return count <= parameters.size() && count + optional >= parameters.size();
    }
  };

  bool has_main = true;
  bool can_skip_main = true;  // A script's main runs whenever it is loaded, unless it has a guard.
  // It has a class Solution, and shows that it is written for a site: a script never uses the
  // class, or C++ includes no header.
  bool is_pasted = false;
  bool reads_input = false;
  Words classes{};
  std::vector<Function> functions{};
  Words needs{};    // Names that it leaves to the site, such as TreeNode.
  Words imports{};  // Files that it loads as sources, as a grader may load the solution.
};

// Its words, and its signs one by one.
std::vector<std::string_view> lexemes_of(std::string_view code);

// For C++ and Java. The code must have blanks for its comments, literals and directives.
Outline outline_of_braces(std::string_view code, const Words& supplied_types);

}  // namespace judge
