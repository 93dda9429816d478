#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "model/program_spec.hpp"

namespace judge {

class Language;
class Languages;
class Tools;

// What a program is made of: one file, or a folder of them.
struct Sources {
  enum class Kind {
    language,
    executable,
    scripts,  // A folder with its own `build` or `run` script.
  };

  Kind kind = Kind::language;
  fs::path root;
  fs::path home;  // Its folder, or that of the project which it belongs to.
  Words flags;
  const Language* language = nullptr;
  bool has_named_language = false;  // By its package, which then overrules the file's own hints.
  fs::path entry;
  std::string named_entry;   // The class that its package names as its start.
  Paths other_entries;       // Files of its folder that could be programs by themselves.
  Paths compiled;            // The files in its language.
  Paths all;                 // With the rest of its folder, and its local headers.
  fs::path compiler_folder;  // Where its compiler must run, if that matters.
  std::optional<Call> call;  // If its language's driver is to call it.

  // Of the content, so the same wherever the files are.
  std::string fingerprint() const;

  // Whether it starts from the one file at its top that is called main or the like.
  bool has_usual_entry() const;

  // The files of its folder that its language makes nothing of, by their paths from there.
  Words unbuilt() const;

  // The folders that -I and its language's variables name.
  Paths library_folders() const;

  // The sources of its language in its home and in those folders, the nearest first. Of a huge
  // tree, only the upper levels are searched.
  Paths within_reach() const;

  // For a build that failed. A type that the call needs and the compiler lacks may be one that the
  // site supplies, such as a graph's Node, so this throws Unavailable.
  void refuse_unknown_types(const std::function<bool(const std::string&)>& is_unknown) const;

  // Throws Unavailable, for a driver that needs something which the user's settings leave out.
  [[noreturn]] void refuse_call_without(std::string_view setting) const;
};

// A program that cannot be built here, through no fault in its code.
struct Unavailable : Error {
  using Error::Error;
};

Sources find_sources(const ProgramSpec& program, const Languages& languages, const Tools& tools);

// The nearest folder, from this one upward, that holds a file of that name.
std::optional<fs::path> folder_with(const std::string& name, fs::path start);

}  // namespace judge
