#include "measure/comparison.hpp"

#include "base/error.hpp"
#include "execution/runner.hpp"
#include "languages/flags.hpp"
#include "platform/machine.hpp"

namespace judge {

Revision::Revision(const fs::path& file, const std::string& name) : name_(name) {
  if (!find_program("git")) throw Error("--against needs git, which is not installed");
  // Through env, because the index must be ours even inside a git hook, which names its own.
  const Command git{
      {"/usr/bin/env", "GIT_INDEX_FILE=" + (folder_.path() / "index").string(), "git"}};

  const auto run = [&](const Words& arguments, const std::string& failure) {
    const auto [output, cause] =
        run_for_output({.command = git.with(arguments),
                        .limits = helper_limits,
                        .folder = top_.empty() ? file.parent_path() : top_});
    if (cause) throw Error("{} ({})", failure, *cause);
    return std::string(trim(output));
  };
  top_ = run({"rev-parse", "--show-toplevel"}, shown_path(file) + " is in no git repository");
  const std::string tree = run({"rev-parse", "--verify", "--end-of-options", name + "^{tree}"},
                               "git has no revision '" + name + "'");
  run({"read-tree", tree}, "cannot read " + name);
  run({"checkout-index", "--all", "--prefix=" + (folder_.path() / "tree/").string()},
      "cannot export " + name);
}

fs::path Revision::counterpart(const fs::path& path) const {
  return folder_.path() / "tree" / fs::weakly_canonical(full_path(path)).lexically_relative(top_);
}

fs::path Revision::version_of(const fs::path& file) const {
  if (!fs::exists(counterpart(file))) {
    throw Error("{} does not exist in {}", shown_path(file), name_);
  }
  return counterpart(file);
}

void Revision::redirect(BuildOptions& options) const {
  options.flags = redirect_includes(options.flags);
  for (Stranger& stranger : options.strangers) {
    stranger.flags = redirect_includes(stranger.flags);
    stranger.folders.push_back(folder_.path() / "tree");
  }
}

Words Revision::redirect_includes(const Words& flags) const {
  IncludePaths paths(flags);
  const auto redirect = [&](const std::string& option, const fs::path& folder) {
    // A submodule is exported empty, and the working copy's has to do.
    const fs::path own = counterpart(folder);
    const bool is_exported = !contains(own.string(), "/../") && !list_folder(own).empty();
    paths.other_flags.push_back(option + (is_exported ? own : folder).string());
  };
  for (const fs::path& folder : paths.for_quotes) redirect("-iquote", folder);
  for (const fs::path& folder : paths.for_both) redirect("-I", folder);
  return paths.other_flags;
}

}  // namespace judge
