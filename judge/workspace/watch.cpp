#include "workspace/watch.hpp"

#include <algorithm>

#include "base/deadline.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "workspace/remembered.hpp"

namespace judge {

Watch::Watch(const Toolchain& toolchain, std::vector<Target> targets, Overrides overrides)
    : toolchain_(toolchain),
      targets_(std::move(targets)),
      overrides_(std::move(overrides)),
      seen_(snapshot()) {}

void Watch::wait_for_change() {
  const InterruptibleWait wait;
  for (std::string previous = seen_;;) {
    const Deadline looking(0);
    const std::string now = snapshot();
    if (now != seen_ && now == previous) break;
    previous = now;
    // With very many cases, looking must not keep a core busy.
    wait.sleep(std::max(50, static_cast<int>(looking.elapsed_seconds() * 5000)));
  }
  seen_ = snapshot();
}

// What the judge itself writes is left out, or each run would set off the next.
std::vector<fs::path> Watch::files_of_target(const Target& target) const {
  const Problem problem = target.load(toolchain_.cache());
  const Overrides options = with_remembered(overrides_, problem, nullptr);
  std::vector<fs::path> files = toolchain_.inputs_of(target.solution, options.solution_flags());
  files.push_back(problem.save.options);
  for (const std::string& arbiter :
       {options.checker, options.interactor, options.scorer, options.tester}) {
    if (!arbiter.empty()) {
      std::ranges::copy(toolchain_.inputs_of(arbiter, options.solution_flags()),
                        std::back_inserter(files));
    }
  }
  for (const CaseRef& test : problem.cases) files.insert(files.end(), {test->input, test->answer});
  for (const DerivedFile& made : problem.derived) std::erase(files, made.path);
  for (const fs::path& part : problem.read_from) {
    std::ranges::copy(files_of(part), std::back_inserter(files));
  }
  std::erase_if(
      files, [&](const fs::path& file) { return problem.recipe && problem.recipe->writes(file); });
  return files;
}

std::string Watch::snapshot() const {
  Words parts;
  for (const Target& target : targets_) {
    try {
      for (const fs::path& file : files_of_target(target)) {
        parts.push_back(file.string() + file_stamp(file));
      }
    } catch (const std::runtime_error& error) {
      parts.emplace_back(error.what());  // A file is half saved, or broken until the next save.
    }
  }
  return hash_of_parts(parts);
}

}  // namespace judge
