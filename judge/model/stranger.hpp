#pragma once

#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// Someone other than the user who has a say in a program. A program that has any runs in the
// sandbox, and one that has none is the user's own.
struct Stranger {
  enum class Part {
    sources,  // They wrote its code, or some of it.
    flags,    // They only chose flags for it.
    company,  // It runs together with a program of theirs, as a solution does with a tester.
  };

  fs::path place;                 // The folder or the zip that the user would have to trust.
  std::vector<fs::path> folders;  // These hold nothing but files of theirs.
  Part part = Part::sources;
  Words flags{};                      // Those of the program's flags that they chose.
  std::vector<fs::path> libraries{};  // Folders of -I that they name by a relative path.

  bool holds(const fs::path& file) const;
};

using Strangers = std::vector<Stranger>;

void add_strangers(Strangers& strangers, const Strangers& more);
// Adds them, but only as company.
void add_company(Strangers& strangers, const Strangers& more);

// For an error: "X is not yours", and what the user can do if they trust it.
std::string advice_to_trust(const Stranger& stranger);

}  // namespace judge
