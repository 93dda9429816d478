#include "languages/compilation.hpp"

#include <algorithm>
#include <utility>

#include "execution/faults.hpp"
#include "execution/runner.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "platform/writable_folder.hpp"

namespace judge {

bool splice(Words& words, std::string_view placeholder, const Words& list) {
  const auto at = std::ranges::find(words, placeholder);
  if (at == words.end()) return false;
  words.insert(words.erase(at), list.begin(), list.end());
  return true;
}

Words filled(Words words, const Sources& sources, const fs::path& folder) {
  for (std::string& word : words) {
    word = replace_all(word, "{binary}", (folder / "program").string());
    word = replace_all(word, "{deps}", (folder / "deps").string());
    word = replace_all(word, "{folder}", folder.string());
    word = replace_all(word, "{source}", sources.entry.string());
    word = replace_all(word, "{source_folder}", sources.entry.parent_path().string());
  }
  splice(words, "{sources}", {sources.compiled.begin(), sources.compiled.end()});
  return words;
}

Compiled Compilation::run(const Words& command, const Words& defaults) const {
  const auto asks_for_warnings = [](const std::string& word) {
    return word.starts_with("-Xlint") ||
           (word.starts_with("-W") && !word.starts_with("-Wno-") && !contains(word, ","));
  };
  Compiled compiled =
      run_compiler({filled(command, sources, folder), defaults, sandbox}, working_folder, folder);
  compiled.shows_warnings = std::ranges::any_of(words, asks_for_warnings);
  compiled.read = read_dependencies(folder / "deps", working_folder);
  return compiled;
}

std::string Compilation::ask(const Words& command, const Words& defaults) const {
  const Capture printed(compiler_limits.output_bytes);
  const Compiled answer =
      run_compiler({command, defaults, sandbox}, working_folder, folder, compiler_limits, &printed);
  if (answer.failed) throw Unavailable("{} failed: {}", command[0], trim(answer.said));
  return printed.text();
}

fs::path Compilation::copy_as(std::size_t index, const std::string& name,
                              std::string_view prefix) const {
  fs::path copy = folder / "renamed" / std::to_string(index) / name;
  WritableFolder(folder).remove(copy.parent_path());
  WritableFolder(folder).replace(copy, std::string(prefix) + read_text(sources.compiled.at(index)));
  return copy;
}

std::vector<Renaming> renamed_sources(const Sources& sources, const fs::path& folder) {
  std::vector<Renaming> renamings;
  for (const fs::path& numbered : list_folder(folder / "renamed")) {
    for (const fs::path& copy : list_folder(numbered)) {
      const auto index = parse_number<std::size_t>(numbered.filename().native());
      if (index && *index < sources.compiled.size()) {
        renamings.push_back({copy, sources.compiled[*index]});
      }
    }
  }
  return renamings;
}

bool misses_library(std::string_view said) {
  return contains_any(said, {"cannot find -l", "unable to find library -l"});
}

std::string from_current_folder(const std::string& said) {
  const std::string here = fs::current_path() / "";
  return here == "/" ? said : replace_all(said, here, "");
}

Compiled run_compiler(const Command& command, const fs::path& folder, const fs::path& draft,
                      const Limits& limits, const Capture* printed) {
  const Capture words(limits.output_bytes);
  Execution execution =
      Runner().run({.command = command,
                    .limits = limits,
                    .streams = {.output = printed == nullptr ? nullptr : &printed->descriptor(),
                                .errors = &words.descriptor()},
                    .folder = folder,
                    .writable = draft});
  // An error in a template may lie below pages of notes.
  execution.errors = words.abridged(128 << 10);
  const std::optional<Ruling> fault = find_fault(execution, limits);
  if (!fault) return {false, execution.errors};
  if (const auto cause = machine_fault(execution, limits)) {
    throw Error("cannot compile: {}", *cause);
  }
  // The compiler has removed its files by now, so some room may be free again. Its message may not
  // have fitted either.
  const bool blames_disk = execution.errors.empty() ||
                           contains_any(execution.errors, {"No space left", "quota exceeded"});
  for (const fs::path& used : {temporary_root(), cache_folder()}) {
    if (blames_disk ? is_full(used, 64 * mib) : is_full(used)) {
      throw Error("cannot compile: No space left in {}", used.string());
    }
  }
  if (fault->verdict == Verdict::JE) throw Unavailable("the compiler {}", fault->message);
  const std::string said = from_current_folder(execution.errors);
  const bool explains = execution.exited() && !said.empty();
  return {true, explains ? said : said + "the compiler failed: " + fault->message,
          !execution.exited()};
}

Paths read_dependencies(const fs::path& file, const fs::path& folder) {
  const std::string text = replace_all(read_start(file, max_text_bytes), "\\\n", " ");
  const std::string rule = text.substr(0, text.find('\n')) + ' ';
  Paths files;
  const std::size_t colon = rule.find(": ");
  if (colon == std::string::npos) return files;
  std::string name;
  for (std::size_t i = colon + 2; i < rule.size(); ++i) {
    const std::string_view pair = std::string_view(rule).substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += rule[++i];
    } else if (rule[i] != ' ') {
      name += rule[i];
    } else if (!name.empty()) {
      files.push_back(folder / std::exchange(name, ""));
    }
  }
  return files;
}

}  // namespace judge
