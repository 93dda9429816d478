#include "judging/kept_outputs.hpp"

#include "base/error.hpp"
#include "platform/files.hpp"

namespace judge {

void claim_output_folder(const fs::path& folder, const Problem& problem) {
  const fs::path mark = folder / ".judge-outputs";
  const std::string place = fs::weakly_canonical(full_path(folder)) / "";
  const auto lies_among_cases = [&](const CaseRef& test) {
    const fs::path input = fs::weakly_canonical(test->input);
    const std::string home = fs::weakly_canonical(problem.folder) / "";
    return input.native().starts_with(place) ||
           (input.native().starts_with(home) && place.starts_with(home));
  };
  if (std::ranges::any_of(problem.cases, lies_among_cases)) {
    throw Error("--outputs needs a folder outside " + shown_path(problem.folder) +
                ", where they would be taken for answers");
  }
  if (!fs::exists(mark) && (fs::is_regular_file(folder) || !list_folder(folder).empty())) {
    throw Error("--outputs needs a new folder, or one that it has filled before; " +
                shown_path(folder) + " holds other files");
  }
  create_file(mark, "");
}

}  // namespace judge
