#include "toolchain/warnings.hpp"

#include <fmt/format.h>

#include "base/diagnostics.hpp"
#include "base/file_text.hpp"

namespace judge {
namespace {

bool predicts_wrong_answer(const std::string& message) {
  // Most of -Wparentheses is about habits such as l + r >> 1, which mean what they say.
  return contains_any(message,
                      {"[-Wreturn-type]", "[-Wuninitialized]", "[-Wformat=]", "[-Wformat]",
                       "[-Wsequence-point]", "[-Wunsequenced]", "[-Warray-bounds",
                       "[-Waggressive-loop-optimizations]", "[-Woverflow]", "[-Winteger-overflow]",
                       "[-Wshift-count-overflow]", "[-Wshift-overflow", "[-Wdiv-by-zero]",
                       "[-Wreturn-local-addr]", "[-Wimplicit-function-declaration]",
                       "around comparison in operand", "assignment used as truth value",
                       "do not have their mathematical meaning"}) &&
         !contains_any(message, {"forbids declaration of", "return type defaults to"});
}

}  // namespace

Words warning_flags_for(const Words& command) {
  const bool is_known =
      contains_any(fs::path(command[0]).filename().native(), {"g++", "gcc", "clang"});
  // What compiles without them must compile with them.
  const auto is_strict = [](const std::string& word) {
    return word.starts_with("-Werror") || word == "-w";
  };
  if (!is_known || std::ranges::any_of(command, is_strict)) return {};
  return {"-Wreturn-type",    "-Wuninitialized", "-Wformat",
          "-Wsequence-point", "-Wparentheses",   "-Warray-bounds"};
}

std::string warnings_to_show(const std::string& said, const Words& command) {
  const auto asks = [](const std::string& word) {
    return word.starts_with("-Xlint") ||
           (word.starts_with("-W") && !word.starts_with("-Wno-") && !contains(word, ","));
  };
  if (std::ranges::any_of(command, asks)) return said;
  std::string shown;
  for (const Diagnostic& diagnostic : parse_diagnostics(said)) {
    const Diagnostic::Line& line = diagnostic.line;
    if (line.is_in_library() || !predicts_wrong_answer(line.message)) continue;
    shown +=
        fmt::format("{}: warning: {}\n{}\n", line.place, line.message, join(line.excerpt, "\n"));
  }
  return shown;
}

}  // namespace judge
