#include "engine/case_shelf.hpp"

#include <algorithm>

namespace judge {
namespace {

bool holds(const fs::path& file, std::string_view content) {
  std::error_code absent;
  return fs::file_size(file, absent) == content.size() &&
         read_start(file, content.size()) == content;
}

}  // namespace

CaseShelf CaseShelf::of(const Problem& problem, const Target& target) {
  if (problem.is_package()) return {problem.root / "data/secret/saved"};
  const auto has_out = [](const TestCase& test) { return test.answer.ends_with(".out"); };
  const std::string extension = std::ranges::any_of(problem.cases, has_out) ? ".out" : ".ans";
  if (target.folder) return {problem.root, "", extension};
  // A new test/ would hide the cases that lie beside the source.
  if (!problem.cases.empty()) return {problem.root, problem.name + '-', extension};
  return {problem.root / "test"};
}

CaseShelf::Saved CaseShelf::add_numbered(const std::string& stem, std::string_view input,
                                         std::optional<std::string_view> answer) const {
  for (int number = 1;; ++number) {
    if (std::optional<Saved> saved = add(stem + std::to_string(number), input, answer)) {
      return *saved;
    }
  }
}

std::optional<CaseShelf::Saved> CaseShelf::add(const std::string& name, std::string_view input,
                                               std::optional<std::string_view> answer) const {
  const std::string stem = full_path(folder) / (prefix + name);
  if (holds(stem + ".in", input) && (!answer || holds(stem + answer_extension, *answer))) {
    return Saved{stem + ".in", false};
  }
  for (const char* extension : {".in", ".ans", ".out"}) {
    if (fs::exists(stem + extension)) return std::nullopt;
  }
  // The input comes last, because it is what makes the case exist.
  if (answer && !create_file(stem + answer_extension, *answer)) return std::nullopt;
  if (!create_file(stem + ".in", input)) return std::nullopt;
  return Saved{stem + ".in", true};
}

fs::path keep_aside(const fs::path& folder, const std::string& stem, std::string_view input) {
  for (int number = 1;; ++number) {
    fs::path file = full_path(folder) / (stem + '-' + std::to_string(number) + ".txt");
    if (create_file(file, input)) return file;
  }
}

}  // namespace judge
