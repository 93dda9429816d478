#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct CrashSite {
  std::string file;
  std::size_t line;
  std::string cause;
};

// Reads the report of a sanitizer, an assertion or a language's runtime, and finds the innermost
// place in it that lies in one of the solution's own files.
std::optional<CrashSite> find_crash_site(std::string_view errors,
                                         const std::vector<std::string>& files);

}  // namespace judge
