#include "toolchain/sandbox_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "base/environment.hpp"
#include "execution/bubblewrap.hpp"
#include "execution/faults.hpp"
#include "execution/runner.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "toolchain/flag_files.hpp"
#include "toolchain/imported_files.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

// The folder above the tool's bin, unless that holds more than a toolchain.
std::optional<fs::path> installation_of(const fs::path& tool) {
  fs::path above = tool.parent_path().parent_path();
  const bool is_users =
      is_one_of(above.filename().native(), {".local", ".cargo"}) ||
      std::ranges::any_of(
          std::array{home_folder(), fs::current_path(), temporary_root(), cache_folder()},
          [&](const fs::path& path) { return lies_in(path, above); });
  if (tool.parent_path().filename() != "bin" || is_users) return std::nullopt;
  return above;
}

bool really_lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code absent;
  return lies_in(fs::canonical(file, absent), fs::canonical(folder, absent));
}

std::vector<fs::path> links_out_of(const fs::path& root) {
  std::vector<fs::path> links;
  if (!fs::is_directory(root)) return links;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (entry.is_symlink() && entry.exists() && !really_lies_in(entry, root)) {
      links.push_back(entry);
    }
  }
  return links;
}

}  // namespace

void try_sandbox() {
  const Execution execution =
      Runner().run({{{"/bin/sh", "-c", ":"}, {}, std::make_shared<Sandbox>()}, helper_limits});
  if (const auto failure = helper_failure(execution, helper_limits)) {
    throw Error(sandbox_failure(*failure));
  }
}

SandboxPolicy::SandboxPolicy(const Languages& languages, const ToolFinder& tools,
                             Observer& observer)
    : languages_(languages),
      tools_(tools),
      observer_(observer),
      hidden_{full_path(home_folder()), cache_folder(), config_folder()} {
  try_sandbox();
}

void SandboxPolicy::hide(const fs::path& folder) {
  const std::scoped_lock lock(mutex_);
  if (fs::is_directory(folder)) hidden_.insert({full_path(folder), fs::canonical(folder)});
}

void SandboxPolicy::add_problem_folder(const fs::path& folder) {
  hide(folder);
  const std::scoped_lock lock(mutex_);
  if (fs::is_directory(folder)) problem_folders_.insert(full_path(folder));
}

Sandbox SandboxPolicy::for_tool(const std::string& name) const {
  Sandbox sandbox;
  {
    const std::scoped_lock lock(mutex_);
    sandbox.hidden.assign(hidden_.begin(), hidden_.end());
  }
  const fs::path tool = contains(name, "{") ? "" : tools_.locate(name);
  if (!is_executable(tool)) return sandbox;
  const fs::path real = fs::canonical(tool);
  for (const fs::path& path : {tool, real}) {
    if (const auto folder = installation_of(path); folder && !is_system_path(path)) {
      sandbox.readable.push_back(*folder);
    }
  }
  sandbox.readable.push_back(real);
  if (tool != real) sandbox.links.push_back(tool);
  if (!is_system_path(tool)) sandbox.path_folders.push_back(tool.parent_path());
  return sandbox;
}

const Sandbox& SandboxPolicy::for_all_tools() const {
  std::call_once(found_all_tools_, [&] {
    for (const Language& language : languages_.all()) {
      try {
        if (!language.compile.empty()) all_tools_.add(for_tool(language.compile[0]));
        all_tools_.add(for_tool(language.run[0]));
      } catch (const Unavailable&) {
        // A script that needs this one fails as it would outside.
      }
    }
  });
  return all_tools_;
}

Sandbox SandboxPolicy::for_program(const Sources& sources, const Words& flags, Reach reach) const {
  const Language* language = sources.language;
  Sandbox sandbox = for_tool(language == nullptr ? "sh" : language->run[0]);
  // A script may call any compiler or interpreter.
  if (language == nullptr || language->key == "bash") {
    sandbox.add(for_all_tools());
  } else if (!language->compile.empty()) {
    sandbox.add(for_tool(language->compile[0]));
  }
  add_own_files(sources, reach, sandbox);
  add_imports(sources, flags, reach, sandbox);
  return sandbox;
}

