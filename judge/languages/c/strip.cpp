#include <algorithm>
#include <set>

#include "languages/c/c.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

bool is_unset_on_judges(const std::string& macro, const Words& flags) {
  if (contains(flags, "-U" + macro) || macro == "_MSC_VER") return true;
  const auto defines_it = [&](const std::string& flag) { return flag.starts_with("-D" + macro); };
  return contains_any(macro, {"LOCAL", "DEBUG"}) &&
         !contains_any(macro, {"NDEBUG", "GLIBCXX", "LIBCPP", "LOCALE", "THREAD"}) &&
         std::ranges::none_of(flags, defines_it);
}

std::string without_dead_branches(const std::string& code, const Words& flags, const Tools& tools) {
  std::set<std::string> tested;
  std::set<std::string> defined;
  for (const Directive& directive : find_directives(code)) {
    const std::vector<std::string_view> names = identifiers_in(directive.argument);
    if (directive.name == "define" && !names.empty()) defined.emplace(names[0]);
    if (!contains(directive.name, "if")) continue;
    for (const std::string_view name : names) tested.emplace(name);
  }
  // Without -t it would misread raw strings and 1'000, and -k decides `#if 0` too.
  Words command{"unifdef", "-t", "-k", "-x2"};
  for (const std::string& macro : tested) {
    if (!defined.contains(macro) && is_unset_on_judges(macro, flags)) {
      command.push_back("-U" + macro);
    }
  }
  // A line inside a raw string may look like a directive, so those line ends are hidden from it.
  constexpr std::string_view hidden_end = "\1\2";
  const std::string masked = mask_non_code(code, '@');
  std::string input;
  for (std::size_t i = 0; i < code.size(); ++i) {
    input += code[i] == '\n' && masked[i] == '@' ? hidden_end : std::string_view(&code[i], 1);
  }
  const TemporaryFolder folder;
  WritableFolder(folder.path()).replace("bundle", input + '\n');
  command.push_back(folder.path() / "bundle");
  return replace_all(tools.ask(command), hidden_end, "\n");
}

}  // namespace

std::string stripped_source(const std::string& source, const Words& flags, const Tools& tools) {
  const std::string code =
      without_dead_branches(without_comments(without_bom(source)), flags, tools);
  // Blanks inside a literal are masked as a sign, and so stay.
  const std::string masked = mask_non_code(code, '@');
  std::string text;
  for (const std::string_view line : split_lines(masked)) {
    const std::string_view kept = trim(line);
    if (!kept.empty()) text += code.substr(kept.data() - masked.data(), kept.size()) + '\n';
  }
  return text;
}

}  // namespace judge
