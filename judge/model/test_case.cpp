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

}  // namespace judge
