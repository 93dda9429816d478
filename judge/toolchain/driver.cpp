// How the toolchain joins a solution and its driver into one program.

#include <algorithm>

#include "base/hash.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

std::string fingerprint_of(const Driver& driver) {
  Words stamps;
  for (const fs::path& part : driver.parts) append(stamps, {part, stamp_of_copy(part)});
  if (!driver.solution_name.empty()) stamps.push_back(driver.solution_name);
  return hash_of_parts(stamps);
}

// What it says of the copies, it says of their originals.
Build Toolchain::build_with_driver(const ProgramSpec& spec, const BuildOptions& options) {
  const ProgramSpec joined = joined_with_driver(spec, options.reach);
  Build build = build_solution(joined, options);
  const fs::path source = full_path(spec.source);
  Paths originals{source};
  append(originals, spec.driver.parts);
  for (const fs::path& original :
       filtered(originals, [](const fs::path& file) { return fs::is_regular_file(file); })) {
    const bool is_renamed = original == source && !spec.driver.solution_name.empty();
    const fs::path copy =
        joined.source / (is_renamed ? fs::path(spec.driver.solution_name) : original.filename());
    for (std::string* said : {&build.errors, &build.warnings}) {
      *said = replace_all(*said, from_current_folder(copy), shown_path(original));
    }
    if (!build.program) continue;
    std::ranges::replace(build.program->sources, copy.string(), original.string());
    if (is_renamed) build.program->renamed.push_back({copy, original});
  }
  return build;
}

// A copy of the solution in the cache, with the driver's files over it.
ProgramSpec Toolchain::joined_with_driver(ProgramSpec spec, Reach reach) const {
  Driver driver = std::exchange(spec.driver, {});
  const Sources sources = sources_of(spec);
  if (sources.language == nullptr) return spec;
  if (!spec.strangers.empty()) require_visible(sources, {.strangers = spec.strangers});
  driver.parts.insert(driver.parts.begin(), sources.root);
  spec.source = cache_.find_or_make(fingerprint_of(driver), [&](const fs::path& folder) {
    for (const fs::path& part : driver.parts) {
      if (part == sources.root && !driver.solution_name.empty()) {
        cache_.files().replace(folder / driver.solution_name, read_file(sources.entry));
      } else {
        cache_.files().copy_in(part, folder);
      }
    }
  });
  append(spec.strangers, driver.authors);
  for (Stranger& stranger : spec.strangers) stranger.folders.push_back(spec.source);
  if (!sources.language->extensions.empty()) spec.language = sources.language->key;
  if (reach == Reach::nearby) spec.flags.push_back("-I" + sources.entry.parent_path().string());
  const auto start = std::ranges::find_if(driver.entries, [&](const fs::path& entry) {
    const Language* language = languages_.of_file(entry);
    return language != nullptr && language->code() == sources.language->code();
  });
  if (start != driver.entries.end()) {
    spec.entry = *start;
  } else if (spec.entry.empty()) {
    spec.entry = sources.entry.lexically_relative(
        fs::is_directory(sources.root) ? sources.root : sources.root.parent_path());
  }
  return spec;
}

}  // namespace judge
