// What the judge adds to the link of a C or C++ program: the fork server, and a quicker linker.

#include <algorithm>

#include "languages/c/c.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

constexpr const char* server_object = "fork_server.o";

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

Compiled build_with_fork_server(const Compilation& compilation, const CompilerRun& run) {
  // These sanitizers must start first, and do not expect a fork before they have.
  const auto takes_over = [](const std::string& word) {
    return word.starts_with("-fsanitize=") &&
           contains_any(word, {"address", "thread", "memory", "leak"});
  };
  if (!is_gcc_or_clang(compilation.words[0]) ||
      std::ranges::any_of(compilation.words, takes_over) ||
      contains(compilation.words, "-fsyntax-only")) {
    return run(compilation);
  }
  const WritableFolder files(compilation.folder);
  files.replace(server_object, embedded_c_fork_server());
  Compilation extended = compilation;
  // It is the first object, so that it runs first.
  Words flags{"-Xlinker", compilation.folder / server_object};
  append(flags, flags_for_quick_link(compilation));
  extended.words.insert(extended.words.begin() + 1, flags.begin(), flags.end());
  Compiled compiled = run(extended);
  // These additions only save time. If the link fails, the usual one has the last word.
  if (!compiled.failed || !contains_any(compiled.said, {"collect2", "linker command failed"}) ||
      misses_library(compiled.said)) {
    return compiled;
  }
  files.remove(server_object);
  return run(compilation);
}

bool has_fork_server(const fs::path& build_folder) {
  return fs::exists(build_folder / server_object);
}

}  // namespace judge
