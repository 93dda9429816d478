#include "toolchain/compile_command.hpp"

#include <algorithm>
#include <iterator>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"
#include "toolchain/compiler_run.hpp"
#include "toolchain/flag_files.hpp"
#include "toolchain/includes.hpp"
#include "toolchain/java_names.hpp"
#include "toolchain/neighbours.hpp"

namespace judge {
namespace {

// Puts the list in place of the placeholder, and says whether there was one.
bool splice(Words& words, std::string_view placeholder, const Words& list) {
  const auto at = std::ranges::find(words, placeholder);
  if (at == words.end()) return false;
  words.insert(words.erase(at), list.begin(), list.end());
  return true;
}

bool may_hold_relative_path(const std::string& flag) {
  return !flag.starts_with('/') && !flag.starts_with("-I/") && !flag.starts_with("-std=") &&
         !flag.starts_with("-D");
}

// rustc refuses a second --edition, where other compilers take the last of such options.
void keep_last_edition(Words& words) {
  const auto is_edition = [](const std::string& word) { return word.starts_with("--edition"); };
  while (std::ranges::count_if(words, is_edition) > 1) {
    const auto first = std::ranges::find_if(words, is_edition);
    words.erase(first, first + (*first == "--edition" ? 2 : 1));
  }
}

fs::path java_copy(const fs::path& source, const fs::path& folder) {
  const std::string name = find_java_names(read_text(source)).public_class;
  return folder / (name.empty() ? source.filename().string() : name + ".java");
}

std::string main_class_of(const Sources& sources) {
  if (!sources.main_class.empty()) return sources.main_class;
  std::string found = find_java_names(read_text(sources.entry)).main_class;
  for (const fs::path& file : sources.compiled) {
    if (found.empty()) found = find_java_names(read_text(file)).main_class;
  }
  return found.empty() ? sources.entry.stem().string() : found;
}

}  // namespace

CompileCommand::CompileCommand(const Sources& sources, const Words& flags, bool debug,
                               const ToolFinder& tools)
    : sources_(sources),
      tools_(tools),
      words_(sources.language->compile),
      has_relative_flags_(std::ranges::any_of(flags, may_hold_relative_path)) {
  Words all_flags = debug ? sources.language->debug_flags : Words();
  // -I is for every program, but these compilers have no such option.
  const Words own = is_one_of(sources.language->key, {"java", "kotlin", "rust", "go"})
                        ? IncludePaths(flags).other_flags
                        : flags;
  all_flags.insert(all_flags.end(), own.begin(), own.end());
  if (!splice(words_, "{flags}", all_flags) && sources.language->has_includes()) {
    words_.insert(words_.end(), all_flags.begin(), all_flags.end());
  }
  keep_last_edition(words_);
  if (!words_.empty()) words_[0] = tools.locate(words_[0]);
  instrumented_ = std::ranges::any_of(
      words_, [](const std::string& word) { return word.starts_with("-fsanitize="); });
}

std::vector<fs::path> CompileCommand::unreported_inputs() const {
  const Language& language = *sources_.language;
  if (words_.empty() || language.runs_from_source()) return {};
  std::vector<fs::path> files = files_named_by({words_.begin() + 1, words_.end()});
  // With several sources, the compiler reports only what the last one read.
  bool is_reported = language.reports_reads() && sources_.compiled.size() == 1 &&
                     !contains(read_start(sources_.entry, mib), "incbin");
  for (const fs::path& file : std::vector(files)) {
    if (!language.has_includes() ||
        !is_one_of(file.extension().native(), {".c", ".cc", ".cpp", ".h", ".hpp"})) {
      continue;
    }
    is_reported = false;
    std::ranges::copy(IncludePaths(words_).headers_of(file), std::back_inserter(files));
  }
  if (!is_reported) {
    std::ranges::copy(find_neighbours(sources_, {fs::current_path()}), std::back_inserter(files));
  }
  std::ranges::sort(files);
  return files;
}

std::string CompileCommand::cache_key() const {
  Words parts = Command{words_}.with(static_flags()).words;
  parts.insert(parts.end(), {words_.empty() ? "" : tool_stamp(words_[0]), sources_.root,
                             sources_.entry, sources_.fingerprint()});
  for (const fs::path& file : unreported_inputs()) {
    parts.push_back(file.string() +
                    (file.native().starts_with("/usr/") ? file_stamp(file) : content_stamp(file)));
  }

  if (has_relative_flags_) parts.push_back(fs::current_path());
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                           "CLASSPATH", "GOFLAGS", "GOARCH", "GOAMD64", "JDK_JAVAC_OPTIONS"}) {
    parts.push_back(environment_variable(name).value_or(""));
  }
  return hash_of_parts(parts);
}

Command CompileCommand::prepare(const fs::path& folder) const {
  // Of the files that it is given by name, Go takes even those that build constraints leave out.
  if (sources_.compiled.size() > 1 && sources_.language->compile.at(0) == "go") {
    return {fill(words_, folder, {"."}), {"GO111MODULE=auto", "GOFLAGS=-buildvcs=false"}};
  }
  Words files(sources_.compiled.begin(), sources_.compiled.end());
  for (std::string& file : files) {
    if (!starts_by_class()) break;
    const fs::path copy = java_copy(file, folder);
    WritableFolder(folder).replace(copy, read_text(file));
    file = copy;
  }
  return {fill(words_, folder, files)};
}

std::string CompileCommand::with_users_paths(std::string said, const fs::path& folder) const {
  for (const fs::path& source : sources_.compiled) {
    if (starts_by_class()) {
      said = replace_all(said, from_current_folder(java_copy(source, folder)), shown_path(source));
    }
  }
  return said;
}

Command CompileCommand::for_header() const {
  Words words = IncludePaths(words_).other_flags;
  std::erase_if(words, [](const std::string& word) {
    return word.starts_with("-l") || word.starts_with("-L");
  });
  return {words};
}

Words CompileCommand::run_words(const fs::path& folder) const {
  Words words =
      fill(sources_.language->run, folder, {sources_.compiled.begin(), sources_.compiled.end()});
  if (starts_by_class()) splice(words, "{class}", {main_class_of(sources_)});
  words[0] = tools_.locate(words[0]);
  return words;
}

Words CompileCommand::fill(const Words& pattern, const fs::path& folder, const Words& files) const {
  Words words = pattern;
  for (std::string& word : words) {
    word = replace_all(word, "{binary}", (folder / "program").string());
    word = replace_all(word, "{deps}", (folder / "deps").string());
    word = replace_all(word, "{folder}", folder.string());
    word = replace_all(word, "{source}", sources_.entry.string());
    word = replace_all(word, "{source_folder}", sources_.entry.parent_path().string());
  }
  splice(words, "{sources}", files);
  return words;
}

bool CompileCommand::starts_by_class() const {
  return std::ranges::count(sources_.language->run, "{class}") > 0;
}

}  // namespace judge
