#pragma once

#include <string>
#include <vector>

#include "report/panels.hpp"
#include "report/style.hpp"

namespace judge {

// The panels beside each other as far as the screen allows. The last of those that stand together
// has a ^ under each marked cell.
std::string side_by_side(const std::vector<Panel>& panels, const Screen& screen,
                         std::size_t indent);

}  // namespace judge
