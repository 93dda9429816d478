#include "workspace/new_cases/case_store.hpp"

#include <fmt/format.h>

#include "platform/writable_folder.hpp"

namespace judge {
namespace {

bool holds(const fs::path& file, std::string_view content) {
  std::error_code absent;
  return fs::file_size(file, absent) == content.size() &&
         read_start(file, content.size()) == content;
}

std::optional<SavedCase> keep_somewhere(Context& context, const CaseFolder& wanted,
                                        std::string_view input,
                                        const std::function<SavedCase(const CaseFolder&)>& save) {
  const fs::path spare = context.toolchain.cache().place("unsaved");
  for (const CaseFolder& folder : {wanted, CaseFolder{spare, spare}}) {
    try {
      return save(folder);
    } catch (const std::runtime_error& failure) {
      context.observer.note(failure.what());
    }
  }
  context.observer.note("the input cannot be saved, so here it is:\n" + std::string(input));
  return std::nullopt;
}

}  // namespace

SavedCase save_numbered_case(const CaseFolder& folder, const std::string& stem,
                             std::string_view input, std::optional<std::string_view> answer) {
  for (int number = 1;; ++number) {
    if (std::optional<SavedCase> saved =
            save_case(folder, stem + std::to_string(number), input, answer)) {
      return *saved;
    }
  }
}

std::optional<SavedCase> save_case(const CaseFolder& folder, const std::string& name,
                                   std::string_view input, std::optional<std::string_view> answer) {
  const std::string stem = full_path(folder.path) / (folder.prefix + name);
  if (holds(stem + ".in", input) && (!answer || holds(stem + folder.answer_extension, *answer))) {
    return SavedCase{stem + ".in", false};
  }
  for (const char* extension : {".in", ".ans", ".out"}) {
    if (fs::exists(fs::symlink_status(stem + extension))) return std::nullopt;
  }
  const WritableFolder home(folder.home);
  // The input comes last, because it is what makes the case exist.
  if (answer && !home.create(stem + folder.answer_extension, *answer)) return std::nullopt;
  if (!home.create(stem + ".in", input)) return std::nullopt;
  return SavedCase{stem + ".in", true};
}

void require_save_folder(const fs::path& folder) {
  if (!folder.empty()) WritableFolder(folder).require_writable("a new case");
}

FindsFolder folder_for_finds(const Problem& problem, const fs::path& chosen, bool is_fit) {
  const bool takes_cases = !problem.save.cases.path.empty();
  const bool needs_group =
      problem.is_scored && (problem.aggregates_as_legacy || !problem.subtasks().empty());
  if (chosen.empty() && is_fit && takes_cases && !needs_group) return {problem.save.cases, true};
  const fs::path here = full_path(chosen);
  if (!chosen.empty()) return {{here, here}};
  if (!takes_cases && lies_in(here, problem.folder)) {
    return {{problem.workspace / "saved", problem.workspace / "saved"}};
  }
  // No command looks for cases in a hidden folder.
  return {{here, is_fit && !takes_cases ? here : here / ".judge/found"}};
}

std::string saved_text(const SavedCase& saved) {
  return (saved.is_new ? "saved as " : "already saved as ") + shown_path(saved.input);
}

std::optional<SavedCase> keep_case(Context& context, const CaseFolder& folder,
                                   const std::string& stem, std::string_view input,
                                   std::optional<std::string_view> answer) {
  return keep_somewhere(context, folder, input, [&](const CaseFolder& place) {
    return save_numbered_case(place, stem, input, answer);
  });
}

std::string keep_aside(Context& context, const fs::path& folder, const std::string& stem,
                       std::string_view input) {
  const std::optional<SavedCase> kept =
      keep_somewhere(context, {folder, folder}, input, [&](const CaseFolder& place) {
        for (int number = 1;; ++number) {
          const fs::path file = full_path(place.path) / fmt::format("{}-{}.txt", stem, number);
          if (WritableFolder(place.home).create(file, input)) return SavedCase{file, true};
        }
      });
  return kept ? "The input is kept as " + shown_path(kept->input) : "The input is shown above";
}

}  // namespace judge
