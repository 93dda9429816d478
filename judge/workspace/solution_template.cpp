#include "workspace/solution_template.hpp"

#include <algorithm>

#include "formats/icpc/new_package.hpp"
#include "model/problem.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

std::vector<fs::path> templates_in(const fs::path& folder) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [](const fs::path& file) {
    return file.stem() != "template" || !file.has_extension();
  });
  return files;
}

}  // namespace

std::optional<fs::path> users_template(const Kit& kit) {
  for (const fs::path& folder : {kit.root / ".judge", config_folder()}) {
    const std::vector<fs::path> found = templates_in(folder);
    if (!found.empty()) {
      return ProgramSpec{.source = found[0], .rivals = {found.begin() + 1, found.end()}}
          .only_source();
    }
  }
  return std::nullopt;
}

bool is_untouched_solution(const Kit& kit, const fs::path& solution) {
  const auto is_its_origin = [&](const fs::path& file) {
    return is_untouched_copy(solution, read_start(file, max_text_bytes));
  };
  return is_stub(solution) ||
         std::ranges::any_of(templates_in(kit.root / ".judge"), is_its_origin) ||
         std::ranges::any_of(templates_in(config_folder()), is_its_origin);
}

}  // namespace judge
