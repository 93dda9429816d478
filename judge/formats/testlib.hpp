#pragma once

#include <vector>

#include "model/program_spec.hpp"

namespace judge {

// If the program is written with testlib, sets its protocol, and adds the first of the folders that
// has testlib.h to its flags. A testlib.h that was adapted to the ICPC protocol is taken as that.
void recognise_testlib(ProgramSpec& program, const std::vector<fs::path>& folders);

// Whether any of its files has one of the phrases. testlib.h itself does not count.
bool program_mentions(const ProgramSpec& program, std::initializer_list<std::string_view> phrases);

}  // namespace judge
