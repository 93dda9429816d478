#pragma once

#include <map>
#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace judge {

// A line of generators/recipe.txt: NAME GENERATOR ARGUMENT...
struct RecipeLine {
  std::string name;
  fs::path generator;
  Words arguments;
  std::string place;
};

fs::path recipe_file(const Problem& problem);
fs::path checksum_file(const Problem& problem);
fs::path generated_folder(const Problem& problem);

std::vector<RecipeLine> read_recipe(const Problem& problem);

// A file with a line for each case: its name, then a fixed number of words.
using CaseTable = std::map<std::string, Words>;

CaseTable read_case_table(const fs::path& file, std::size_t words_per_case);
std::string format_case_table(const CaseTable& table, std::string_view heading);

}  // namespace judge
