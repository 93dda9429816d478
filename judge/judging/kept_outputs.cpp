#include "judging/case_judge.hpp"

#include "base/error.hpp"

namespace judge {

KeptOutputs::KeptOutputs(const fs::path& folder, const Problem& problem) : folder_(folder) {
  const fs::path mark = full_path(folder) / ".judge-outputs";
  const std::string place = fs::weakly_canonical(full_path(folder)) / "";
  const auto lies_among_cases = [&](const CaseRef& test) {
    const fs::path input = fs::weakly_canonical(test->input);
    const std::string home = fs::weakly_canonical(problem.folder) / "";
    return input.native().starts_with(place) ||
           (input.native().starts_with(home) && place.starts_with(home));
  };
  if (std::ranges::any_of(problem.cases, lies_among_cases)) {
    throw Error("--outputs needs a folder outside {}, where they would be taken for answers",
                shown_path(problem.folder));
  }
  if (!fs::exists(mark) && (fs::is_regular_file(folder) || !list_folder(folder).empty())) {
    throw Error(
        "--outputs needs a new folder, or one that it has filled before; {} holds other files",
        shown_path(folder));
  }
  folder_.replace(mark, "");
}

void KeptOutputs::keep(const std::string& case_name, const Capture& output) {
  // A case such as ../1 lies above the folder of the others.
  fs::path file;
  for (const fs::path& part : fs::path(case_name + ".txt")) file /= part == ".." ? "_above" : part;
  try {
    folder_.replace(file, output.text());
  } catch (const Error& failure) {
    const std::scoped_lock lock(mutex_);
    if (first_failure_.empty()) first_failure_ = failure.what();
  }
}

void KeptOutputs::require_all_kept() const {
  if (!first_failure_.empty()) throw Error("not every output is kept: {}", first_failure_);
}

}  // namespace judge
