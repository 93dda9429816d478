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
  std::size_t rank = 0;  // Among the answers to one input, the lowest is taken.
  std::string pattern;   // The name, with a star for each word like "input" or "out".
  FileRole part_role = FileRole::none;  // By a word that stands alone, as in in/1 or t.in.1.
  std::string part_pattern;             // The name, with a star for that word only.

  const std::string& name() const { return extension == Extension::of_cases ? stem : path; }
};

// `stem_exists` tells t.in.a, the answer to t.in, from t.in.a, the input whose answer is t.out.a.
CaseFile classify_file(const std::string& path, bool stem_exists = false);

bool is_source_name(const fs::path& file);
// A program, a document or the like, of which nobody needs to hear that it is no case.
bool is_known_not_a_case(const fs::path& file);

}  // namespace judge
