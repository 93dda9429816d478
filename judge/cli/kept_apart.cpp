#include "cli/kept_apart.hpp"

#include <fmt/format.h>

namespace judge {

std::string kept_apart_text(const Problem& problem, const SavedCase& saved, bool is_guess,
                            const FollowUp& follow_up) {
  if (problem.save.cases.path.empty()) return {};
  std::string command = follow_up.add + ' ' + shell_quote(shown_path(saved.input));
  if (const fs::path answer = fs::path(saved.input).replace_extension(".ans"); fs::exists(answer)) {
    command += ' ' + shell_quote(shown_path(answer));
  }
  const Words subtasks = problem.subtasks();
  if (!subtasks.empty()) command += " --name GROUP/" + saved.input.stem().string();
  return fmt::format("It is not among the cases. {}{}:\n    {}\n",
                     is_guess ? "If the statement allows it, add it" : "To add it",
                     subtasks.empty() ? "" : ", with one of " + join(subtasks, ", ") + " for GROUP",
                     command);
}

}  // namespace judge
