#pragma once

#include <vector>

#include "languages/language.hpp"

namespace judge {

// In code, because parsing them as settings would be a sixth of the time to judge one case.
std::vector<Language> built_in_languages();

}  // namespace judge
