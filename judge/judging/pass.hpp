#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "execution/capture.hpp"
#include "languages/language.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"
#include "toolchain/program.hpp"

namespace judge {

struct CrashSite {
  std::string file;
  std::size_t line;
  std::string cause;
};

// The innermost place in the report that lies in one of the solution's own files.
std::optional<CrashSite> find_crash_site(const CrashReport& report, const Words& files);

// One run of the solution on one input.
struct Pass {
  InputFile input;
  Capture output;
  Execution execution{};
  Ruling ruling{};
  std::optional<Mismatch> mismatch{};
  std::optional<std::string> transcript{};  // Only if it was interactive.
};

// The next two rule on a pass where there is an answer and no checker.

// For a program. Where the problem asks for a function, an answer that is a value is held as one.
Ruling compare_output(Pass& pass, const TestCase& test, const Compared& compared,
                      bool asks_for_function);

// For what a function returned.
Ruling compare_result(const Pass& pass, const TestCase& test, const Compared& compared);

// Puts the place of a crash before the ruling's message, and returns that line of the source.
std::string lead_with_crash_site(Pass& pass, const Program& solution);

// Null if there is nothing to show.
std::shared_ptr<const Evidence> gather_evidence(const Pass& pass, const TestCase& test,
                                                const std::string& source_line);

}  // namespace judge
