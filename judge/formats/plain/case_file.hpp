#pragma once

#include <string>

#include "base/file_text.hpp"

namespace judge {

enum class FileRole { none, input, answer };

// What a file's name says about it.
struct CaseFile {
  enum class Extension {
    of_cases,  // Such as .in, .ans or .txt, or none at all.
    unknown,   // It is part of the name, as in t.in.1a. Only a twin makes such a file a case.
    opaque,    // A source, a document, an archive or a backup: never a case.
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
// can mean other things too, so only a twin's name can confirm it.
FileRole role_of_abbreviation(std::string_view word);

bool is_source_name(const fs::path& file);
// A source, or what a compiler made of one.
bool is_program(const fs::path& file);
// It is for people to read, so it decides no verdict.
bool is_for_people(const fs::path& file);
// One of those two, or settings.
bool is_known_not_a_case(const fs::path& file);

}  // namespace judge
