#include "model/program_spec.hpp"

#include "base/error.hpp"

namespace judge {

const fs::path& ProgramSpec::only_source() const {
  if (rivals.empty()) return source;
  Words names{shown_path(source)};
  for (const fs::path& rival : rivals) names.push_back(shown_path(rival));
  throw Error("cannot choose between " + join(names, " and ") + "; remove or rename all but one");
}

}  // namespace judge
