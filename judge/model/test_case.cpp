#include "model/test_case.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"

namespace judge {

std::string CaseSettings::fingerprint() const {
  Words parts{hash_of_parts(solution_arguments), input_file, output_file,
              comparison.spacing == Comparison::Spacing::same ? "as saved" : "tidied"};
  for (const auto& [validator, words] : validator_arguments) {
    parts.insert(parts.end(), {validator, hash_of_parts(words)});
  }
  return hash_of_parts(parts);
}

std::string Comparison::fingerprint() const {
  return fmt::format("{} {} {} {}", static_cast<int>(spacing), case_sensitive,
                     absolute_tolerance.value_or(-1), relative_tolerance.value_or(-1));
}

const Group* Group::find(const std::string& wanted) const {
  if (name == wanted) return this;
  for (const Group& below : groups) {
    if (const Group* found = below.find(wanted)) return found;
  }
  return nullptr;
}

bool Group::uses_group_scorer() const {
  return rule.scorer_arguments || std::ranges::any_of(groups, &Group::uses_group_scorer);
}

}  // namespace judge
