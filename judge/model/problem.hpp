#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "model/group.hpp"
#include "model/submission.hpp"
#include "model/test_case.hpp"

namespace judge {

// How a checker, an interactor or a validator is called, and what its exit status means.
enum class Protocol { testlib, icpc };

struct ProgramSpec {
  fs::path source;  // A source file, a folder of sources, or an executable.
  Protocol protocol = Protocol::icpc;
  bool named_by_user = false;      // Then it is never skipped.
  std::vector<fs::path> rivals{};  // Others that could just as well be meant.
  std::string note{};              // For the user, once it is used.

  // The source. It is an error if there are rivals.
  const fs::path& only_source() const;
  bool is_called(const std::string& name) const {
    return source.filename() == name || source.stem() == name;
  }
};

struct StatedLimits {
  std::optional<double> cpu_seconds;
  std::optional<double> memory_mib;
  std::optional<double> output_mib;
  std::optional<double> checker_seconds;
  std::optional<double> checker_mib;
  double accepted_margin = 2;  // The time limit should be this many times the slowest accepted run.
  double resolution = 1;       // An inferred time limit is a multiple of this.
};

struct RecipeLine {
  std::string name;
  fs::path generator;
  Words arguments;
  std::string place;  // Its file and line.
  CaseRef test;
};

// The cases that are generated. They are among the problem's cases before their files exist.
struct Recipe {
  fs::path file;
  fs::path checksums;
  fs::path stamps;  // It lies among the generated cases.
  std::vector<RecipeLine> lines;
  std::string error;  // Why it cannot be read, which stops only the commands that generate.

  bool writes(const fs::path& path) const {
    return path.parent_path() == stamps.parent_path() || path == checksums;
  }
};

// Where a new case must go, and how it must be named, to be found again.
struct CaseFolder {
  fs::path path;
  std::string prefix{};
  std::string answer_extension = ".ans";
};

struct SavePaths {
  CaseFolder cases;
  CaseFolder samples;
  fs::path reference;  // The folders in which a missing reference or interactor is looked for.
  fs::path interactor;
  fs::path answer_stamps;  // Empty if the judge writes no answers for saved cases.
};

// Something that was seen and not used.
struct Unused {
  enum class Kind {
    gap,            // It could have changed a verdict.
    gap_in_verify,  // Only `judge verify` would have used it.
    remark,
  };
  std::string message;
  Kind kind = Kind::gap;
};

// Complete once loaded: nothing later asks which layout it came from.
struct Problem {
  std::string name;
  fs::path folder;
  bool is_package = false;  // It is a setter's work, and not just a folder of cases.
  std::string title;
  std::string source;  // The contest or the judge.
  std::string url;
  StatedLimits limits;

  Group root;
  std::vector<CaseRef> cases;  // All of the tree, in the order of judging.
  std::string no_cases_message;
  std::string missing_cases;  // If it lists cases that it does not hold, how to make them.
  std::vector<CaseRef> invalid_inputs;
  std::shared_ptr<CaseSettings> settings = root.settings;  // For new inputs.

  bool interactive = false;
  std::optional<ProgramSpec> interactor;
  std::vector<ProgramSpec> checkers;
  std::vector<ProgramSpec> validators;
  std::optional<ProgramSpec> reference;
  std::optional<ProgramSpec> generator;  // For stress: it takes a seed and a size.
  std::optional<Recipe> recipe;
  std::vector<Submission> submissions;

  SavePaths save;
  std::vector<fs::path> read_from;  // Files and folders that decide verdicts, besides the cases.
  std::vector<Unused> unused;

  // Adds one entry to `unused` that names the first few of the files, if there are any.
  void note_unused(std::string_view reason, Words files, Unused::Kind kind = Unused::Kind::gap);
};

}  // namespace judge
