#include "judging/grading/handed_in.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/zip/unpack.hpp"
#include "judging/targets/unpacked.hpp"

namespace judge {
namespace {

constexpr std::int64_t largest_submission = 64 * mib;
constexpr std::size_t most_submitted_files = 2000;

// What systems and archivers leave in a folder.
bool is_litter(const fs::path& entry) {
  const std::string name = entry.filename();
  return name.starts_with("._") ||
         is_one_of(name, {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"});
}

bool is_document(const fs::path& file) {
  return is_one_of(file.extension().native(), {".doc", ".docx", ".odt"});
}

// Course systems put each student's upload, often a zip, into a folder.
fs::path without_wrapping(const fs::path& submission, const Cache& cache) {
  require_plain_files(submission);
  const Words files = files_of(submission);
  if (files.size() != 1 || !is_zip(files[0])) return submission;
  fs::path folder = unpacked(files[0], cache, largest_submission);
  require_plain_files(folder);
  return folder;
}

ProgramSpec program_in(const Toolchain& toolchain, const fs::path& root) {
  const Words files = files_of(root);
  const auto is_source = [&](const fs::path& file) {
    return toolchain.languages().of_file(file) != nullptr;
  };
  const bool has_scripts = fs::is_regular_file(root / "build") || fs::is_regular_file(root / "run");
  if (!has_scripts && std::ranges::none_of(files, is_source)) {
    const std::string start = fs::is_directory(root) ? "" : read_start(root, 4);
    if (start == "\177ELF" || start.starts_with("#!")) return {toolchain.sources_of(root).root};
    throw Error(fs::is_directory(root) ? "it holds no file in a known language"
                                       : "it is in no known language");
  }
  const Sources sources = toolchain.sources_of(root);
  if (sources.language == nullptr || !fs::is_directory(root)) return {root};
  Words programs{sources.entry.lexically_relative(root)};
  for (const fs::path& other : sources.other_entries) {
    const bool is_module = sources.has_usual_entry() && sources.language->runs_from_source() &&
                           toolchain.languages().of_file(other) == sources.language;
    if (!is_document(other) && !is_module) programs.push_back(other.lexically_relative(root));
  }
  if (programs.size() > 1) {
    std::ranges::sort(programs);
    throw Error("it is ambiguous, since it holds several programs: " +
                shortened(join(programs, ", "), 200));
  }
  // A main file needs no naming, and its build then says what it leaves aside.
  return {.source = root, .entry = sources.has_usual_entry() ? "" : programs[0]};
}

}  // namespace

Target problem_to_grade_on(const fs::path& place, const std::string& cases) {
  if (!is_zip(place) && !fs::is_directory(place)) {
    throw Error("'" + place.string() + "' is neither a folder nor a zip");
  }
  if (!cases.empty()) return {.folder = find_problem_folder(cases)};
  return {place, full_path(place), std::nullopt};
}

std::vector<fs::path> list_handed_in(Context& context, const fs::path& place,
                                     const Problem& problem) {
  const fs::path folder =
      is_zip(place) ? unpacked(full_path(place), context.toolchain.cache()) : full_path(place);
  if (fs::equivalent(folder, problem.folder)) {
    throw Error(shown_path(place) + " holds the cases; the submissions need a folder of their own");
  }
  if (std::optional<SandboxPolicy>& policy = context.toolchain.sandbox_policy()) {
    policy->hide(folder);
  }
  std::vector<fs::path> entries;
  for (const fs::directory_entry& found : fs::directory_iterator(folder)) {
    const fs::path& entry = found.path();
    if (lies_in(problem.folder, entry)) {
      context.observer.note(shown_path(entry) + " holds the cases, and is no submission");
    } else if (is_hidden(entry) && !is_litter(entry)) {
      context.observer.note(entry.filename().string() + " is hidden, and is not graded");
    } else if (!is_litter(entry)) {
      entries.push_back(entry);
    }
  }
  if (entries.empty()) throw Error(shown_path(place) + " holds no submission");
  std::ranges::sort(entries);
  std::ranges::stable_sort(entries, natural_less, &fs::path::native);
  return entries;
}

void require_plain_files(const fs::path& root) {
  std::uintmax_t bytes = 0;
  std::size_t count = 0;
  const auto look_at = [&](const fs::directory_entry& entry) {
    if (entry.is_symlink()) throw Error(shown_path(entry) + " is a link");
    if (entry.is_directory()) return;
    if (!entry.is_regular_file()) throw Error(shown_path(entry) + " is no ordinary file");
    if ((bytes += entry.file_size()) > largest_submission) throw Error("it is larger than 64 MiB");
    if (++count > most_submitted_files) throw Error("it has more than 2,000 files");
  };
  look_at(fs::directory_entry(root));
  if (fs::is_directory(root)) {
    std::ranges::for_each(fs::recursive_directory_iterator(root), look_at);
  }
  if (bytes == 0 && count < 2) throw Error("it is empty");
}

Build build_handed_in(OpenProblem& open, const fs::path& submission, BuildOptions options) {
  Toolchain& toolchain = open.context().toolchain;
  ProgramSpec program;
  try {
    program = program_in(toolchain, without_wrapping(submission, toolchain.cache()));
  } catch (const Error& fault) {
    return {.errors = fault.what()};
  }
  options.reach = Reach::itself;
  options.shows_progress = false;
  Build build = build_for(toolchain, open.problem(), program, options);
  if (!lies_in(program.source, submission)) {
    build.errors = with_short_paths(build.errors, program.source);
  }
  return build;
}

std::string with_short_paths(std::string text, const fs::path& submission) {
  const fs::path folder = submission.parent_path();
  text = replace_all(text, (folder / "").native(), "");
  return replace_all(text, shown_path(submission), submission.filename().native());
}

}  // namespace judge
