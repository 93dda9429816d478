#include "toolchain/compile_command.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "languages/flags.hpp"
#include "languages/installations.hpp"
#include "platform/files.hpp"

namespace judge {
namespace {

bool may_hold_relative_path(const std::string& flag) {
  return !flag.starts_with('/') && !flag.starts_with("-I/") && !flag.starts_with("-std=") &&
         !flag.starts_with("-D");
}

}  // namespace

CompileCommand::CompileCommand(const Sources& sources, bool debug, const InstalledTools& tools)
    : sources_(sources) {
  const Language& language = *sources.language;
  words_ = language.compile_command(Command{debug ? language.debug_flags : Words()}
                                        .with(sources.call ? language.call_flags : Words())
                                        .with(sources.flags)
                                        .words);
  instrumented_ = has_flag(words_, "-fsanitize=");
  if (language.compile.empty()) return;
  words_[0] = tools.locate(words_[0]);
  // Compiling a script only checks its own syntax.
  if (language.runs_from_source()) return;
  // The driver's files take the place of {sources}, and a function is one file.
  if (sources.call && !contains(words_, "{sources}")) splice(words_, "{source}", {"{sources}"});
  unreported_ = files_named_by({words_.begin() + 1, words_.end()});
  if (!language.reports_reads(sources)) append(unreported_, sources.within_reach());
}

std::string CompileCommand::cache_key() const {
  Words parts = Command{words_}.with(static_flags()).words;
  append(parts, {words_.empty() ? "" : tool_stamp(words_[0]), sources_.root, sources_.entry,
                 sources_.named_entry, sources_.fingerprint()});
  for (const fs::path& file : unreported_) {
    parts.push_back(file.string() +
                    (file.native().starts_with("/usr/") ? file_stamp(file) : content_stamp(file)));
  }
  if (std::ranges::any_of(sources_.flags, may_hold_relative_path)) {
    parts.push_back(fs::current_path());
  }
  const Language& language = *sources_.language;
  parts.emplace_back(language.linked_object);
  if (const std::optional<Call>& call = sources_.call) {
    append(parts, {call->space, call->owner, call->function, join(call->methods, " ")});
    for (const auto& [name, text] : language.driver_files()) parts.emplace_back(text);
  }
  for (const Words* names : {&language.library_variables, &language.build_variables}) {
    for (const std::string& name : *names) {
      parts.push_back(environment_variable(name.c_str()).value_or(""));
    }
  }
  return hash_of_parts(parts);
}

Command CompileCommand::for_header() const {
  Words words = IncludePaths(words_).other_flags;
  std::erase_if(words, [](const std::string& word) {
    return word.starts_with("-l") || word.starts_with("-L");
  });
  return {words};
}

}  // namespace judge
