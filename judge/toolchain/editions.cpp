#include "toolchain/editions.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

// Then the newer edition's other errors are only due to that edition.
bool has_only_some_errors_of(const Compiled& older, const Compiled& newer) {
  return older.said.size() < newer.said.size() &&
         std::ranges::all_of(split_lines(older.said), [&](std::string_view line) {
           return !line.starts_with("error") || line.starts_with("error: aborting") ||
                  contains(newer.said, line);
         });
}

}  // namespace

Compiled compile_in_some_edition(const Command& command, const fs::path& folder,
                                 const fs::path& draft) {
  if (std::ranges::count(command.words, "{edition}") == 0) {
    return run_compiler(command, folder, draft);
  }
  Compiled shown;
  for (const std::string edition : {"2024", "2021", "2018", "2015"}) {
    Command attempt = command;
    std::ranges::replace(attempt.words, std::string("{edition}"), edition);
    Compiled compiled = run_compiler(attempt, folder, draft);
    if (!compiled.failed || compiled.was_stopped) return compiled;
    // A compiler that lacks an edition says so, and points at no source.
    const bool was_refused = contains(shown.said, "edition") && !contains(shown.said, "-->");
    if (!shown.failed || was_refused || has_only_some_errors_of(compiled, shown)) shown = compiled;
  }
  return shown;
}

}  // namespace judge