std::vector<fs::path> SandboxPolicy::nearby_folders(const Sources& sources) const {
  const std::scoped_lock lock(mutex_);
  std::vector<fs::path> folders(problem_folders_.begin(), problem_folders_.end());
  folders.push_back(sources.root.parent_path());
  return folders;
}

// A link shows what it leads to, so that must be a source that the program may have. Hidden links
// count too, since the judge follows them when it copies the folder.
void SandboxPolicy::add_own_files(const Sources& sources, Reach reach, Sandbox& sandbox) const {
  const std::vector<fs::path> nearby =
      reach == Reach::nearby ? nearby_folders(sources) : std::vector<fs::path>();
  const std::vector<fs::path> links = links_out_of(sources.root);
  for (const fs::path& link : links) {
    const auto holds_it = [&](const fs::path& folder) { return really_lies_in(link, folder); };
    if (!fs::is_regular_file(link) || !is_source_for(sources, fs::canonical(link)) ||
        std::ranges::none_of(nearby, holds_it)) {
      throw Unavailable(shown_path(link) + " is a link to a place that the sandbox does not show");
    }
  }
  if (links.empty()) return sandbox.readable.push_back(sources.root);
  std::ranges::copy_if(sources.all, std::back_inserter(sandbox.readable),
                       [&](const fs::path& file) { return lies_in(file, sources.root); });
}

void SandboxPolicy::add_imports(const Sources& sources, const Words& flags, Reach reach,
                                Sandbox& sandbox) const {
  Words words = sources.language == nullptr || sources.language->compile.empty()
                    ? Words()
                    : Words(sources.language->compile.begin() + 1, sources.language->compile.end());
  words.insert(words.end(), flags.begin(), flags.end());
  const IncludePaths paths(with_response_files(words));
  std::vector<fs::path> named = paths.for_both;
  for (const auto* more : {&paths.for_quotes, &paths.for_system}) {
    named.insert(named.end(), more->begin(), more->end());
  }
  std::ranges::copy_if(named, std::back_inserter(sandbox.folders), [](const fs::path& folder) {
    return fs::is_directory(folder) && !is_system_path(folder);
  });

  std::vector<fs::path> imports;
  for (const fs::path& file : files_named_by(words)) {
    sandbox.readable.push_back(file);
    if (is_source_for(sources, file)) {
      std::ranges::copy(paths.headers_of(file), std::back_inserter(imports));
    }
  }
  const std::vector<fs::path> nearby =
      reach == Reach::nearby ? nearby_folders(sources) : std::vector<fs::path>();
  if (named.empty() && nearby.empty()) return;
  std::ranges::copy(imported_files(sources, named), std::back_inserter(imports));
  for (const fs::path& file : imports) {
    const std::size_t before = sandbox.readable.size();
    const auto show_if_in = [&](const fs::path& folder) {
      if (!really_lies_in(file, folder)) return;
      sandbox.readable.push_back(file);
      // The compiler may come to it through a link to the folder.
      sandbox.readable.push_back(folder /
                                 fs::canonical(file).lexically_relative(fs::canonical(folder)));
    };
    // A library's headers may have no extension, but an answer has one.
    if (is_source_for(sources, file) || !file.has_extension()) {
      std::ranges::for_each(named, show_if_in);
    }
    if (is_source_for(sources, file) && is_source_for(sources, fs::canonical(file))) {
      std::ranges::for_each(nearby, show_if_in);
    }
    if (sandbox.readable.size() == before && reach == Reach::nearby && !is_system_path(file)) {
      observer_.note(fmt::format(
          "the sandbox does not show {} to {}; -I names a folder of sources that it may",
          shown_path(file), shown_path(sources.root)));
    }
  }
}

SandboxRef also_showing(const SandboxRef& sandbox, const fs::path& path) {
  if (!sandbox) return nullptr;
  auto wider = std::make_shared<Sandbox>(*sandbox);
  wider->readable.push_back(path);
  return wider;
}

}  // namespace judge
