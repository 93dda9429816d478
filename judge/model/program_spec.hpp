#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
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

  fs::path place;  // The folder or the zip that the user would have to trust.
  Paths folders;   // These hold nothing but files of theirs.
  Part part = Part::sources;
  Words flags{};      // Those of the program's flags that they chose.
  Paths libraries{};  // Folders of -I that they name by a relative path.

  bool holds(const fs::path& file) const;
};

using Strangers = std::vector<Stranger>;

// Adds more strangers, but only as company.
void add_company(Strangers& strangers, const Strangers& more);

// For an error: that its place is not known to be the user's, and what to do if they trust it.
std::string advice_to_trust(const Stranger& stranger);

// How a checker, an interactor or a validator is called, and what its exit status means.
enum class Protocol { testlib, icpc, cms, oi, scorer };

// By their names for --style.
constexpr std::array<std::pair<const char*, Protocol>, 4> checker_styles{
    {{"testlib", Protocol::testlib},
     {"cms", Protocol::cms},
     {"oi", Protocol::oi},
     {"icpc", Protocol::icpc}}};

// What the judge's own driver calls in a solution: one function on the values of a case, or else
// the methods of a class in the order that the case lists.
struct Call {
  std::string space{};     // A namespace, such as "a::b::".
  std::string owner{};     // Empty for a free function.
  std::string function{};  // Empty for a list of calls.
  Words parameters{};
  std::size_t optional = 0;      // How many of those have a default.
  bool returns_nothing = false;  // For a function whose types do not say.
  bool is_public = true;
  Words methods{};
  Words signature{};  // The names in the declarations of what is called.
  Words needs{};      // Names that the solution leaves to the site, such as TreeNode.

  const std::string& label() const { return function.empty() ? owner : function; }
};

// What a problem adds to a solution: an olympiad's grader or the judge's own driver, which call a
// solution that has no main, or only files for it to use.
struct Driver {
  Paths parts{};  // Files, and folders whose contents count. They join the solution's.
  // Those of its files that start the program, by their names once joined. The first one in the
  // solution's language is taken.
  Paths entries{};
  Strangers authors{};
  std::string solution_name{};  // The name under which a grader loads the solution's file.
  std::optional<Call> call{};   // If it is set, there are no parts.
};

struct ProgramSpec {
  fs::path source;  // A source file, a folder of sources, or an executable.
  Protocol protocol = Protocol::icpc;
  bool named_by_user = false;  // Then it is never skipped.
  Paths rivals{};              // Others that could just as well be meant.
  std::string note{};          // For the user, once it is used.
  Words flags{};               // Options such as -I and -D, for a language that has them.
  std::string language{};      // The package format's code for it, if the extension does not say.
  std::string entry{};         // The main file or class, if it is not the usual one.

  bool is_stub = false;  // It is still the template that the problem was started with.
  Strangers strangers{};
  Driver driver{};

  // The source. It is an error if there are rivals.
  const fs::path& only_source() const;
  bool is_called(const std::string& name) const {
    return source.filename() == name || source.stem() == name;
  }
};

}  // namespace judge
