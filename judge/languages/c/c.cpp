// C and C++.

#include "languages/c/c.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "languages/languages.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

// The standard headers that come before all else. Only the first must keep its place.
Words leading_headers(const fs::path& source) {
  const std::string code = without_comments(without_bom(read_start(source, 65536)));
  Words names;
  std::size_t end = 0;
  for (const Directive& directive : find_directives(code)) {
    const std::string& written = directive.argument;
    const bool is_standard = directive.name == "include" && written.size() > 2 &&
                             written.starts_with('<') && written.ends_with('>') &&
                             std::all_of(written.begin() + 1, written.end() - 1, is_word_character);
    if (!is_standard || !trim(code.substr(end, directive.begin - end)).empty()) break;
    names.push_back(written.substr(1, written.size() - 2));
    end = directive.end;
  }
  if (!names.empty()) std::sort(names.begin() + 1, names.end());
  return names;
}

// A source that another one always includes would be defined twice.
void leave_out_included(Sources& sources, const IncludePaths& paths) {
  std::set<fs::path> included;
  for (const fs::path& file : sources.compiled) {
    int conditions = 0;
    for (const Directive& directive : find_directives(read_text(file))) {
      conditions += directive.nesting();
      if (directive.name != "include" || conditions > 0) continue;
      if (const auto part = find_header(directive.argument, file, paths)) {
        included.insert(fs::canonical(*part));
      }
    }
  }
  std::erase_if(sources.compiled, [&](const fs::path& file) {
    return file != sources.entry && included.contains(fs::canonical(file));
  });
}

// GCC puts off the templates that its headers use until the end of each program, even if those are
// precompiled. Using the strings in a constant makes it do theirs now, which saves a tenth of a
// build. This declares nothing, and holds even if they cannot be used so.
constexpr std::string_view string_warm_up = R"(
#if defined(_GLIBCXX_STRING) && __cpp_lib_constexpr_string >= 201907L
static_assert([]<class... Chars>(Chars...) {
  using Use = decltype([]<class Char>(Char letter) {
    const Char text[40] = {letter};
    std::basic_string<Char> a(text, 39), b(text), c(40, letter), d(a), e(text, text + 30), f{letter};
    a.append(b).append(text).append(3, letter).push_back(letter);
    a.insert(0, b).replace(0, 1, text, 2).erase(1, 1).resize(90);
    a.reserve(300);
    (((a = b) = std::move(c)) = text).assign(text, 3).swap(b);
    return (a + b + text).substr(0).compare(std::basic_string<Char>(std::move(d))) == 0;
  });
  return (requires { typename std::bool_constant<Use()(Chars(1))>; } + ...) >= 0;
}('a', L'a', u8'a', u'a', U'a'));
#endif
)";

bool mentions_main(const fs::path& file) {
  const std::string code = mask_non_code(read_start(file, max_text_bytes));
  return std::ranges::any_of(identifiers_in(code), [&](std::string_view word) {
    const std::string_view rest = std::string_view(code).substr(word.data() - code.data());
    return word == "main" && trim(rest.substr(word.size())).starts_with('(');
  });
}

class CFamily : public Language {
 public:
  CFamily(LanguageSettings settings, std::string portable_compiler)
      : Language(std::move(settings)), portable_compiler_(std::move(portable_compiler)) {
    static_flags = {"-static"};
    debug_flags.insert(debug_flags.begin(),
                       {"-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"});
    overflow_flags = {
        "-fsanitize=signed-integer-overflow,shift-exponent,integer-divide-by-zero,bounds",
        "-fno-sanitize-recover=all"};
    call_flags = {"-std=gnu++2b"};
    codes = {key, key + "gmp"};
    includes = Includes::headers;
    precompiled_ending = string_warm_up;
    linked_object = embedded_c_fork_server();
    library_variables = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"};
    crash_words = {
        .out_of_memory = {"std::bad_alloc", "AddressSanitizer: requested allocation size",
                          "AddressSanitizer: allocator is out of memory"},
        .stack_overflow = {"AddressSanitizer: stack-overflow"},
        .crash = {"ERROR: AddressSanitizer"}};
  }

  // A library's header may have no extension, as a key has none, but it includes or guards
  // something.
  bool is_source(const fs::path& file) const override {
    if (file.has_extension()) {
      return has_extension_of(file) ||
             is_one_of(file.extension().native(),
                       {".h", ".hh", ".hpp", ".hxx", ".inc", ".ipp", ".tcc"});
    }
    const std::string start = read_start(file, 65536);
    return start.find('\0') == std::string::npos &&
           std::ranges::any_of(find_directives(start), [](const Directive& directive) {
             return is_one_of(directive.name, {"include", "ifndef", "pragma"});
           });
  }

  bool can_start(const fs::path& file) const override { return mentions_main(file); }

  void complete(Sources& sources, const Languages& /*languages*/) const override {
    const IncludePaths paths = search_paths(sources);
    for (const fs::path& file : with_sources_in_flags(sources)) {
      for (const fs::path& header : headers_of(file, paths)) {
        if (!contains(sources.all, header)) sources.all.push_back(header);
      }
    }
    if (sources.compiled.size() > 1) leave_out_included(sources, paths);
  }

  Imports imports(const Sources& sources, const Tools& /*tools*/) const override {
    return {
        filtered(sources.all, [&](const fs::path& file) { return !lies_in(file, sources.root); })};
  }

  Words compile_command(const Words& flags) const override {
    Words words = compile;
    if (!splice(words, "{flags}", flags)) append(words, flags);
    return words;
  }

  bool reports_reads(const Sources& sources) const override {
    return Language::reports_reads(sources) && with_sources_in_flags(sources).size() == 1;
  }

