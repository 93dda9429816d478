#include "formats/programs.hpp"

#include <algorithm>
#include <functional>

#include "formats/icpc/new_package.hpp"
#include "formats/plain/case_file.hpp"

namespace judge {
namespace {

// What the folder holds, without documents, and without what was compiled from a source there.
std::vector<ProgramSpec> sources_in(const fs::path& folder) {
  const Paths all = list_folder(folder);
  std::vector<ProgramSpec> sources;
  for (const fs::path& file : all) {
    const auto is_its_source = [&](const fs::path& other) {
      return other != file && other.stem() == file.stem() && is_source_name(other);
    };
    const bool is_compiled =
        !is_source_name(file) && std::ranges::any_of(all, is_its_source) && is_binary(file);
    if (!is_compiled && !is_for_people(file)) {
      sources.push_back({.source = file, .is_stub = is_stub(file)});
    }
  }
  return sources;
}

// An untouched template gives way to any program that the user wrote.
void drop_stubs(std::vector<ProgramSpec>& programs) {
  prefer(programs, std::not_fn(&ProgramSpec::is_stub));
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
  std::vector<ProgramSpec> programs = sources_in(folder);
  std::erase_if(programs, [](const ProgramSpec& program) {
    const fs::path& file = program.source;
    const bool is_data = file.has_extension() &&
                         classify_file(file.filename()).extension == CaseFile::Extension::of_cases;
    return is_header_name(file) || is_data || (is_known_not_a_case(file) && !is_program(file));
  });
  return programs;
}

std::optional<ProgramSpec> program_named(const fs::path& folder, const std::string& name) {
  std::vector<ProgramSpec> found = programs_in(folder);
  std::erase_if(found, [&](const ProgramSpec& program) { return !program.is_called(name); });
  if (found.empty()) return std::nullopt;
  drop_stubs(found);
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
  if (problem.reference && !problem.reference->is_stub) return;
  std::vector<ProgramSpec> accepted = programs_in(problem.save.reference);
  std::erase_if(accepted, [&](const ProgramSpec& program) {
    return problem.is_package &&
           !contains(problem.submissions, program.source, &Submission::source);
  });
  if (accepted.empty()) return;
  drop_stubs(accepted);
  problem.reference = accepted[0];
  if (accepted.size() == 1) return;
  problem.reference->note =
      problem.name + ": the answers come from " + shown_path(accepted[0].source) +
      ", the first accepted submission; one named reference would take its place";
}

std::vector<ProgramSpec> submissions_in(const fs::path& folder) {
  std::vector<ProgramSpec> programs = sources_in(folder);
  drop_stubs(programs);
  return programs;
}

bool program_mentions(const ProgramSpec& program, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(files_of(program.source), [&](const std::string& file) {
    return !file.ends_with("/testlib.h") && contains_any(read_start(file, max_text_bytes), phrases);
  });
}

void add_to_driver(Driver& driver, const fs::path& part) {
  driver.parts.push_back(part);
  for (const char* stem : {"__main__", "main", "grader"}) {
    for (const fs::path file : files_of(part)) {
      if (lowercase(file.stem().native()) != stem) continue;
      driver.entries.push_back(file == part ? file.filename() : file.lexically_relative(part));
    }
  }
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
