#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/file_text.hpp"
#include "model/program_spec.hpp"
#include "model/submission.hpp"
#include "model/test_case.hpp"

namespace judge {

struct StatedLimits {
  std::optional<double> cpu_seconds;
  std::optional<double> memory_mib;
  std::optional<double> output_mib;
  std::optional<double> checker_seconds;
  std::optional<double> checker_mib;
  double accepted_margin = 2;  // The time limit should be this many times the slowest accepted run.
  double too_slow_margin = 1.5;       // What must time out should take this many times the limit.
  bool too_slow_margin_binds = true;  // Otherwise a miss is only noted.
  std::optional<double> code_kib{};
  double resolution = 1;  // An inferred time limit is a multiple of this.
  bool may_create_files = true;
};

struct RecipeLine {
  std::string name;
  ProgramSpec generator;
  Words arguments;
  std::string place;  // Its file and line.
  CaseRef test;
  fs::path stored_input{};     // If set, the input is a copy of this, and there is no generator.
  std::string written_file{};  // If set, the generator writes the input to this file.
  Words sha256{};              // Of the input and the answer, if the package has them.
};

// The cases that are generated. They are among the problem's cases before their files exist.
struct Recipe {
  fs::path file;
  fs::path checksums;  // Empty if the package keeps none.
  fs::path stamps;     // It lies among the generated cases.
  std::vector<RecipeLine> lines;
  std::string error;  // Why it cannot be read, which stops only the commands that generate.

  bool writes(const fs::path& path) const {
    return path.native().starts_with(stamps.parent_path().native() + '/') || path == checksums;
  }
};

// Where a new case must go, and how it must be named, to be found again.
struct CaseFolder {
  fs::path home;  // The problem's folder, which no link may lead the case out of.
  fs::path path;
  std::string prefix{};
  std::string answer_extension = ".ans";
  std::shared_ptr<CaseSettings> settings{};  // Of a case there. Null stands for the problem's.
};

struct SavePaths {
  CaseFolder cases;
  CaseFolder samples;
  std::map<std::string, CaseFolder> groups{};  // Of secret cases, by names such as g1.
  fs::path reference;  // The folders in which a missing reference or interactor is looked for.
  fs::path interactor;
  fs::path options;  // What --remember keeps.
  fs::path best_scores;
  fs::path shape;
  fs::path answer_stamps;  // Empty if the judge writes no answers for saved cases.
};

// One way to make an input for a stress run.
struct GeneratorCall {
  ProgramSpec generator;
  Words arguments{"{seed}", "{size}"};

  static constexpr std::size_t largest_size = 100;
  Words arguments_for(std::uint64_t seed, std::size_t size) const;
};

// An output, and what the checker must say to it.
struct OutputCheck {
  CaseRef test;
  std::string output;
  bool must_pass = true;
  bool validates_input = false;
};

// A file that the judge makes in its cache, so that the package itself stays as it is.
struct DerivedFile {
  fs::path path;
  std::string text;
  bool is_executable = false;
  fs::path original{};  // Of a copy.
};

// What is published with a problem and decides no verdict. The credits have the legacy ICPC keys.
struct Publication {
  std::map<std::string, std::string> titles;  // By language code.
  std::map<std::string, std::string> credits;
  Paths statements;  // One for each language, all in one folder.
  Paths attachments;
  std::map<std::string, std::string> constants;
};

// The statement from which the shape of the inputs is read.
struct StatementFile {
  fs::path file;                                // Empty if there is none that the judge can read.
  std::map<std::string, std::string> values{};  // For its placeholders, such as {{max_n}}.
  bool is_named = false;                        // By the user. Otherwise it is a package's own.
};

// Something that was seen and not used.
struct Unused {
  enum class Kind {
    gap,            // It could have changed a verdict.
    gap_in_verify,  // Only `judge verify` would have used it.
    remark,
    remark_in_verify,
    idle_program,  // A remark on programs that could be checkers, until the user names one.
    fault,         // Solutions can be judged, but the package would not work in a contest.
  };
  std::string message;
  Kind kind = Kind::gap;

