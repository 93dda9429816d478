#pragma once

#include "languages/sources.hpp"

namespace judge {

// How much a program in the sandbox may read, besides itself and what it imports through -I.
enum class Reach {
  problem,  // As below. A stranger's checker, validator or generator also gets all of their files.
  nearby,   // The source files that it imports from its own folder, or from near the problem's.
  itself,   // Nothing, since other people's work lies beside it.
};

// Whether the file really lies at most two folders above the problem's, or below there, which is
// where a contest keeps what its problems share. That never takes in a hidden folder, or the home
// folder from outside it, and it goes up only one folder where two would reach the home or the
// root.
bool lies_near(const fs::path& file, const fs::path& problem_folder);

// Which of the files that a program is made of, or asks for, the sandbox shows it.
struct VisibleFiles {
  Paths shown;
  Paths include_folders;  // They must be there, though they may seem empty.
  Paths withheld_imports;
  Paths withheld_by_flags;  // A stranger's flag leads to these.
};

struct ProgramAccess {
  Strangers strangers;
  Reach reach = Reach::nearby;
  Paths problem_folders{};
  // Then what the user's own source imports is shown, wherever it is.
  bool trusts_own_code = false;
};

// It is an error if the program itself has a file that it may not see.
VisibleFiles visible_files(const Sources& sources, const ProgramAccess& access,
                           const Languages& languages, const Tools& tools);

}  // namespace judge
