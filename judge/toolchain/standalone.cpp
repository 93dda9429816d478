#include "toolchain/standalone.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "toolchain/bundle.hpp"
#include "toolchain/java_names.hpp"

namespace judge {
namespace {

std::string acceptable_name(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !is_word_character(c) && c != '.' && c != '-' && c != '+'; }, '_');
  return is_word_character(name[0]) ? name : '_' + name;
}

// The compiler knows only the bundle's lines, and the user wants their own.
std::string explain_errors(const Bundle& bundle, const std::string& errors, const fs::path& file) {
  for (const auto& [header, place] : bundle.leftovers) {
    if (!header.starts_with('"') && !header.starts_with('<')) {
      if (contains(errors, "#include " + header)) {
        return fmt::format("{}: a header named by the macro {} cannot be bundled\n", place, header);
      }
      continue;
    }
    const std::string name = header.substr(1, header.size() - 2);
    if (contains(errors, " " + name + ": No such file") ||
        contains(errors, "'" + name + "' file not found")) {
      return fmt::format("{}: cannot find the header {}; name its folder with -I\n", place, header);
    }
  }
  return replace_all(errors, file.parent_path().string() + '/', "bundled ");
}

}  // namespace

Standalone make_standalone(Toolchain& toolchain, const fs::path& source,
                           const BuildOptions& options) {
  const Sources sources = toolchain.sources_of(source, options.flags);
  const Language* language = sources.language;
  if (language == nullptr || fs::is_directory(source)) {
    throw Error(shown_path(source) + " is not a single source file");
  }

  const IncludePaths paths(Command{language->compile}.with(options.flags).words);
  const Bundle bundle =
      language->has_includes() ? bundle_source(source, paths) : Bundle{read_file(source)};
  std::string name = acceptable_name(source.filename());
  std::string entry_point = language->key == "python" ? name : "";
  if (language->key == "java") {
    const JavaNames names = find_java_names(bundle.text);
    entry_point = names.main_class;
    if (!names.public_class.empty()) name = names.public_class + ".java";
  }
  const fs::path file = toolchain.cache().place(hash_of(bundle.text) + "-bundle") / name;
  if (read_start(file, max_text_bytes) != bundle.text || bundle.text.empty()) {
    replace_file(file, bundle.text);
  }
  Cache::mark_used(file.parent_path());

  // Java would find classes in the current folder, which the online judge does not have.
  const BuildOptions alone{IncludePaths(options.flags).other_flags, options.debug,
                           language->key == "java" ? file.parent_path() : ""};
  Build build = toolchain.build(file, alone);
  if (!build.program) build.errors = explain_errors(bundle, build.errors, file);
  return {file, bundle.text, language, entry_point, alone, std::move(build)};
}

}  // namespace judge
