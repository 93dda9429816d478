#pragma once

#include <string>
#include <vector>

#include "base/file_text.hpp"

namespace judge {

// Starts a process outside any supervisor, and returns its id. It has a session of its own, so
// Ctrl-C reaches only the judge, and no signal is ignored or blocked in it. It gets the
// `descriptors` as 0, 1, 2 and so on, and no others. Output that is not among them is discarded.
int spawn_detached(const std::string& program, std::vector<std::string> words,
                   const std::vector<int>& descriptors);

// Through wl-copy, xclip, xsel or clip.exe. False if none of them is there and works.
bool copy_to_clipboard(const fs::path& file);

// The same through wl-paste, xclip, xsel or PowerShell, into the open file.
bool paste_from_clipboard(int descriptor);

}  // namespace judge
