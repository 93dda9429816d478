#pragma once

#include <string>
#include <vector>

#include "platform/descriptor.hpp"

namespace judge {

// Starts a process outside any supervisor, with its output discarded, and returns its id. It has a
// session of its own, so Ctrl-C reaches only the judge, and no signal is ignored or blocked in it.
int spawn_detached(const std::string& program, std::vector<std::string> words,
                   const Descriptor& input);

}  // namespace judge
