#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"
#include "model/stranger.hpp"

namespace judge {

// How a checker, an interactor or a validator is called, and what its exit status means.
enum class Protocol { testlib, icpc, cms, oi, scorer };

// By their names for --style.
constexpr std::array<std::pair<const char*, Protocol>, 4> checker_styles{
    {{"testlib", Protocol::testlib},
     {"cms", Protocol::cms},
     {"oi", Protocol::oi},
     {"icpc", Protocol::icpc}}};

// What a problem adds to a solution: an olympiad's grader, which calls a solution that has no main,
// or only files for it to use.
struct Driver {
  std::vector<fs::path>
      parts;  // Files, and folders whose contents count. They join the solution's.
  // Those of its files that start the program, by their names once joined. The first one in the
  // solution's language is taken.
  std::vector<fs::path> entries{};
  Strangers authors{};
};

struct ProgramSpec {
  fs::path source;  // A source file, a folder of sources, or an executable.
  Protocol protocol = Protocol::icpc;
  bool named_by_user = false;      // Then it is never skipped.
  std::vector<fs::path> rivals{};  // Others that could just as well be meant.
  std::string note{};              // For the user, once it is used.
  Words flags{};                   // Options such as -I and -D, for a language that has them.
  std::string language{};  // The package format's code for it, if the extension does not say.
  std::string entry{};     // The main file or class, if it is not the usual one.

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
