#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "languages/flags.hpp"
#include "languages/language.hpp"

// The parts of C and C++: finding a program's own headers, bundling them, stripping the result,
// compiling, calling a function, and making mistakes.
namespace judge {

// The same length as the source, with blanks for comments, line splices and the insides of
// string and character literals. What is left is certainly code, in C or C++.
std::string mask_non_code(std::string_view source, char for_literals = ' ');

// Each comment becomes one blank.
std::string without_comments(std::string_view source);

struct Directive {
  std::string name;      // "include", "ifdef", ...
  std::string argument;  // Without comments, and trimmed.
  std::size_t begin;     // The offset of its #.
  std::size_t end;       // The offset past its last token.
  std::size_t line;

  // 1 if it opens a conditional, -1 if it closes one, and else 0.
  int nesting() const { return (name.starts_with("if") ? 1 : 0) - (name == "endif" ? 1 : 0); }
};

// The preprocessor directives of a source without a byte order mark.
std::vector<Directive> find_directives(std::string_view source);

// Finds a header as the compiler would. `written` is "a.h" or <a.h>, with its delimiters. Nothing
// for a system header.
std::optional<fs::path> find_header(std::string_view written, const fs::path& includer,
                                    const IncludePaths& paths);

// Every local header that the source can reach, under any condition. The compiler cannot be asked
// for these, since the sandbox must show them before it starts.
Paths headers_of(const fs::path& source, const IncludePaths& paths);

// Puts the local headers in place of their includes. No condition is evaluated, so the result
// behaves like the original under any macros.
Bundle bundle_headers(const fs::path& source, const IncludePaths& paths);

// All of it but `has_main`.
Outline outline_of_c(const fs::path& source);

// Sites have C++23, in which a lambda recurses as `auto f = [](this auto&& f, int n)`. GCC has that
// only from 14 on, so in the result each call passes the lambda: f(f, n). No line moves.
std::string without_explicit_this(std::string source);

std::vector<Mistake> mistakes_in_c(std::string_view source);
std::string c_with_switches(std::string_view source, const std::vector<Mistake>& mistakes);

std::vector<DriverFile> cpp_driver_files();
// For sources that have a call.
Compiled build_called(Compilation compilation);

bool is_gcc(const fs::path& compiler);

// The program gets a fork server where it can be linked with one.
Compiled compile_c(const Compilation& compilation);
bool has_fork_server(const fs::path& build_folder);
std::string_view embedded_c_fork_server();

// Without comments, indentation, blank lines, and the branches that need a macro which no judge
// sets: _MSC_VER, those with LOCAL or DEBUG in their name, and those that the flags undefine.
std::string stripped_source(const std::string& source, const Words& flags, const Tools& tools);

}  // namespace judge
