#include "toolchain/sandbox_policy.hpp"

#include <algorithm>
#include <array>

#include "base/environment.hpp"
#include "languages/installations.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// The folder above the tool's bin, unless that holds more than a toolchain.
std::optional<fs::path> installation_of(const fs::path& tool) {
  fs::path above = tool.parent_path().parent_path();
  const bool is_users =
      holds_users_files(above) ||
      std::ranges::any_of(
          std::array{home_folder(), fs::current_path(), temporary_root(), cache_folder()},
          [&](const fs::path& path) { return lies_in(path, above); });
  if (tool.parent_path().filename() != "bin" || is_users) return std::nullopt;
  return above;
}

}  // namespace

SandboxPolicy::SandboxPolicy(const Languages& languages, const Cache& cache)
    : languages_(languages),
      tools_{cache, true},
      hidden_{full_path(home_folder()), cache.place(""), config_folder()} {}

void SandboxPolicy::hide(const fs::path& folder) {
  const std::scoped_lock lock(mutex_);
  if (fs::is_directory(folder)) hidden_.insert(full_path(folder));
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
  sandbox.readable.push_back(tool);
  if (!is_system_path(tool)) sandbox.path_folders.push_back(tool.parent_path());
  return sandbox;
}

const Sandbox& SandboxPolicy::for_all_tools() const {
  std::call_once(found_all_tools_, [&] {
    for (const auto& language : languages_.all()) {
      try {
        if (!language->compile.empty()) all_tools_.add(for_tool(language->compile[0]));
        all_tools_.add(for_tool(language->run[0]));
      } catch (const Error&) {
        // A script that needs this one fails as it would outside.
      }
    }
  });
  return all_tools_;
}

VisibleFiles SandboxPolicy::files_for(const Sources& sources, ProgramAccess access) const {
  {
    const std::scoped_lock lock(mutex_);
    access.problem_folders.assign(problem_folders_.begin(), problem_folders_.end());
  }
  return visible_files(sources, access, languages_, tools_);
}

Sandbox SandboxPolicy::for_program(const Sources& sources, const VisibleFiles& files,
                                   Reach reach) const {
  const Language* language = sources.language;
  Sandbox sandbox = for_tool(language == nullptr ? "sh" : language->run[0]);
  const bool is_script = language == nullptr || language->is_shell;
  if (is_script) {
    sandbox.add(for_all_tools());
  } else if (!language->compile.empty()) {
    sandbox.add(for_tool(language->compile[0]));
  }
  sandbox.add({.readable = runtime_settings()});
  sandbox.add({.readable = files.shown, .folders = files.include_folders});
  for (const auto& used : languages_.all()) {
    if (!is_script && used.get() != language) continue;
    used->add_packages(sandbox);
    // They only name folders, and without them a program would not find what it is shown there.
    for (const std::string& name : used->library_variables) {
      const std::optional<std::string> folders = environment_variable(name.c_str());
      if (folders && reach != Reach::itself) sandbox.variables[name] = *folders;
    }
  }
  return sandbox;
}

SandboxRef also_showing(const SandboxRef& sandbox, const fs::path& path) {
  if (!sandbox) return nullptr;
  auto wider = std::make_shared<Sandbox>(*sandbox);
  wider->readable.push_back(path);
  return wider;
}

}  // namespace judge
