// What the judge adds to the build of a C or C++ program: warnings, lists of the files that were
// read, the fork server, and a quicker linker.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/diagnostics.hpp"
#include "languages/c/c.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

constexpr const char* server_object = "fork_server.o";

bool is_gcc_or_clang(const fs::path& compiler) {
  return contains_any(compiler.filename().native(), {"g++", "gcc", "clang"});
}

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

std::string warnings_that_predict_wrong_answers(const std::string& said) {
  std::string shown;
  for (const Diagnostic& diagnostic : parse_diagnostics(said)) {
    const Diagnostic::Line& line = diagnostic.line;
    if (line.is_in_library() || !predicts_wrong_answer(line.message)) continue;
    shown +=
        fmt::format("{}: warning: {}\n{}\n", line.place, line.message, join(line.excerpt, "\n"));
  }
  return shown;
}

Compiled run_with_warnings(const Compilation& compilation) {
  Words words = compilation.words;
  if (!is_gcc_or_clang(words[0])) return compilation.run(words);
  // Early, so that the user's flags can turn them off. With -Werror they would fail a good build.
  if (!has_flag(words, "-Werror") && !contains(words, "-w")) {
    words.insert(words.begin() + 1, {"-Wreturn-type", "-Wuninitialized", "-Wformat",
                                     "-Wsequence-point", "-Wparentheses", "-Warray-bounds"});
  }
  // The linker and the assembler read files too, for -l and .incbin.
  if (has_flag(words, "-l")) append(words, {"-Xlinker", "--dependency-file={deps}.ld"});
  if (is_gcc(words[0])) append(words, {"-Xassembler", "--MD={deps}.as"});
  Compiled compiled = compilation.run(words);
  for (const char* list : {"deps.ld", "deps.as"}) {
    std::ranges::copy_if(read_dependencies(compilation.folder / list, compilation.working_folder),
                         std::back_inserter(compiled.read),
                         [](const fs::path& file) { return fs::exists(file); });
  }
  if (!compiled.failed && !std::exchange(compiled.shows_warnings, true)) {
    compiled.said = warnings_that_predict_wrong_answers(compiled.said);
  }
  return compiled;
}

// The usual linker takes a fifth of the time from an edit to its verdict, and these half as long.
// Whoever has flags for linking has chosen them for the usual one.
Words flags_for_quick_link(const Compilation& compilation) {
  const auto steers_link = [&](std::string_view start) {
    return has_flag(compilation.words, start);
  };
  if (std::ranges::any_of(Words{"-flto", "-fuse-ld", "-Wl,", "-Xlinker"}, steers_link) ||
      has_flag(compilation.sources.flags, "-l")) {
    return {};
  }
  const fs::path tools = fs::path(compilation.words[0]).parent_path();
  for (const std::string linker : {"gold", "lld"}) {
    if (!fs::exists(tools / ("ld." + linker))) continue;
    Words flags{"-fuse-ld=" + linker, "-Wl,--build-id=none"};
    if (is_gcc(compilation.words[0])) flags.emplace_back("-fno-use-linker-plugin");
    return flags;
  }
  return {};
}

}  // namespace

bool is_gcc(const fs::path& compiler) {
  const std::string name = compiler.filename();
  return contains_any(name, {"g++", "gcc"}) && !contains(name, "clang");
}

Compiled compile_c(const Compilation& compilation) {
  // These sanitizers must start first, and do not expect a fork before they have.
  const auto takes_over = [](const std::string& word) {
    return word.starts_with("-fsanitize=") &&
           contains_any(word, {"address", "thread", "memory", "leak"});
  };
  if (!is_gcc_or_clang(compilation.words[0]) ||
      std::ranges::any_of(compilation.words, takes_over) ||
      contains(compilation.words, "-fsyntax-only")) {
    return run_with_warnings(compilation);
  }
  const WritableFolder files(compilation.folder);
  files.replace(server_object, embedded_c_fork_server());
  Compilation extended = compilation;
  // It is the first object, so that it runs first.
  Words flags{"-Xlinker", compilation.folder / server_object};
  append(flags, flags_for_quick_link(compilation));
  extended.words.insert(extended.words.begin() + 1, flags.begin(), flags.end());
  Compiled compiled = run_with_warnings(extended);
  // These additions only save time. If the link fails, the usual one has the last word.
  if (!compiled.failed || !contains_any(compiled.said, {"collect2", "linker command failed"}) ||
      misses_library(compiled.said)) {
    return compiled;
  }
  files.remove(server_object);
  return run_with_warnings(compilation);
}

bool has_fork_server(const fs::path& build_folder) {
  return fs::exists(build_folder / server_object);
}

}  // namespace judge
