#pragma once

#include <yaml-cpp/yaml.h>

#include <functional>
#include <map>
#include <set>
#include <string>

#include "formats/zip/zip.hpp"
#include "model/limits.hpp"
#include "model/problem.hpp"
#include "model/verification.hpp"

namespace judge {

enum class ExportTarget { domjudge, kattis };

// A problem on its way into a zip, in the legacy ICPC form wherever that can hold it.
struct Exported {
  const Problem& problem;
  ExportTarget target;
  PackedFiles files{};
  std::set<std::string> refusals{};  // Each says what the target would judge differently.
  std::set<std::string> notes{};     // On what is lost and changes no contestant's result.
  std::string wrapper{};  // The name of output_validator.sh among the files, if it is there.
  bool validator_gives_scores = false;

  bool is_for_domjudge() const { return target == ExportTarget::domjudge; }
  std::string target_name() const { return is_for_domjudge() ? "DOMjudge" : "Kattis"; }
  // Kattis has passes only in the draft of the newer format.
  bool is_draft() const { return !is_for_domjudge() && problem.max_passes > 1; }

  void cannot_express(const std::string& what) {
    refusals.insert(target_name() + " cannot express " + what);
  }
  // Stores the file under its exported name. It is an error if a different file has that name.
  void add(const std::string& name, const PackedFile& file);
  // The file, or all below the folder, under this name.
  void add_copy(const fs::path& source, const std::string& name);
};

// A path of which each part is a name that problemtools allows. A part that has to change gains a
// hash of what it was, so that a+b and a_b stay apart.
std::string exported_name(const std::string& path);

// Which folder of data/ each case goes into, and what each folder's testdata.yaml says.
struct DataLayout {
  struct Placed {
    CaseRef test;
    std::string folder;
    std::optional<double> pays;  // If set, the case must pass in full, and then earns this much.
  };
  using Keys = std::map<std::string, std::string>;

  std::vector<Placed> cases;
  std::map<std::string, Keys> folders;

  Keys& keys_of(const std::string& folder) { return folders[exported_name(folder)]; }
};

// A layout under which the legacy rules give the problem's own verdicts and scores.
DataLayout lay_out_groups(Exported& exported);

// Adds data/. Returns the output validator's flags that all cases share, for problem.yaml.
Words export_cases(Exported& exported);

// Adds problem.yaml, the time limit, the statement and the attachments.
void export_description(Exported& exported, const Limits& limits, const Words& validator_flags);

// Lower-case letters and digits, as the format asks of a package's name.
std::string package_name_for(const Problem& problem);

// A YAML::Node does not remember whether it was given 2048 or "2048". So yaml_text quotes every
// value as a string, except those that yaml_number has made.
YAML::Node yaml_number(double number);
std::string yaml_text(const YAML::Node& node);

// Adds the statement in each of its languages. Returns the problem's title by language code.
std::map<std::string, std::string> export_statements(Exported& exported);

// Lines of a POSIX shell script, which has its own folder in $here.
struct ShellRecipe {
  std::string build;  // Empty if there is nothing to compile.
  std::string run;
};

// What only a toolchain knows about programs.
struct ProgramTools {
  std::function<PackedFiles(const ProgramSpec&)> files;  // By their names in its own folder.
  // An error for a language that the scripts cannot build. The role names what they make.
  std::function<ShellRecipe(const ProgramSpec&, const std::string& role)> recipe;
  std::function<bool(const ProgramSpec&)> is_script;  // For a shell, or with its own `run`.
  Words language_codes;
};

// What a file of a program is called behind our `build` and `run`, which displace its own.
std::string name_behind_scripts(const std::string& name, const std::string& role);

// Adds the validators, the group scorer and the included files. The output validator always goes
// behind output_validator.sh, which evens out how the targets call it and read its scores.
void export_problem_programs(Exported& exported, const ProgramTools& tools);

// Puts each submission into the legacy folder that fits how it fared.
void export_submissions(Exported& exported, const ProgramTools& tools,
                        const Verification& verification);

}  // namespace judge
