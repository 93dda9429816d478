#include "formats/icpc/package_programs.hpp"
#include "formats/icpc/new_package.hpp"
#include "formats/plain/case_file.hpp"

#include <algorithm>
#include <array>

namespace judge {
namespace {

bool is_program_name(const fs::path& path) {
  constexpr std::array others{".h", ".hpp", ".hh", ".txt", ".md", ".yaml", ".in", ".ans"};
  return std::ranges::find(others, path.extension().string()) == others.end() &&
         path.filename() != "README";
}

// Without the executables that were built from a source beside them, which may be stale.
std::vector<fs::path> sources_in(const fs::path& folder) {
  const std::vector<fs::path> all = list_folder(folder);
  std::vector<fs::path> kept = all;
  std::erase_if(kept, [&](const fs::path& file) {
    const auto is_its_source = [&](const fs::path& other) {
      return other.stem() == file.stem() && is_source_name(other);
    };
    return is_one_of(file.extension().native(), {"", ".exe", ".o", ".class"}) &&
           std::ranges::any_of(all, is_its_source) &&
           (file.has_extension() || read_start(file, 4) == "\177ELF");
  });
  return kept;
}

// Unless there is nothing else.
void drop_stubs(std::vector<ProgramSpec>& programs) {
  const auto is_untouched = [](const ProgramSpec& program) { return is_stub(program.source); };
  if (!std::ranges::all_of(programs, is_untouched)) std::erase_if(programs, is_untouched);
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
  for (const fs::path& path : sources_in(folder)) {
    if (is_program_name(path)) programs.push_back({path});
  }
  return programs;
}

std::optional<ProgramSpec> program_named(const fs::path& folder, const std::string& name) {
  std::vector<ProgramSpec> found = programs_in(folder);
  std::erase_if(found, [&](const ProgramSpec& program) { return !program.is_called(name); });
  if (found.empty()) return std::nullopt;
  if (found.size() > 1) drop_stubs(found);
  for (std::size_t i = 1; i < found.size(); ++i) found[0].rivals.push_back(found[i].source);
  return found[0];
}

void find_stress_programs(Problem& problem) {
  problem.generator = program_named(problem.folder / "generators", "gen");
  problem.save.reference = problem.folder / "submissions/accepted";
  problem.reference = program_named(problem.save.reference, "reference");
  if (problem.reference && !is_stub(problem.reference->source)) return;
  std::vector<ProgramSpec> accepted = programs_in(problem.save.reference);
  if (accepted.empty()) return;
  drop_stubs(accepted);
  problem.reference = accepted[0];
  if (accepted.size() == 1) return;
  problem.reference->note =
      problem.name + ": the answers come from " + shown_path(accepted[0].source) +
      ", the first accepted submission; one named reference would take its place";
}

std::vector<Submission> read_submissions(const fs::path& root, bool legacy) {
  std::vector<Submission> submissions;
  for (const fs::path& folder : list_folder(root / "submissions")) {
    std::vector<ProgramSpec> programs;
    for (const fs::path& source : sources_in(folder)) programs.push_back({source});
    drop_stubs(programs);
    for (const ProgramSpec& program : programs) {
      const fs::path& source = program.source;
      if (is_known_not_a_case(source) && is_one_of(source.extension().native(), {".md", ".txt"})) {
        continue;
      }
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