  bool is_gap() const { return kind == Kind::gap || kind == Kind::gap_in_verify; }
  bool concerns_only_verify() const {
    return kind == Kind::gap_in_verify || kind == Kind::remark_in_verify;
  }
};

// The output is held against the answer, as each case's settings say.
struct Compared {
  // The statement's words that allow other outputs, such as "print any". An output that differs is
  // then wrong only if it disagrees on whether there is a solution at all.
  std::string several_answers{};
  Words refusals{};  // The lines that say there is none, such as "no" and "-1".
};

// Each checker must accept the output.
struct Checked {
  std::vector<ProgramSpec> checkers;
};

// The solution talks with the interactor, and any checkers then read the file that this leaves. In
// a heuristic problem, the interactor or the one checker has the protocol of a scorer.
struct Interactive {
  std::optional<ProgramSpec> interactor{};  // An imported problem has none yet.
  std::vector<ProgramSpec> checkers{};
};

// The scorer reads the input and the output, and prints a score. There are no answers.
struct Scored {
  ProgramSpec scorer;
};

// The tester starts the solution itself, talks with it and scores it.
struct Tested {
  ProgramSpec tester;
};

// How a solution's work is ruled on.
using Judgement = std::variant<Compared, Checked, Interactive, Scored, Tested>;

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
  // These four test the validators and the checker.
  std::vector<CaseRef> valid_inputs;
  std::vector<CaseRef> invalid_inputs;
  std::vector<CaseRef> invalid_answers;
  std::vector<OutputCheck> output_checks;
  std::shared_ptr<CaseSettings> settings = root.settings;  // For new inputs.

  bool is_scored = false;
  bool minimises = false;
  // Its groups' rules are all of the kind that the legacy ICPC format has.
  bool aggregates_as_legacy = false;
  int max_passes = 1;
  Judgement judgement;
  bool trusts_answers = false;  // An output that is the answer, byte for byte, needs no checker.
  std::vector<ProgramSpec> validators;
  std::vector<ProgramSpec> answer_validators;
  std::optional<ProgramSpec> group_scorer;
  std::optional<ProgramSpec> reference;
  std::vector<GeneratorCall> stress_generators;  // They take turns.
  fs::path shape;                                // Of the inputs, if the user names one.
  StatementFile statement;
  std::optional<Recipe> recipe;
  std::vector<Submission> submissions;

  // Who else had a say in the problem's folder, in its remembered options, and in the solution's
  // flags. Each is empty if that part is the user's own.
  Strangers strangers;
  Strangers options_strangers;
  Strangers flag_strangers;

  Words solution_flags;  // For the compiler.
  Words languages;       // The codes of those that solutions may use; empty for all.
  std::map<std::string, Driver> drivers;  // For each solution, by its language's code or "default".
  std::optional<ProgramSpec> grader;      // The user's, for a solution that has no main.
  bool asks_for_function = false;         // Its cases and answers are then values.
  std::string function;                   // The one to call, if the user names it.
  std::optional<bool> changes_argument;   // Whether it returns nothing, if the statement says.
  Publication publication;

  fs::path workspace;  // In the cache, for derived files and the cases of someone else's package.
  std::vector<DerivedFile> derived;
  SavePaths save;   // Empty if nothing may be written into it.
  Paths read_from;  // Files and folders that decide verdicts, besides the cases.
  std::vector<Unused> unused;

  // These look into the judgement. A pointer is null if there is no such program.
  std::span<const ProgramSpec> checkers() const;  // All that read the output, a scorer included.
  const ProgramSpec* interactor() const;
  const ProgramSpec* tester_program() const;
  const ProgramSpec* scorer() const;  // Whichever of those gives a heuristic problem's scores.
  std::vector<ProgramSpec> ruling_programs() const;  // The checkers, then the interactor or tester.

  bool is_interactive() const { return std::holds_alternative<Interactive>(judgement); }
  bool is_heuristic() const { return scorer() != nullptr; }
  bool has_checker() const { return !checkers().empty(); }
  bool has_verdict_checker() const { return has_checker() && !is_heuristic(); }
  bool has_tester() const { return std::holds_alternative<Tested>(judgement); }

  bool allows_other_answers() const {
    const auto* compared = std::get_if<Compared>(&judgement);
    return compared != nullptr && !compared->several_answers.empty();
  }
  // An interactive problem stays so. Any other becomes Compared, Checked or Scored.
  void set_checkers(std::vector<ProgramSpec> programs);

  // The title in a language such as "sv", or else the usual title, or else the name.
  std::string title_in(const std::string& language) const;

  // The groups of secret cases that earn points, by names such as g1. A case in none of them is
  // worth nothing or, under the legacy rules, makes a group of its own.
  Words subtasks() const;

  // The helpers are all of its programs but the submissions.
  void for_each_helper(const std::function<void(ProgramSpec&)>& visit);
  void for_each_program(const std::function<void(ProgramSpec&)>& visit);
  // Puts all cases straight into the root, under the default rule.
  void drop_groups();
  // These add at most one entry to `unused`.
  void note_unused(std::string message, Unused::Kind kind = Unused::Kind::gap) {
    unused.push_back({std::move(message), kind});
  }
  void remark(std::string message) { note_unused(std::move(message), Unused::Kind::remark); }
  // It names the first few of the files, if there are any.
  void note_unused(std::string_view reason, Words files, Unused::Kind kind = Unused::Kind::gap);
};

}  // namespace judge
