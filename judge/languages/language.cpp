#include "languages/language.hpp"

#include "languages/flags.hpp"
#include "platform/machine.hpp"

namespace judge {

std::optional<std::string> Language::missing_tool() const {
  for (const Words* command : {&compile, &run}) {
    if (command->empty() || contains(command->front(), "{")) continue;
    if (!find_program(command->front())) return command->front();
  }
  return std::nullopt;
}

bool Language::can_start(const fs::path& file) const {
  return main_mark.empty() || contains(read_start(file, max_text_bytes), main_mark);
}

Imports Language::imports(const Sources& sources, const Tools& /*tools*/) const {
  return {sources.within_reach(), false};
}

Outline Language::outline(const Sources& sources, const Tools& /*tools*/) const {
  return {.has_main = can_start(sources.entry)};
}

Words Language::compile_command(const Words& flags) const {
  Words words = compile;
  splice(words, "{flags}", knows_option_i ? flags : IncludePaths(flags).other_flags);
  return words;
}

bool Language::reports_reads(const Sources& sources) const {
  // With several sources, the file holds only what the last one read.
  return contains(join(compile, " "), "{deps}") &&
         (sources.compiled.size() == 1 || !contains(compile, "{sources}"));
}

Compiled Language::build(const Compilation& compilation) const {
  return compilation.run(compilation.words);
}

Bundle Language::bundle(const Sources& sources, const Tools& /*tools*/) const {
  // A compiled program shows what it lacks when it is built alone.
  return {read_file(sources.entry),
          runs_from_source() ? "no file that a " + name + " program loads is put inside it" : ""};
}

std::optional<CrashReport> Language::report_at(std::string_view errors, std::string_view marker,
                                               std::string_view end) {
  const std::size_t at = errors.find(marker);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view cause = errors.substr(at + marker.size());
  // What comes before the report's own line is the solution's debug text.
  return CrashReport{errors.substr(errors.rfind('\n', at) + 1),
                     std::string(cause.substr(0, cause.find(end)))};
}

}  // namespace judge