  Outline outline(const Sources& sources, const Tools& /*tools*/) const override {
    Outline found = outline_of_c(sources.entry);
    found.has_main = std::ranges::any_of(with_sources_in_flags(sources), mentions_main) ||
                     std::ranges::any_of(sources.all, mentions_main);
    return found;
  }

  std::vector<DriverFile> driver_files() const override {
    return code() == "cpp" ? cpp_driver_files() : std::vector<DriverFile>();
  }

  Compiled build(const Compilation& compilation) const override {
    return compilation.sources.call ? build_called(compilation) : compile_c(compilation);
  }

  std::shared_ptr<const ServerStart> fork_server(const Words& words,
                                                 const fs::path& folder) const override {
    if (run.at(0) != "{binary}" || !has_fork_server(folder)) return nullptr;
    return std::make_shared<ServerStart>(ServerStart{{words[0]}, {words[0]}});
  }

  // The usual header if the program uses that; or else the standard ones that it starts with, and
  // then the first of those alone.
  std::vector<Words> headers_to_precompile(const Sources& sources,
                                           const fs::path& compiler) const override {
    if (precompiled_header.empty() || !is_gcc(compiler)) return {};
    const auto mentions_it = [&](const fs::path& file) {
      return contains(read_start(file, mib), precompiled_header);
    };
    const Words names = sources.call || std::ranges::any_of(sources.all, mentions_it)
                            ? Words{precompiled_header}
                            : leading_headers(sources.entry);
    // A user's own copy of a header must not lose to the system's.
    const auto is_own_copy = [&](const fs::path& file) {
      return std::ranges::any_of(
          names, [&](const std::string& header) { return file.native().ends_with(header); });
    };
    if (names.empty() || std::ranges::any_of(sources.all, is_own_copy)) return {};
    return {names, Words{names[0]}};
  }

  // A failed check also ends in a sanitizer's report on the abort, so the checks come first.
  std::optional<CrashReport> crash_report(std::string_view errors) const override {
    if (auto report = report_at(errors, "\nError: ", "\n\n")) return report;
    if (auto report = report_at(errors, "  what():  ")) return report;
    if (auto report = report_at(errors, ": Assertion ")) {
      report->cause.insert(0, "assertion ");
      return report;
    }
    if (auto report = report_at(errors, ": runtime error: ")) return report;
    return report_at(errors, "ERROR: AddressSanitizer: ", " on ");
  }

  std::vector<Mistake> mistakes(const fs::path& source, const Tools& /*tools*/) const override {
    return mistakes_in_c(read_file(source));
  }

  std::string with_switches(std::string_view source,
                            const std::vector<Mistake>& mistakes) const override {
    return c_with_switches(source, mistakes);
  }

  Bundle bundle(const Sources& sources, const Tools& /*tools*/) const override {
    return bundle_headers(sources.entry, IncludePaths(compile_command(sources.flags)));
  }

  std::optional<std::string> stripped(const std::string& text, const Words& flags,
                                      const Tools& tools) const override {
    return stripped_source(text, flags, tools);
  }

  std::string joined(const Paths& files, const Words& flags) const override {
    std::string lines;
    for (const std::string& flag : flags) {
      if (flag.starts_with("-D")) lines += fmt::format("#define {}\n", flag.substr(2));
    }
    for (const fs::path& file : files) lines += fmt::format("#include \"{}\"\n", file.string());
    const TemporaryFolder folder;
    WritableFolder(folder.path()).replace("all", lines);
    return bundle_headers(folder.path() / "all", IncludePaths(compile_command(flags))).text;
  }

  std::optional<ShellLines> shell_lines(const Words& files,
                                        const std::string& binary) const override {
    return ShellLines{
        fmt::format("{} {} -o {} -lm\n", portable_compiler_, join(files, " "), binary),
        "\"$here\"/" + binary};
  }

 private:
  IncludePaths search_paths(const Sources& sources) const {
    IncludePaths paths(with_response_files(compile_command(sources.flags)));
    append(paths.for_system, sources.library_folders());
    return paths;
  }

  Paths with_sources_in_flags(const Sources& sources) const {
    const auto is_code = [&](const fs::path& file) {
      return file.extension() == ".c" || is_source(file);
    };
    Paths files = sources.compiled;
    append(files, filtered(files_named_by(sources.flags), is_code));
    return files;
  }

  std::string portable_compiler_;  // For a machine on which the user's settings mean nothing.
};

}  // namespace

std::unique_ptr<Language> make_cpp() {
  return std::make_unique<CFamily>(
      LanguageSettings{
          .key = "cpp",
          .name = "C++",
          .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
          .compile = split_words("g++ -std=gnu++20 -O2 -pthread -DONLINE_JUDGE -MD -MF "
                                 "{deps} {sources} -o {binary} {flags}"),
          .run = {"{binary}"},
          .debug_flags = {"-D_GLIBCXX_DEBUG"},
          .precompiled_header = "bits/stdc++.h",
          .empty_program = "int main() {}"},
      "c++ -std=gnu++20 -O2");
}

std::unique_ptr<Language> make_c() {
  return std::make_unique<CFamily>(
      LanguageSettings{.key = "c",
                       .name = "C",
                       .extensions = {".c"},
                       .compile = split_words("gcc -std=gnu17 -O2 -pthread -DONLINE_JUDGE -MD -MF "
                                              "{deps} {sources} -o {binary} {flags} -lm"),
                       .run = {"{binary}"},
                       .empty_program = "int main(void) { return 0; }"},
      "cc -O2");
}

}  // namespace judge
