#pragma once

#include <functional>

#include "formats/export/exported.hpp"
#include "model/verification.hpp"

namespace judge {

// Lines of a POSIX shell script, which has its own folder in $here.
struct ShellRecipe {
  std::string build;  // Empty if there is nothing to compile.
  std::string run;
};

// What only a toolchain knows about programs.
struct ProgramTools {
  std::function<PackedFiles(const ProgramSpec&)> files;  // By their names in its own folder.
  std::function<ShellRecipe(const ProgramSpec&, const std::string& binary)> recipe;
  std::function<std::size_t(const ProgramSpec&)> source_count;
  Words language_codes;
};

// Adds the validators, the grader and the included files. It decides whether the output validator
// is wrapped.
void export_problem_programs(Exported& exported, const ProgramTools& tools);

// Puts each submission into the legacy folder that fits how it fared.
void export_submissions(Exported& exported, const ProgramTools& tools,
                        const Verification& verification);

}  // namespace judge
