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
  // An error for a language that the scripts cannot build. The role names what they make.
  std::function<ShellRecipe(const ProgramSpec&, const std::string& role)> recipe;
  std::function<bool(const ProgramSpec&)> is_script;  // For a shell, or with its own `run`.
  Words language_codes;
};

// What a file of a program is called behind our `build` and `run`, which displace its own.
std::string name_behind_scripts(const std::string& name, const std::string& role);

// Adds the validators, the group scorer and the included files. The output validator always goes
// behind output_validator.sh, which evens out how the targets call it and read its scores.
void export_problem_programs(Exported& exported, const ProgramTools& tools);

// Puts each submission into the legacy folder that fits how it fared.
void export_submissions(Exported& exported, const ProgramTools& tools,
                        const Verification& verification);

}  // namespace judge
