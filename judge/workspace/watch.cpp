#include "judging/drivers.hpp"
#include "workspace/targets.hpp"

#include <algorithm>

#include "base/deadline.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// What the judge itself writes is left out, or each run would set off the next.
Paths watched_files(const Toolchain& toolchain, const Target& target, const Overrides& typed) {
  Problem problem = target.load(toolchain.cache());
  const Overrides options = with_remembered(typed, problem, nullptr);
  Paths files = toolchain.inputs_of(target.solution, options.solution_flags());
  files.push_back(problem.save.options);
  files.emplace_back(options.statement);
  Words programs{options.checker, options.interactor, options.scorer, options.tester};
  if (!options.seeds.empty()) {
    append(programs, {options.reference, split_generator(options.generator)[0]});
  }
  for (const std::string& program : programs) {
    if (!program.empty()) append(files, toolchain.inputs_of(program, options.solution_flags()));
  }
  options.name_what_is_called(problem);
  learn_from_solution(toolchain, problem, target.program());
  if (problem.grader) append(files, toolchain.inputs_of(*problem.grader));
  for (const CaseRef& test : problem.cases) append(files, {test->input, test->answer});
  for (const DerivedFile& made : problem.derived) std::erase(files, made.path);
  for (const fs::path& part : problem.read_from) append(files, files_of(part));
  std::erase_if(
      files, [&](const fs::path& file) { return problem.recipe && problem.recipe->writes(file); });
  return files;
}

std::string snapshot_of(const Toolchain& toolchain, const std::vector<Target>& targets,
                        const Overrides& typed) {
  Words parts;
  for (const Target& target : targets) {
    try {
      for (const fs::path& file : watched_files(toolchain, target, typed)) {
        parts.push_back(file.string() + file_stamp(file));
      }
    } catch (const std::runtime_error& error) {
      parts.emplace_back(error.what());  // A file is half saved, or broken until the next save.
    }
  }
  return hash_of_parts(parts);
}

}  // namespace

void rerun_on_change(const Toolchain& toolchain, const std::vector<Target>& targets,
                     const Overrides& typed, const std::function<void()>& run) {
  while (true) {
    // Taken before the run, so that a change made during the run is noticed.
    const std::string seen = snapshot_of(toolchain, targets, typed);
    run();
    const InterruptibleWait wait;
    for (std::string previous = seen;;) {
      const Deadline looking(0);
      const std::string now = snapshot_of(toolchain, targets, typed);
      if (now != seen && now == previous) break;  // Something has changed, and the saving is over.
      previous = now;
      // It rests five times as long as it has looked, so very many cases keep no core busy.
      wait.sleep(std::max(50, static_cast<int>(5 * looking.elapsed_seconds() * 1000)));
    }
  }
}

}  // namespace judge
