#include "classroom/classroom.hpp"

#include <algorithm>

#include "formats/zip/zip.hpp"
#include "languages/flags.hpp"

namespace judge {
namespace {

// What systems and archivers leave in a folder.
bool is_litter(const fs::path& entry) {
  const std::string name = entry.filename();
  return name.starts_with("._") ||
         is_one_of(name, {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"});
}

void require_some_program(const Toolchain& toolchain, const fs::path& root) {
  Words names;
  for (const fs::path file : files_of(root)) {
    if (toolchain.languages().of_file(file) != nullptr) {
      return refuse_utf16(read_start(file, 4), file.filename());
    }
    names.push_back(file.filename());
  }
  if (!fs::is_directory(root)) {
    const std::string start = read_start(root, 4);
    if (start != "\177ELF" && !start.starts_with("#!")) throw Error("it is in no known language");
  } else if (!fs::is_regular_file(root / "build") && !fs::is_regular_file(root / "run")) {
    throw Error("it holds no file in a known language, only {}", listed(names));
  }
}

// Beside a script that is called main, other scripts are taken for its modules, and are `unused`.
ProgramSpec program_in(const Sources& sources, Words& unused) {
  const fs::path& root = sources.root;
  if (sources.language == nullptr || !fs::is_directory(root)) return {root};
  Words programs{sources.entry.lexically_relative(root)};
  for (const fs::path& other : sources.other_entries) {
    const bool is_module = sources.has_usual_entry() && sources.language->runs_from_source() &&
                           sources.language->is_source(other);
    (is_module ? unused : programs).push_back(other.lexically_relative(root));
  }
  if (programs.size() > 1) {
    std::ranges::sort(programs);
    throw Error("it is ambiguous, since it holds several programs: {}", listed(programs));
  }
  append(unused, sources.unbuilt());
  const bool has_headers = sources.language->has_headers() && fs::is_directory(root / "include");
  return {.source = root,
          .flags = has_headers ? Words{"-I" + (root / "include").string()} : Words(),
          .entry = programs[0]};
}

fs::path unpacked_class(Context& context, const fs::path& zip) {
  fs::path folder = unpacked(full_path(zip), context.toolchain.cache(), OutwardLinks::broken);
  if (folder.parent_path().filename() != zip.stem()) return folder;
  // So Moodle names the folder of a student, who may be the only one.
  if (contains(folder.filename().native(), "_assignsubmission_")) return folder.parent_path();
  context.observer.note("{} holds just the folder {}, so what is in that is graded",
                        shown_path(zip), folder.filename().string());
  return folder;
}

// One set of flags cannot suit every compiler, so others get only the folders of -I.
Words flags_for(const Sources& sources, const Words& flags, Observer& observer) {
  if (sources.language == nullptr || sources.language->has_headers()) return flags;
  const IncludePaths paths(flags);
  if (!paths.other_flags.empty()) {
    observer.note("--flags does not apply to {}; {} sets its flags", sources.language->name,
                  shown_path(settings_file()));
  }
  Words folders;
  for (const fs::path& folder : paths.for_both) {
    if (sources.language->includes == Language::Includes::modules) {
      folders.push_back("-I" + folder.string());
    }
  }
  return folders;
}

}  // namespace

Target problem_to_grade_on(const fs::path& place, const std::string& cases) {
  if (!is_zip(place) && !fs::is_directory(place)) {
    throw Error("'{}' is neither a folder nor a zip", place.string());
  }
  if (!cases.empty()) return {.folder = find_problem_folder(cases)};
  return {.solution = full_path(place)};
}

Paths list_handed_in(Context& context, const fs::path& place, const Problem& problem) {
  const fs::path folder = is_zip(place) ? unpacked_class(context, place) : full_path(place);
  if (fs::equivalent(folder, problem.folder)) {
    throw Error("{} holds the cases; the submissions need a folder of their own",
                shown_path(place));
  }
  context.toolchain.sandbox_policy().hide(folder);
  Paths entries;
  for (const fs::directory_entry& found : fs::directory_iterator(folder)) {
    const fs::path& entry = found.path();
    if (is_litter(entry)) continue;
    if (lies_in(problem.folder, entry)) {
      context.observer.note(shown_path(entry) + " holds the cases, and is no submission");
    } else if (entry.filename().native().starts_with('.') &&
               context.toolchain.languages().of_file(entry) == nullptr) {
      context.observer.note(entry.filename().string() + " is hidden, and is not graded");
    } else {
      entries.push_back(entry);
    }
  }
  if (entries.empty()) throw Error("{} holds no submission", shown_path(place));
  std::ranges::sort(entries);
  std::ranges::stable_sort(entries, natural_less, &fs::path::native);
  return entries;
}

HandedIn build_handed_in(OpenProblem& open, const fs::path& submission, BuildOptions options) {
  Toolchain& toolchain = open.context().toolchain;
  HandedIn result{.root = submission};
  ProgramSpec program;
  try {
    auto [root, unused] = submission_files(toolchain, submission);
    require_some_program(toolchain, result.root = root);
    const Sources sources = toolchain.sources_of(root);
    program = program_in(sources, unused);
    options.flags = flags_for(sources, options.flags, toolchain.observer());
    if (!unused.empty()) result.remark = "not built or started: " + listed(unused, 1000);
  } catch (const Error& fault) {
    result.build.errors = result.with_short_paths(fault.what());
    return result;
  }
  options.reach = Reach::itself;
  options.shows_progress = false;
  result.build = build_for(toolchain, open.problem(), program, options);
  result.build.errors = shortened(result.with_short_paths(result.build.errors), 8000);
  return result;
}

std::string HandedIn::with_short_paths(std::string text) const {
  if (root.parent_path().has_relative_path()) {
    text = replace_all(text, (root.parent_path() / "").native(), "");
  }
  return replace_all(text, shown_path(root), root.filename().native());
}

}  // namespace judge
