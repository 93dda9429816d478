#pragma once

#include "base/file_text.hpp"

namespace judge {

// Through wl-copy, xclip, xsel or clip.exe. False if none of them is there and works.
bool copy_to_clipboard(const fs::path& file);

}  // namespace judge
