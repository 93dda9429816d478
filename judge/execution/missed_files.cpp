// What a program lacked: a library or an interpreter, or a file that the sandbox hides.

#include <algorithm>

#include "base/error.hpp"
#include "execution/faults.hpp"
#include "execution/runner.hpp"
#include "execution/sandbox.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// As in `cat: /a b/c: No such file` or `No such file or directory: '/a b/c'`.
Paths absolute_paths_in(std::string_view line) {
  Paths paths;
  for (std::size_t start = line.find('/'); start < line.size(); start = line.find('/', start)) {
    const std::size_t end = std::min(
        {line.find_first_of("'\"", start), line.find(": ", start), line.find(" (", start)});
    paths.emplace_back(line.substr(start, end - start));
    start = end;
  }
  return paths;
}

bool is_hidden_file(const Sandbox& sandbox, const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && !is_system_path(fs::weakly_canonical(path)) &&
         std::ranges::none_of(sandbox.readable,
                              [&](const fs::path& shown) { return really_lies_in(path, shown); });
}

std::string missing_interpreter(const Command& command) {
  const std::string name = interpreter_of(command.words[0]);
  if (name.empty()) return {};
  const std::string start = read_start(command.words[0], 256);
  if (start.substr(0, start.find('\n')).ends_with('\r')) return "its first line ends in CRLF";
  const std::optional<fs::path> found = find_program(name);
  if (!found) return name + " is not installed";
  const bool is_hidden = command.sandbox && is_hidden_file(*command.sandbox, *found);
  return is_hidden ? "the sandbox hides " + found->string() : "";
}

std::string missing_libraries(const Command& command) {
  const std::optional<fs::path> ldd = find_program("ldd");
  if (!ldd) return {};
  Command listing = command;
  listing.words = {*ldd, command.words[0]};
  const std::string libraries = run_for_output({listing, helper_limits}).output;
  Words missing;
  for (const std::string_view line : split_lines(libraries)) {
    if (line.ends_with("not found")) missing.emplace_back(trim(line));
  }
  return join(missing, ", ");
}

}  // namespace

std::string interpreter_of(const fs::path& script) {
  const std::string start = read_start(script, 256);
  if (!start.starts_with("#!")) return {};
  Words words = split_words(start.substr(2, start.find_first_of("\n\"'\\") - 2));
  if (!words.empty() && words[0].ends_with("/env")) {
    words.erase(words.begin());
    std::erase_if(words,
                  [](const std::string& word) { return word[0] == '-' || contains(word, "="); });
  }
  return words.empty() ? "" : words[0];
}

std::string start_failure(const Command& command) {
  return read_start(command.words[0], 4) == "\177ELF" ? missing_libraries(command)
                                                      : missing_interpreter(command);
}

void require_nothing_missed(const Sandbox& sandbox, std::string_view errors) {
  if (sandbox.advice_if_missed.empty()) return;
  for (const std::string_view line : split_lines(errors)) {
    if (!contains(lowercase(line), "no such file")) continue;
    for (const fs::path& path : absolute_paths_in(line)) {
      if (!is_hidden_file(sandbox, path)) continue;
      throw Error("a program needs {}, which the sandbox does not show it. {}",
                  shown_path(fs::weakly_canonical(path)), sandbox.advice_if_missed);
    }
  }
}

}  // namespace judge
