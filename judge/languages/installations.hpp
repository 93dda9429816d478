#pragma once

#include <string>

#include "base/file_text.hpp"
#include "base/text.hpp"

// How languages are installed. A version manager such as pyenv or rustup puts a stand-in for a tool
// on the PATH, which chooses a version each time that it starts.
namespace judge {

// The command that prints the path of the tool behind a stand-in. Empty if the tool can be used as
// it is.
Words question_for_real_path(const fs::path& tool, bool is_for_sandbox);

// Whether a folder with a bin/ of tools also holds the user's data or credentials.
bool holds_users_files(const fs::path& folder);

// The files of /etc that runtimes need. Debian links Java's settings from there, for one.
const Paths& runtime_settings();

// Changes when the tool does, or what a wrapper script or a version manager makes of it.
std::string tool_stamp(const fs::path& tool);

}  // namespace judge
