#pragma once

#include <string>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// A git revision's files, in a temporary folder. The work tree and the index are left alone.
class Revision {
 public:
  // The repository is the one around `file`.
  Revision(const fs::path& file, const std::string& name);

  // The revision's own version of a file of the work tree; an error if it has none.
  fs::path version_of(const fs::path& file) const;

  // The flags with each -I that points into the repository pointing into the revision.
  void redirect(BuildOptions& options) const;

 private:
  Words redirect_includes(const Words& flags) const;
  fs::path counterpart(const fs::path& path) const;

  std::string name_;
  fs::path top_;
  TemporaryFolder folder_;
};

}  // namespace judge
