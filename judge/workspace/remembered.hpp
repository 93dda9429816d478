#pragma once

#include "base/observer.hpp"
#include "model/problem.hpp"
#include "workspace/overrides.hpp"

namespace judge {

// The typed options over those that are remembered for the problem. It says which of those apply.
Overrides with_remembered(const Overrides& typed, const Problem& problem, Observer* observer);

// An error if the options could not be remembered, which is best known before any work.
void require_rememberable(const Overrides& typed, const Problem& problem);

// Adds the options to those that are remembered for the problem, and changes no other line there.
void remember_options(const Overrides& typed, const Problem& problem, Observer& observer);

// The text of a file of remembered options that lies in the folder.
std::string options_yaml(const Overrides& options, const fs::path& folder);

}  // namespace judge
