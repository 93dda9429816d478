#pragma once

#include <optional>
#include <string>

#include "model/problem.hpp"

namespace judge {

struct SavedCase {
  fs::path input;
  bool is_new;
};

// Nothing if another case has the name. No file is ever replaced.
std::optional<SavedCase> save_case(const CaseFolder& folder, const std::string& name,
                                   std::string_view input, std::optional<std::string_view> answer);

// As STEM1, STEM2, ..., whichever is free first, unless one of those is this very case.
SavedCase save_numbered_case(const CaseFolder& folder, const std::string& stem,
                             std::string_view input, std::optional<std::string_view> answer);

// Writes an input that cannot be a case to STEM-N.txt, so that it is not lost.
fs::path keep_aside(const fs::path& folder, const std::string& stem, std::string_view input);

// Where a new case goes if it may not join the problem's own: the current folder, unless that is
// inside the package.
fs::path folder_for_strays(const Problem& problem);

}  // namespace judge
