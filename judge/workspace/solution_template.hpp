#pragma once

#include <optional>

#include "base/file_text.hpp"
#include "formats/kit.hpp"

namespace judge {

// What the user starts each solution from, if anything. Its extension chooses the language.
std::optional<fs::path> users_template(const Kit& kit);

// Whether the solution still is what `judge new` or an import made.
bool is_untouched_solution(const Kit& kit, const fs::path& solution);

}  // namespace judge
