#pragma once

#include "formats/export/programs.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// An error unless the file really is one of the stranger's.
void require_exportable(const fs::path& file, const Stranger& stranger);

// Whatever a C or C++ source needs from outside its folder, such as testlib.h, is put into it.
ProgramTools program_tools(const Toolchain& toolchain);

}  // namespace judge
