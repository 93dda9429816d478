#pragma once

#include <mutex>
#include <set>

#include "base/observer.hpp"
#include "execution/sandbox.hpp"
#include "toolchain/sources.hpp"
#include "toolchain/tools.hpp"

namespace judge {

// Where a sandboxed program's imports may come from, besides the folders of -I.
enum class Reach {
  nearby,  // Its own folder and the problem's, and only source files.
  itself,  // Nowhere, since other people's work lies beside it.
};

// Decides what each program, and its compiler, sees in the sandbox. Threads may share it.
class SandboxPolicy {
 public:
  // It is an error if the sandbox cannot start.
  SandboxPolicy(const Languages& languages, const ToolFinder& tools, Observer& observer);

  // The folder is kept from view even if it lies among the system's.
  void hide(const fs::path& folder);

  // The same, but programs with a nearby reach may import its source files.
  void add_problem_folder(const fs::path& folder);

  Sandbox for_program(const Sources& sources, const Words& flags, Reach reach) const;

  // With nothing but that compiler or interpreter.
  Sandbox for_tool(const std::string& name) const;

 private:
  const Sandbox& for_all_tools() const;
  void add_own_files(const Sources& sources, Reach reach, Sandbox& sandbox) const;
  void add_imports(const Sources& sources, const Words& flags, Reach reach, Sandbox& sandbox) const;
  std::vector<fs::path> nearby_folders(const Sources& sources) const;

  const Languages& languages_;
  const ToolFinder& tools_;
  Observer& observer_;
  mutable std::mutex mutex_;
  std::set<fs::path> hidden_;
  std::set<fs::path> problem_folders_;
  mutable std::once_flag found_all_tools_;
  mutable Sandbox all_tools_;
};

// Null stays null.
SandboxRef also_showing(const SandboxRef& sandbox, const fs::path& path);

// Starts a sandbox that does nothing, and throws what went wrong.
void try_sandbox();

}  // namespace judge
