#pragma once

#include <string>

#include "formats/zip/pack.hpp"
#include "model/problem.hpp"

namespace judge {

enum class ExportTarget { domjudge, kattis };

// A problem on its way into a zip, in the legacy ICPC form wherever that can hold it.
struct Exported {
  const Problem& problem;
  ExportTarget target;
  PackedFiles files{};
  Words notes{};  // On what the target cannot express.
  // The output validator is behind a script, which gets each case's worth as its first argument.
  bool validator_is_wrapped = false;
  bool validator_gives_scores = false;

  bool is_for_domjudge() const { return target == ExportTarget::domjudge; }
  std::string target_name() const { return is_for_domjudge() ? "DOMjudge" : "Kattis"; }
  // Kattis has passes only in the draft of the newer format.
  bool is_draft() const { return !is_for_domjudge() && problem.max_passes > 1; }

  void cannot_express(const std::string& what) {
    notes.push_back(target_name() + " cannot express " + what);
  }
  // The file, or all below the folder, under this name.
  void add_copy(const fs::path& source, const std::string& name);
};

// With only the characters that both targets allow in a file's name.
std::string exported_name(std::string name);

}  // namespace judge
