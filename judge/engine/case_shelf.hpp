#pragma once

#include <optional>
#include <string>

#include "engine/targets.hpp"

namespace judge {

// A folder that takes new cases, and never loses an old one to them.
struct CaseShelf {
  fs::path folder;
  std::string prefix{};  // What a name must start with to be found there.
  std::string answer_extension = ".ans";

  // The place from which `judge test` will run a case for this target.
  static CaseShelf of(const Problem& problem, const Target& target);

  struct Saved {
    fs::path input;
    bool is_new;
  };

  // As STEM1, STEM2, ..., whichever is free first, unless one of those is this very case.
  Saved add_numbered(const std::string& stem, std::string_view input,
                     std::optional<std::string_view> answer) const;

  // Nothing if the name is taken.
  std::optional<Saved> add(const std::string& name, std::string_view input,
                           std::optional<std::string_view> answer) const;
};

// Writes an input that cannot be a case to STEM-N.txt, so that it is not lost.
fs::path keep_aside(const fs::path& folder, const std::string& stem, std::string_view input);

}  // namespace judge
