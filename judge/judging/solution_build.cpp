#include "judging/solution_build.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <span>

#include "base/hash.hpp"
#include "base/units.hpp"
#include "platform/files.hpp"

namespace judge {
namespace {

std::optional<std::string> refusal_of(const Problem& problem, const Sources& sources) {
  if (sources.language == nullptr) return std::nullopt;
  if (!problem.languages.empty() &&
      std::ranges::count(problem.languages, sources.language->code()) == 0) {
    return fmt::format("it is in {}, and the problem allows only {}", sources.language->code(),
                       join(problem.languages, ", "));
  }
  double kib = 0;
  for (const std::string& file : files_of(sources.root)) {
    kib += static_cast<double>(fs::file_size(file)) / 1024;
  }
  if (kib <= problem.limits.code_kib.value_or(kib)) return std::nullopt;
  return fmt::format("it has {:.1f} KiB of code, and the problem allows {}", kib,
                     number_text(problem.limits.code_kib.value()));
}

std::string stamp_of_files(const fs::path& part) {
  Words stamps;
  for (const std::string& file : files_of(part)) {
    stamps.insert(stamps.end(), {file, content_stamp(file)});
  }
  return hash_of_parts(stamps);
}

// The included file that starts the program, by its path in the copy. As in problemtools it is the
// first main.* at any depth; Polygon and the olympiads call it grader.*.
std::optional<std::string> driver_among(std::span<const fs::path> parts, const Language& wanted,
                                        const Languages& languages) {
  for (const char* stem : {"__main__", "main", "grader"}) {
    for (const fs::path& part : parts) {
      for (const fs::path file : files_of(part)) {
        const Language* language = languages.of_file(file);
        if (lowercase(file.stem().native()) == stem && language != nullptr &&
            language->code() == wanted.code()) {
          return file == part ? file.filename() : file.lexically_relative(part);
        }
      }
    }
  }
  return std::nullopt;
}

// A copy of the solution in the cache, with the included files over it.
ProgramSpec with_included(Toolchain& toolchain, ProgramSpec spec, const Sources& sources,
                          std::vector<fs::path> parts, const Strangers& authors, Reach reach) {
  if (!spec.strangers.empty()) {
    toolchain.require_visible(sources, {.flags = spec.flags, .strangers = spec.strangers});
  }
  parts.insert(parts.begin(), sources.root);
  Words contents{"included"};
  for (const fs::path& part : parts) contents.push_back(stamp_of_files(part));
  const Cache& cache = toolchain.cache();
  const std::string key = hash_of_parts(contents);
  std::optional<fs::path> folder = cache.find(key);
  if (!folder) {
    TemporaryFolder draft = cache.draft(key);
    for (const fs::path& part : parts) cache.files().copy_in(part, draft.path());
    folder = cache.publish(key, draft, {}, now_ns());
  }
  spec.source = *folder;
  add_strangers(spec.strangers, authors);
  for (Stranger& stranger : spec.strangers) stranger.folders.push_back(*folder);
  spec.language = sources.language->key;
  if (reach == Reach::nearby) spec.flags.push_back("-I" + sources.entry.parent_path().string());
  if (spec.entry.empty()) {
    spec.entry = sources.entry.lexically_relative(
        fs::is_directory(sources.root) ? sources.root : sources.root.parent_path());
  }
  spec.entry = driver_among(std::span(parts).subspan(1), *sources.language, toolchain.languages())
                   .value_or(spec.entry);
  return spec;
}

}  // namespace

ProgramSpec spec_for(const Problem& problem, const ProgramSpec& program) {
  const auto own =
      std::ranges::find(problem.submissions, full_path(program.source), &Submission::source);
  if (own == problem.submissions.end()) return program;
  ProgramSpec spec = own->program;
  add_strangers(spec.strangers, program.strangers);
  return spec;
}

Build build_for(Toolchain& toolchain, const Problem& problem, const ProgramSpec& program,
                const BuildOptions& options) {
  ProgramSpec spec = spec_for(problem, program);
  for (const std::string& flag : program.flags) {
    if (std::ranges::count(spec.flags, flag) == 0) spec.flags.push_back(flag);
  }
  if (const ProgramSpec* tester = problem.tester_program()) {
    add_company(spec.strangers, tester->strangers);
  }
  if (problem.languages.empty() && !problem.limits.code_kib && problem.included.empty()) {
    return toolchain.build_solution(spec, options);
  }
  const Sources sources = toolchain.sources_of(spec);
  if (std::optional<std::string> refusal = refusal_of(problem, sources)) {
    return {.errors = *refusal};
  }
  auto included =
      problem.included.find(sources.language == nullptr ? "" : sources.language->code());
  if (included == problem.included.end()) included = problem.included.find("default");
  if (included == problem.included.end()) return toolchain.build_solution(spec, options);

  // Even an executable finds those files in its folder, and may load them.
  add_company(spec.strangers, problem.strangers);
  Build build = toolchain.build_solution(
      sources.language == nullptr ? spec
                                  : with_included(toolchain, spec, sources, included->second,
                                                  problem.strangers, options.reach),
      options);
  for (const fs::path& part : included->second) {
    if (build.program) {
      build.program->files.push_back({part, fs::is_directory(part) ? "" : part.filename()});
    }
  }
  return build;
}

std::string included_fingerprint(const Problem& problem) {
  Words stamps;
  for (const auto& entry : problem.included) {
    for (const fs::path& part : entry.second) stamps.push_back(stamp_of_files(part));
  }
  return hash_of_parts(stamps);
}

}  // namespace judge
