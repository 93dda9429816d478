// How the toolchain builds in the sandbox, so that a file that it hides never becomes a verdict.

#include "base/text.hpp"
#include "platform/machine.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {
namespace {

// What is unpacked or put together in the cache has a path that tells the user nothing.
std::string name_of(const Sources& sources) {
  return lies_in(sources.root, cache_folder()) && !sources.entry.empty()
             ? sources.entry.filename().string()
             : shown_path(sources.root);
}

[[noreturn]] void refuse_withheld(const Sources& sources, const fs::path& file,
                                  const Strangers& strangers) {
  throw Error(
      "{} needs {}, which the sandbox does not show it; -I names a folder of sources "
      "that it may.\n{}",
      name_of(sources), shown_path(file), advice_to_trust(strangers.at(0)));
}

// What would make a stranger's program fare worse in the sandbox than outside. In a class, not to
// get at other files is the rule.
Paths unfairly_withheld(const VisibleFiles& files, const BuildOptions& options) {
  Paths withheld = files.withheld_by_flags;
  if (!options.strangers.empty() && options.reach != Reach::itself) {
    append(withheld, files.withheld_imports);
  }
  return withheld;
}

}  // namespace

VisibleFiles Toolchain::visible_files_of(const Sources& sources,
                                         const BuildOptions& options) const {
  return sandbox_policy_.files_for(sources, {.strangers = options.strangers,
                                             .reach = options.reach,
                                             .trusts_own_code = gate_.mode() != Sandboxing::all});
}

void Toolchain::require_visible(const Sources& sources, const BuildOptions& options) const {
  if (!gate_.wants(options.strangers)) return;
  for (const fs::path& file : unfairly_withheld(visible_files_of(sources, options), options)) {
    refuse_withheld(sources, file, options.strangers);
  }
}

// A build that fails for want of a file is no verdict. A script would miss it only once it runs.
Build Toolchain::build_in_sandbox(const Sources& sources, const BuildOptions& options) {
  const VisibleFiles files = visible_files_of(sources, options);
  const auto sandbox =
      std::make_shared<Sandbox>(sandbox_policy_.for_program(sources, files, options.reach));
  if (!options.strangers.empty() && options.reach != Reach::itself) {
    sandbox->advice_if_missed = advice_to_trust(options.strangers[0]);
  }
  Build build = build_as_its_kind(sources, options, sandbox);
  for (const fs::path& file : unfairly_withheld(files, options)) {
    const bool is_missed = build.program
                               ? sources.language != nullptr && sources.language->runs_from_source()
                               : contains(build.errors, replace_all(file.stem(), "lib", ""));
    if (is_missed) refuse_withheld(sources, file, options.strangers);
  }
  if (options.reach == Reach::itself || options.is_mutant) return build;
  for (const fs::path& file : files.withheld_imports) {
    observer_.note("the sandbox does not show {} to {}; -I names a folder of sources that it may",
                   shown_path(file), shown_path(sources.root));
  }
  if (!build.program && gate_.mode() != Sandboxing::all) {
    observer_.note(name_of(sources) + " was built in the sandbox, which hides most of your files");
  }
  return build;
}

}  // namespace judge
