#pragma once

#include "formats/export/exported.hpp"
#include "model/limits.hpp"

namespace judge {

// Adds problem.yaml, the time limit, the statement and the attachments.
void export_description(Exported& exported, const Limits& limits, const Words& validator_flags);

// Lower-case letters and digits, as the format asks of a package's name.
std::string package_name_for(const Problem& problem);

}  // namespace judge
