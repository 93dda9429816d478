#pragma once

#include <vector>

#include "toolchain/toolchain.hpp"

namespace judge {

// The files of one submission that make its program.
struct SubmissionFiles {
  fs::path root;   // The submission itself, or a tidied copy of it under the same name.
  Words left_out;  // Tests, links, and the folders of tools.
};

// Unpacks a zip, leaves out what is no part of the program, and mends names such as SUM.PY. Links
// are left out too, since one could lead to an answer. It is an error if the rest is empty or very
// large.
SubmissionFiles submission_files(const Toolchain& toolchain, const fs::path& submission);

// Of their names and files.
std::string submissions_hash(const Toolchain& toolchain, const std::vector<fs::path>& submissions,
                             const BuildOptions& options);

}  // namespace judge
