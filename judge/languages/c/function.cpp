// How a solution in C++ that has no main is built with the driver that calls it.

#include <fmt/format.h>

#include "base/diagnostics.hpp"
#include "base/notation.hpp"
#include "languages/c/c.hpp"
#include "platform/writable_folder.hpp"

namespace judge {

std::string_view embedded_cpp_driver_site();
std::string_view embedded_cpp_driver_values();
std::string_view embedded_cpp_driver_call();
std::string_view embedded_cpp_driver_main();

namespace {

Words macros_for(const Call& call) {
  Words macros;
  if (!call.owner.empty()) macros.push_back("-DJUDGE_CLASS=" + call.space + call.owner);
  if (!call.function.empty()) {
    macros.push_back("-DJUDGE_FUNCTION=" + (call.owner.empty() ? call.space : "") + call.function);
    return macros;
  }
  const auto entry = [](const std::string& name) { return "JUDGE_METHOD(" + name + ')'; };
  macros.push_back("-DJUDGE_METHODS=" + join(mapped(call.methods, entry), ","));
  return macros;
}

// A copy for the driver to include. Its lines are known by the solution's own name.
void place_solution(const Compilation& compilation) {
  const fs::path& source = compilation.sources.entry;
  WritableFolder(compilation.folder)
      .replace(compilation.driver_folder() / "judge_solution.hpp",
               fmt::format("#line 1 {}\n{}", json_string(source.native()),
                           without_explicit_this(std::string(without_bom(read_file(source))))));
}

// Such as "In file included from", which leads to the solution.
std::string without_lines_of_driver(const std::string& said) {
  std::string rest;
  for (const std::string_view line : split_lines(said)) {
    if (!contains(line, "judge_main.cpp:") || !contains(line, " from ")) rest.append(line) += '\n';
  }
  return rest;
}

// GCC's quotes depend on the locale.
void refuse_unknown_types(const Sources& sources, const std::string& said) {
  const std::string plain = replace_all(replace_all(said, "‘", "'"), "’", "'");
  sources.refuse_unknown_types([&](const std::string& type) {
    const std::string quoted = '\'' + type + '\'';
    return contains_any(plain, {quoted + " does not name a type", quoted + " has not been declared",
                                quoted + " was not declared", "unknown type name " + quoted});
  });
}

// Sites have a recent Clang, so these are no fault in the solution.
void refuse_what_only_sites_compile(const Sources& sources, const std::string& said) {
  if (contains_any(said, {"capture of variably-modified type", "::~<lambda>()"})) {
    throw Unavailable(
        "{}: GCC cannot give an array of variable length to that lambda, though a site's Clang "
        "can; use a vector, or name clang++ in the settings",
        shown_path(sources.entry));
  }
  for (const Diagnostic& diagnostic : parse_diagnostics(said)) {
    const Diagnostic::Line& line = diagnostic.line;
    if (!diagnostic.is_error()) continue;
    if (!contains(line.message, "is not a member of") || !contains(line.message, "std::ranges")) {
      return;
    }
    throw Unavailable("{}: {}; if that is C++23, it needs a newer compiler", line.place,
                      line.message);
  }
}

}  // namespace

std::vector<DriverFile> cpp_driver_files() {
  return {{"judge_site.hpp", embedded_cpp_driver_site()},
          {"judge_values.hpp", embedded_cpp_driver_values()},
          {"judge_call.hpp", embedded_cpp_driver_call()},
          {"judge_main.cpp", embedded_cpp_driver_main()}};
}

Outline outline_of_c(const fs::path& source) {
  const std::string text(without_bom(read_start(source, max_text_bytes)));
  std::string code = mask_non_code(text);
  const std::string with_macros = replace_all(code, "cin.tie", "");
  Words imports;
  for (const auto& [name, argument, begin, end, line] : find_directives(text)) {
    code.replace(begin, end - begin, end - begin, ' ');
    if (name == "include" && (argument.ends_with(".cpp\"") || argument.ends_with(".c\""))) {
      imports.push_back(argument.substr(1, argument.size() - 2));
    }
  }
  Outline outline = outline_of_braces(code, {"ListNode", "TreeNode"});
  outline.imports = imports;
  outline.is_pasted = contains(outline.classes, "Solution") && !contains(with_macros, "include");
  outline.reads_input = std::ranges::any_of(identifiers_in(with_macros), [](std::string_view word) {
    return is_one_of(word, {"cin", "scanf", "getchar", "getchar_unlocked", "stdin", "STDIN_FILENO",
                            "ifstream", "fopen"});
  });
  return outline;
}

Compiled build_called(Compilation compilation) {
  const Sources& sources = compilation.sources;
  const Call& call = sources.call.value();
  const fs::path folder = compilation.driver_folder();
  if (!call.is_public) {
    return {true, fmt::format("{}: {} is private; put `public:` before it",
                              shown_path(sources.entry), call.function)};
  }
  place_solution(compilation);
  splice(compilation.words, "{sources}", {folder / "judge_main.cpp"});
  append(compilation.words, {"-isystem", folder, "-iquote", sources.entry.parent_path()});
  for (const std::string& type : call.needs) {
    compilation.words.push_back("-DJUDGE_SUPPLIES_" + type);
  }
  Compilation whole = compilation;
  append(whole.words, macros_for(call));
  whole.words.emplace_back("-Wl,--wrap=main");
  Compiled compiled = compile_c(whole);
  compiled.said = without_lines_of_driver(compiled.said);
  if (!compiled.failed || compiled.was_stopped) return compiled;

  // One mistake in the solution makes many more in the driver, so it is compiled again alone.
  compilation.words.emplace_back("-fsyntax-only");
  if (Compiled alone = compile_c(compilation); alone.failed) {
    refuse_unknown_types(sources, alone.said);
    refuse_what_only_sites_compile(sources, alone.said);
    alone.said = without_lines_of_driver(alone.said);
    return alone;
  }
  for (const Diagnostic& diagnostic : parse_diagnostics(compiled.said)) {
    if (diagnostic.is_error() && contains(diagnostic.line.place, "/driver/judge_")) {
      throw Unavailable("{}: cannot call {}: {}", shown_path(sources.entry), call.label(),
                        diagnostic.line.message);
    }
  }
  return compiled;
}

}  // namespace judge
