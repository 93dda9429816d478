#pragma once

#include "model/problem.hpp"

namespace judge {

// The user's own are their kit and the folders that they have trusted. Their kit is the one around
// the current folder, or the one that holds the solution that they named.
bool is_users_own(const fs::path& place, const fs::path& solution);

// Decides whose the problem and its remembered options are, and marks each of its programs. `place`
// is the folder or the zip that it came from, and `contents` is that folder or the unpacked zip.
void mark_strangers(Problem& problem, const fs::path& place, const fs::path& contents,
                    const fs::path& solution);

// The judge itself reads cases and included files, and hands them to programs. So it is an error if
// a stranger's link leads one of those to a file that could be private.
void refuse_private_links(const Problem& problem, const Stranger& stranger);

}  // namespace judge
