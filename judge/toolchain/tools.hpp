#pragma once

#include <string>

#include "languages/language.hpp"
#include "toolchain/cache.hpp"

namespace judge {

// The installed compilers and interpreters, for one program.
class InstalledTools : public Tools {
 public:
  InstalledTools(const Cache& cache, bool is_for_sandbox)
      : cache_(cache), is_for_sandbox_(is_for_sandbox) {}

  // A tool's full path. For the stand-in of a version manager, that of the tool behind it, since
  // the stand-in would add its own time to every run.
  fs::path locate(const std::string& name) const;

  std::string ask(const Words& command) const override;
  std::string ask_about(const Words& command, const fs::path& file) const override;
  Paths ask_for_paths(const Words& command, const Paths& inputs) const override;

 private:
  const Cache& cache_;
  bool is_for_sandbox_;
};

}  // namespace judge
