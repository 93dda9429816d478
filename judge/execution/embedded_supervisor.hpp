#pragma once

#include <string_view>

namespace judge {

// The supervisor's executable is part of ours, so that `judge` is one file wherever it is put.
std::string_view embedded_supervisor();

}  // namespace judge
