#include "formats/programs.hpp"

#include <algorithm>
#include <array>

#include "formats/icpc/new_package.hpp"
#include "formats/plain/case_file.hpp"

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

// The first of the places where a package, or the kit around it, may keep testlib.h.
std::optional<fs::path> testlib_folder(const fs::path& package) {
  for (const char* part : {".", "include", "generators", "input_validators", "output_validator",
                           "output_validators", "..", "../.."}) {
    const fs::path folder = full_path(package / part);
    if (fs::is_regular_file(folder / "testlib.h")) return folder;
  }
  return std::nullopt;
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
    recognise_testlib(*generator, problem.folder);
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

bool program_mentions(const ProgramSpec& program, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(files_of(program.source), [&](const std::string& file) {
    return !file.ends_with("/testlib.h") && contains_any(read_start(file, max_text_bytes), phrases);
  });
}

void recognise_testlib(ProgramSpec& program, const fs::path& package) {
  const fs::path& source = program.source;
  if (fs::exists(source / "build") || fs::exists(source / "run") ||
      !program_mentions(program, {"testlib.h"})) {
    return;
  }
  fs::path home = fs::is_directory(source) ? source : source.parent_path();
  if (const auto found = testlib_folder(package); found && !fs::exists(home / "testlib.h")) {
    home = *found;
    program.flags.push_back("-I" + home.string());
  }
  const std::string header = read_start(home / "testlib.h", max_text_bytes);
  if (contains_any(header, {"judgemessage.txt", "OK_EXIT_CODE 42"})) {
    if (contains(header, "DOMJUDGE")) program.flags.emplace_back("-DDOMJUDGE");
  } else if (program_mentions(
                 program, {"registerTestlibCmd", "registerInteraction", "registerValidation"}) &&
             !program_mentions(program, {"OK_EXIT_CODE 42", "judgemessage.txt"})) {
    program.protocol = Protocol::testlib;
  }
}

}  // namespace judge
