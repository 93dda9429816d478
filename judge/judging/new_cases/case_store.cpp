#include "judging/new_cases/case_store.hpp"

#include "platform/files.hpp"

namespace judge {
namespace {

bool holds(const fs::path& file, std::string_view content) {
  std::error_code absent;
  return fs::file_size(file, absent) == content.size() &&
         read_start(file, content.size()) == content;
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
    if (fs::exists(stem + extension)) return std::nullopt;
  }
  // The input comes last, because it is what makes the case exist.
  if (answer && !create_file(stem + folder.answer_extension, *answer)) return std::nullopt;
  if (!create_file(stem + ".in", input)) return std::nullopt;
  return SavedCase{stem + ".in", true};
}

fs::path keep_aside(const fs::path& folder, const std::string& stem, std::string_view input) {
  for (int number = 1;; ++number) {
    fs::path file = full_path(folder) / (stem + '-' + std::to_string(number) + ".txt");
    if (create_file(file, input)) return file;
  }
}

fs::path folder_for_strays(const Problem& problem) {
  const std::string here = fs::current_path() / "";
  return here.starts_with((problem.folder / "").native()) ? problem.workspace / "saved"
                                                          : fs::current_path();
}

}  // namespace judge
