#pragma once

#include <string>
#include <string_view>

namespace judge {

// Any bytes as text or an attribute's value, in XML or HTML.
std::string escape_markup(std::string_view text);

}  // namespace judge
