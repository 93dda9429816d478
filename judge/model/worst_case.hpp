#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace judge {

// What `judge worst` found.
struct WorstCase {
  struct Place {
    std::string name;  // Such as a.cpp:17.
    double share;      // Of the work.
  };

  CaseResult result;  // On the ordinary build.
  Limits limits;
  std::size_t runs = 0;
  std::size_t rejected = 0;  // By the validator.
  double seconds = 0;
  bool is_counted = false;  // Work is in blocks of code, and not in milliseconds.
  double work = 0;          // 0 if it failed before it could be counted.
  bool is_new = true;       // It costs more than any of the cases.
  std::string costliest_case{};
  double case_work = 0;
  double case_ms = 0;
  std::optional<double> exponent{};  // Of how the work grows with the counts.
  std::vector<Place> places{};
};

}  // namespace judge
