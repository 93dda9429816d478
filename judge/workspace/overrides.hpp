#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/observer.hpp"
#include "base/text.hpp"
#include "model/problem.hpp"

namespace judge {

class Toolchain;

// What the user asks for in place of the problem's own rules. An empty text asks for nothing.
struct Overrides {
  std::optional<double> cpu_seconds;
  std::optional<double> memory_mib;
  std::optional<double> output_mib;
  std::string compare;
  std::string tolerance;
  bool ignores_case = false;
  std::string checker;
  std::string interactor;
  std::string style;
  std::string scorer;
  std::string tester;
  std::string objective;
  bool scorer_is_interactive = false;
  std::string input_file;
  std::string output_file;
  std::string reference;
  std::string validator;
  std::string generator;  // A source, and perhaps its words.
  std::string shape;
  std::string statement;
  std::string function;
  std::string grader;
  std::string flags;
  Words include_folders;
  std::string seeds;
  bool remembers = false;
  // For each option that comes from someone else's judge.yaml, by its key there.
  std::map<std::string, Strangers> strangers{};

  Strangers strangers_of(const std::string& key) const;
  Strangers flag_strangers() const;

  bool changes_comparison() const { return !compare.empty() || !tolerance.empty() || ignores_case; }
  bool scores() const { return !scorer.empty() || !tester.empty() || !objective.empty(); }
  // For the solution's compiler.
  Words solution_flags() const;

  // An error if a value is not understood, or two do not go together.
  void check() const;
  // The function, or the grader.
  void name_what_is_called(Problem& problem) const;
  // What generating the problem's own cases needs too: the named files and the folders of headers.
  void apply_before_generating(Problem& problem, const Toolchain& toolchain) const;
  void apply_to(Problem& problem, const Toolchain& toolchain) const;
};

// The source, and then its words. The path of a file that exists is never split.
Words split_generator(const std::string& text);

// The typed options over those that are remembered for the problem. It says which of those apply.
Overrides with_remembered(const Overrides& typed, const Problem& problem, Observer* observer);

// An error if the options could not be remembered, which is best known before any work.
void require_rememberable(const Overrides& typed, const Problem& problem);

// Adds the options to those that are remembered for the problem, and changes no other line there.
void remember_options(const Overrides& typed, const Problem& problem, Observer& observer);

// The text of a file of remembered options that lies in the folder.
std::string options_yaml(const Overrides& options, const fs::path& folder);

}  // namespace judge
