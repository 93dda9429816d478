#include "formats/icpc/package_programs.hpp"

#include <algorithm>
#include <array>

namespace judge {
namespace {

bool is_program_name(const fs::path& path) {
  constexpr std::array others{".h", ".hpp", ".hh", ".txt", ".md", ".yaml", ".in", ".ans"};
  return std::ranges::find(others, path.extension().string()) == others.end() &&
         path.filename() != "README";
}

std::optional<Expectation> expectation_of(const std::string& folder, bool legacy) {
  using enum Verdict;
  if (folder == "accepted") return Expectation{{AC}, {AC}};
  if (folder == "wrong_answer") return Expectation{{AC, WA}, {WA}};
  if (folder == "time_limit_exceeded") {
    return legacy ? Expectation{{AC, WA, TLE}, {TLE}} : Expectation{{AC, TLE}, {TLE}};
  }
  if (folder == "run_time_error") {
    return legacy ? Expectation{{AC, WA, TLE, RTE}, {RTE}} : Expectation{{AC, RTE}, {RTE}};
  }
  if (folder == "rejected") return Expectation{{AC, WA, TLE, RTE}, {WA, TLE, RTE}};
  if (folder == "brute_force") return Expectation{{AC, TLE, RTE}, {TLE, RTE}};
  return std::nullopt;
}

}  // namespace

std::vector<ProgramSpec> programs_in(const fs::path& folder) {
  std::vector<ProgramSpec> programs;
  for (const fs::path& path : list_folder(folder)) {
    if (is_program_name(path)) programs.push_back({path});
  }
  return programs;
}

std::optional<ProgramSpec> program_named(const fs::path& folder, const std::string& name) {
  for (const ProgramSpec& program : programs_in(folder)) {
    if (program.source.filename() == name || program.source.stem() == name) return program;
  }
  return std::nullopt;
}

void find_stress_programs(Problem& problem) {
  problem.generator = program_named(problem.folder / "generators", "gen");
  problem.save.reference = problem.folder / "submissions/accepted";
  problem.reference = program_named(problem.save.reference, "reference");
  const std::vector<ProgramSpec> accepted = programs_in(problem.save.reference);
  if (!problem.reference && !accepted.empty()) problem.reference = accepted[0];
}

std::vector<Submission> read_submissions(const fs::path& root, bool legacy) {
  std::vector<Submission> submissions;
  for (const fs::path& folder : list_folder(root / "submissions")) {
    for (const fs::path& source : list_folder(folder)) {
      Submission& added =
          submissions.emplace_back(Submission{folder.filename() / source.filename(), source,
                                              expectation_of(folder.filename(), legacy)});
      added.sets_time_limit = legacy
                                  ? added.is_accepted()
                                  : added.expectation && !added.expectation->permits(Verdict::TLE);
    }
  }
  return submissions;
}

}  // namespace judge
