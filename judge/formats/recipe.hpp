#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "model/problem.hpp"

namespace judge {

// A package's generators/recipe.txt, if it has one. Each line is NAME GENERATOR ARGUMENT...
std::optional<Recipe> read_recipe(const fs::path& root);

// A file with a line for each case: its name, then a fixed number of words.
using CaseTable = std::map<std::string, Words>;

CaseTable read_case_table(const fs::path& file, std::size_t words_per_case);
// The same for a table that only saves work, and so counts as empty if it is damaged.
CaseTable read_stamps(const fs::path& file, std::size_t words_per_case);
std::string format_case_table(const CaseTable& table, std::string_view heading);

}  // namespace judge
