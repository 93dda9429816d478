#pragma once

#include "languages/sources.hpp"

namespace judge {

// The files of a program's folder that are no part of it and could be its author's real work, such
// as a notebook, an archive or sum.py.txt. Its other entry points are not among them.
Words unused_files(const Sources& sources, const Languages& languages);

}  // namespace judge
