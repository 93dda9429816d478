#pragma once

#include <mutex>
#include <set>

#include "execution/sandbox.hpp"
#include "languages/languages.hpp"
#include "toolchain/tools.hpp"
#include "toolchain/visible_files.hpp"

namespace judge {

// Decides what each program, and its compiler, sees in the sandbox. Threads may share it.
class SandboxPolicy {
 public:
  SandboxPolicy(const Languages& languages, const Cache& cache);

  // The folder is kept from view even if it lies among the system's.
  void hide(const fs::path& folder);

  // The same, but programs with a nearby reach may import its source files.
  void add_problem_folder(const fs::path& folder);

  VisibleFiles files_for(const Sources& sources, ProgramAccess access) const;
  Sandbox for_program(const Sources& sources, const VisibleFiles& files, Reach reach) const;

  // With nothing but that compiler or interpreter.
  Sandbox for_tool(const std::string& name) const;

 private:
  const Sandbox& for_all_tools() const;

  const Languages& languages_;
  InstalledTools tools_;
  mutable std::mutex mutex_;
  std::set<fs::path> hidden_;
  std::set<fs::path> problem_folders_;
  mutable std::once_flag found_all_tools_;
  mutable Sandbox all_tools_;
};

// Null stays null.
SandboxRef also_showing(const SandboxRef& sandbox, const fs::path& path);

}  // namespace judge
