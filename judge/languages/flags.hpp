#pragma once

#include "base/file_text.hpp"

namespace judge {

// Flags, with the options that name folders to search taken apart from the others.
struct IncludePaths {
  explicit IncludePaths(const Words& flags);

  Paths for_quotes;  // From -iquote.
  Paths for_both;    // From -I.
  Paths for_system;  // From -isystem and -idirafter, which stay among the other flags too.
  Words other_flags;
};

// Whether one of the words starts so.
bool has_flag(const Words& words, std::string_view start);

// The words, with those of each @FILE after it.
Words with_response_files(const Words& words);

// The files that the flags name, as in lib.c, @FILE or -Wl,a.o, and the libraries in folders of -L.
Paths files_named_by(const Words& flags);

}  // namespace judge
