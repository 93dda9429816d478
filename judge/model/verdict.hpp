#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE, RAN };

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE", "RAN"};
  return names.at(static_cast<std::size_t>(verdict));
}

constexpr bool is_failure(Verdict verdict) {
  return verdict != Verdict::AC && verdict != Verdict::RAN;
}

// A verdict with its reason.
struct Ruling {
  Verdict verdict = Verdict::AC;
  std::string message;
  std::optional<double> score{};
  std::string judge_message{};  // All of judgemessage.txt.
  // The interactor failed after the solution had, so the verdict is still the solution's.
  bool interactor_failed = false;
  std::optional<double> share{};  // Of the full marks, from 0 to 1, if the checker gave one.
};

}  // namespace judge
