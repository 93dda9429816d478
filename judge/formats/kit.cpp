#include "formats/kit.hpp"

#include "base/text.hpp"

namespace judge {

std::optional<Kit> Kit::find(const fs::path& start) {
  for (fs::path folder = full_path(start);; folder = folder.parent_path()) {
    std::error_code unreadable;
    if (fs::is_directory(folder / "solutions", unreadable) &&
        fs::is_directory(folder / "cases", unreadable)) {
      return Kit{folder};
    }
    if (folder == folder.root_path()) return std::nullopt;
  }
}

bool Kit::has_problem(const std::string& name) const {
  return !name.empty() && !name.starts_with('.') && !contains(name, "/") &&
         fs::is_directory(cases_of(name));
}

Words Kit::problem_names() const {
  Words names;
  for (const fs::path& folder : list_folder(root / "cases")) {
    if (fs::is_directory(folder)) names.push_back(folder.filename());
  }
  return names;
}

std::vector<fs::path> Kit::solutions_of(const std::string& name) const {
  std::vector<fs::path> solutions = list_folder(solutions_folder());
  std::erase_if(solutions,
                [&](const fs::path& file) { return file.stem() != name || !file.has_extension(); });
  return solutions;
}

}  // namespace judge
