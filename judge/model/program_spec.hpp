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

struct ProgramSpec {
  fs::path source;  // A source file, a folder of sources, or an executable.
  Protocol protocol = Protocol::icpc;
  bool named_by_user = false;      // Then it is never skipped.
  std::vector<fs::path> rivals{};  // Others that could just as well be meant.
  std::string note{};              // For the user, once it is used.
  Words flags{};                   // For a C or C++ compiler.
  std::string
      language{};  // The package format's code, such as python3, if the extension does not say.
  std::string entry{};  // The main file or class, if it is not the usual one.

  bool is_stub = false;  // It is still the template that the problem was started with.
  Strangers strangers{};

  // The source. It is an error if there are rivals.
  const fs::path& only_source() const;
  bool is_called(const std::string& name) const {
    return source.filename() == name || source.stem() == name;
  }
};

}  // namespace judge
