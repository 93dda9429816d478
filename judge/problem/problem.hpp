#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/file_text.hpp"
#include "core/grading.hpp"
#include "core/test_case.hpp"

namespace judge {

// A checker or an interactor: a source file, a folder of sources, or an executable.
struct Arbiter {
  fs::path source;
  Style style = Style::icpc;
};

// The version of the ICPC format counts 2023-07 as modern, like 2025-09.
enum class Layout { folder, legacy_package, modern_package };

struct StatedLimits {
  std::optional<double> cpu_seconds;
  std::optional<double> memory_mib;
  std::optional<double> output_mib;
  std::optional<double> checker_seconds;
  double accepted_margin = 2;  // The limit is to be this many times the slowest accepted run,
  double resolution = 1;       // rounded up to a multiple of this.
};

// Any layout of cases, read into one shape.
struct Problem {
  std::string name;
  fs::path root;
  Layout layout = Layout::folder;
  std::string title;
  std::string url;
  StatedLimits limits;
  bool interactive = false;
  std::vector<Arbiter> checkers;
  std::optional<Arbiter> interactor;
  std::shared_ptr<const CaseSettings> settings;  // For inputs that are not yet cases.
  std::vector<TestCase> cases;
  std::vector<std::string> notes;  // What was odd, or is not supported.

  bool is_package() const { return layout != Layout::folder; }
};

// Reads a package, or else a plain folder of cases.
Problem load_problem(const fs::path& folder);

// The cases that lie beside a source and share its name, such as a.in and a2.in for a.cpp.
Problem load_cases_beside(const fs::path& source);

bool is_package(const fs::path& folder);

}  // namespace judge
