#include "formats/icpc/package_programs.hpp"
#include "formats/icpc/new_package.hpp"
#include "formats/icpc/package_source.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/testlib.hpp"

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

}  // namespace

std::vector<ProgramSpec> programs_in(const fs::path& folder) {
  std::vector<ProgramSpec> programs;
  for (const fs::path& path : sources_in(folder)) {
    if (is_program_name(path)) programs.push_back({.source = path, .is_stub = is_stub(path)});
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
  if (std::optional<ProgramSpec> generator = program_named(problem.folder / "generators", "gen")) {
    recognise_testlib(*generator, testlib_folders(problem.folder));
    problem.stress_generators = {{*generator}};
  }
  problem.save.reference = problem.folder / "submissions/accepted";
  problem.reference = program_named(problem.save.reference, "reference");
  if (problem.reference && !is_stub(problem.reference->source)) return;
  std::vector<ProgramSpec> accepted = programs_in(problem.save.reference);
  std::erase_if(accepted, [&](const ProgramSpec& program) {
    return problem.is_package &&
           std::ranges::count(problem.submissions, program.source, &Submission::source) == 0;
  });
  if (accepted.empty()) return;
  drop_stubs(accepted);
  problem.reference = accepted[0];
  if (accepted.size() == 1) return;
  problem.reference->note =
      problem.name + ": the answers come from " + shown_path(accepted[0].source) +
      ", the first accepted submission; one named reference would take its place";
}

std::vector<fs::path> submissions_in(const fs::path& folder) {
  std::vector<ProgramSpec> programs;
  for (const fs::path& source : sources_in(folder)) {
    if (source.extension() != ".md" && source.stem() != "README") programs.push_back({source});
  }
  drop_stubs(programs);
  std::vector<fs::path> sources(programs.size());
  std::ranges::transform(programs, sources.begin(), &ProgramSpec::source);
  return sources;
}

}  // namespace judge
