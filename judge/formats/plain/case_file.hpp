#pragma once

#include <string>

#include "base/file_text.hpp"

namespace judge {

enum class FileRole { none, input, answer };

// What a file's name says about it.
struct CaseFile {
  enum class Extension {
    of_cases,  // Such as .in, .ans or .txt, or none at all.
    unknown,   // It is part of the name, as in t.in.1a. Such a file is a case only in a pair.
    opaque,    // It names another type of file, as .gz or .bak does. That is never a case.
  };

  std::string path;
  std::string stem;  // The path without its extension.
  Extension extension = Extension::of_cases;
  FileRole role = FileRole::none;
  bool is_only_numbered = false;  // It is taken for an input just because its name is a number.
  std::size_t rank = 0;           // Among the answers to one input, the lowest is taken.
  std::string pattern;            // The name, with a star for each word like "input" or "out".
  FileRole part_role = FileRole::none;  // By a word that stands alone, as in in/1 or t.in.1.
  std::string part_pattern;             // The name, with a star for that word only.

  const std::string& name() const { return extension == Extension::of_cases ? stem : path; }
};

// `stem_exists` tells t.in.a, the answer to t.in, from t.in.a, the input whose answer is t.out.a.
CaseFile classify_file(const std::string& path, bool stem_exists = false);

// What the word is, or is short for: "i" is an input, and "o" or "res" an answer. So few letters
// can mean other things too, so only the name of the other file of a pair can confirm it.
FileRole role_of_abbreviation(std::string_view word);

bool is_source_name(const fs::path& file);
bool is_header_name(const fs::path& file);

// It has a NUL byte near its start.
bool is_binary(const fs::path& file);
// A source, or what a compiler made of one.
bool is_program(const fs::path& file);
// A README, a document, a picture, or the copy of a statement that --remember keeps.
bool is_for_people(const fs::path& file);
// A program, a file for people, or settings.
bool is_known_not_a_case(const fs::path& file);

}  // namespace judge
