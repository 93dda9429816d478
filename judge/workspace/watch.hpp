#pragma once

#include <string>
#include <vector>

#include "workspace/overrides.hpp"
#include "workspace/targets.hpp"

namespace judge {

// Notices when a source, a header or a case is saved. It looks at the files' stamps instead of
// asking for events, which works with editors that rename, and on network and Windows drives.
class Watch {
 public:
  // Construct it before the first run, so that a change made during that run is noticed.
  Watch(const Toolchain& toolchain, std::vector<Target> targets, Overrides overrides);

  // Returns once something has changed and the saving is over.
  void wait_for_change();

 private:
  std::vector<fs::path> files_of_target(const Target& target) const;
  std::string snapshot() const;

  const Toolchain& toolchain_;
  std::vector<Target> targets_;
  Overrides overrides_;

  std::string seen_;
};

}  // namespace judge
