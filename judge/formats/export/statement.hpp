#pragma once

#include <map>
#include <string>

#include "formats/export/exported.hpp"

namespace judge {

// Adds the statement in each of its languages. Returns the problem's title by language code.
std::map<std::string, std::string> export_statements(Exported& exported);

std::string title_of(const Problem& problem, const std::string& language = "en");

}  // namespace judge
