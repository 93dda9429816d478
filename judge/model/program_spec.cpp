#include "model/program_spec.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace judge {

bool Stranger::holds(const fs::path& file) const {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return really_lies_in(file, folder); });
}

void add_company(Strangers& strangers, const Strangers& more) {
  for (const Stranger& stranger : more) {
    strangers.push_back({stranger.place, {}, Stranger::Part::company});
  }
}

std::string advice_to_trust(const Stranger& stranger) {
  return shown_path(stranger.place) + " is not known to be yours. If you trust it, " +
         (fs::is_directory(stranger.place) ? "" : "unpack it, and ") +
         "run `judge test`, `verify` or `export` on it once with --remember.";
}

const fs::path& ProgramSpec::only_source() const {
  if (rivals.empty()) return source;
  throw Error("cannot choose between {} and {}; remove or rename all but one", shown_path(source),
              join(mapped(rivals, shown_path), " and "));
}

}  // namespace judge
