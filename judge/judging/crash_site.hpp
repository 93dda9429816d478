#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "languages/language.hpp"

namespace judge {

struct CrashSite {
  std::string file;
  std::size_t line;
  std::string cause;
};

// The innermost place in the report that lies in one of the solution's own files.
std::optional<CrashSite> find_crash_site(const CrashReport& report, const Words& files);

}  // namespace judge
