#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// Finds the user's own headers, as the compiler would, given its flags.
struct IncludePaths {
  explicit IncludePaths(const Words& compiler_flags);

  std::vector<fs::path> for_quotes;  // From -iquote.
  std::vector<fs::path> for_both;    // From -I.
  std::vector<fs::path> for_system;  // From -isystem, -idirafter and variables such as CPATH.
  Words other_flags;

  // `written` is "a.h" or <a.h>, with its delimiters. Nothing for a system header.
  std::optional<fs::path> resolve(std::string_view written, const fs::path& includer) const;

  // Every local header that the source can reach, under any condition.
  std::vector<fs::path> headers_of(const fs::path& source) const;
};

// Each header that a condition asks about with __has_include.
struct IncludeProbe {
  std::string expression;
  std::string written;
};

std::vector<IncludeProbe> find_include_probes(std::string_view condition);

}  // namespace judge
