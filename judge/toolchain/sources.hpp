#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "languages/language.hpp"
#include "model/program_spec.hpp"

namespace judge {

// What a program is made of: one file, or a folder of them.
struct Sources {
  enum class Kind {
    language,
    executable,
    scripts,  // A folder with its own `build` or `run` script.
  };

  Kind kind = Kind::language;
  fs::path root;
  const Language* language = nullptr;
  fs::path entry;
  std::vector<fs::path> other_entries;  // Files of its folder that are programs by themselves.
  std::string main_class;               // If the package names one.
  std::vector<fs::path> compiled;       // The files in its language.
  std::vector<fs::path> all;            // With the rest of its folder, and its local headers.
  fs::path compiler_folder;             // Where its compiler must run, if that matters.

  // Of the content, so the same wherever the files are.
  std::string fingerprint() const;
  // Whether it starts from the one file at its top that is called main or the like.
  bool has_usual_entry() const;
};

// A program that cannot be built here, through no fault in its code.
struct Unavailable : Error {
  using Error::Error;
};

Sources find_sources(const ProgramSpec& program, const Languages& languages);

}  // namespace judge
