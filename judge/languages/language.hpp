#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "languages/compilation.hpp"
#include "languages/mistake.hpp"
#include "languages/outline.hpp"
#include "languages/sources.hpp"

namespace judge {

// What a user's settings can change of a language. The commands hold placeholders such as {source}.
struct LanguageSettings {
  std::string key;
  std::string name;
  Words extensions;
  Words compile;
  Words run;
  Words static_flags;  // Left out with sanitizers, and where the static libraries are missing.
  Words debug_flags;
  std::string precompiled_header;
  std::string empty_program;
  std::int64_t runtime_memory_mib = 0;  // Allowed on top of the limit, for a virtual machine.
};

// What the rest of the judge may need to know of a language.
struct LanguageFacts {
  // What a folder that -I names holds for it. Headers imply a compiler that takes GCC's options.
  enum class Includes { nothing, headers, modules };

  Words codes;              // In package formats. It counts as the first, or else as its key.
  std::string kattis_name;  // If that is not its name.
  Words names_of_rivals;    // Online judges use these for languages with the same extension.
  Includes includes = Includes::nothing;
  Words entry_names{"main"};  // A folder starts from a file with such a stem, the best first.
  std::string main_mark;      // Text that a file must hold to start a program, if there is any.
  Words library_variables;    // Each lists folders in which libraries are found.
  Words build_variables;      // Other variables that change a build.
  CrashWords crash_words;
  std::string_view linked_object;       // What the judge links into its programs.
  std::string_view precompiled_ending;  // Follows the headers that are precompiled.
  bool knows_option_i = true;           // Otherwise its compiler must not be given -I.
  bool has_classes = false;             // A package may then name one as the entry point.
  Words call_flags;         // For a function, to build it as the sites do. The user's come later.
  Words overflow_flags;     // With these, a program stops at an overflow and names its line.
  bool is_shell = false;    // Its programs may call any other language's tools.
  bool is_grammar = false;  // It only validates: it takes no arguments, and accepts with 0.
};

// How a language asks a tool about a program, outside any build.
class Tools {
 public:
  virtual ~Tools() = default;

  // What the command prints. It is an error if it fails.
  virtual std::string ask(const Words& command) const = 0;

  // The same, remembered for as long as the file holds the same.
  virtual std::string ask_about(const Words& command, const fs::path& file) const = 0;

  // The same for a command that prints paths, each ended by a zero byte. The answer is remembered
  // until one of those or of the `inputs` changes, appears or disappears.
  virtual Paths ask_for_paths(const Words& command, const Paths& inputs) const = 0;
};

struct Imports {
  Paths files;
  bool are_certain = true;  // Otherwise they are only files that it could import.
  Paths data{};             // Files that it is known to open as it runs.
};

// The part of a program's standard error that reports its crash.
struct CrashReport {
  std::string_view trace;
  std::string cause;
  bool innermost_comes_last = false;
};

// A program as one file.
struct Bundle {
  // If the bundle does not compile and the compiler says one of the signs, this is the reason.
  struct Excuse {
    Words signs;
    std::string reason;
  };

  std::string text;
  std::string note{};  // What the user should know before they submit it.
  std::vector<Excuse> excuses{};
  bool needs_empty_folder = false;  // The compiler would find sources in the current one.
  bool needs_project = false;       // It uses libraries that only the original's project gives it.
};

struct DriverFile {
  std::string name;
  std::string_view text;
};

// How a POSIX shell on another machine builds and starts a program. All words are quoted already.
struct ShellLines {
  std::string build;
  std::string run;
};

// All that differs between languages. Nothing outside languages/ asks which one it has. The
// defaults serve a language that the user adds, of which only the settings are known.
class Language : public LanguageSettings, public LanguageFacts {
 public:
  explicit Language(LanguageSettings settings) : LanguageSettings(std::move(settings)) {}
  virtual ~Language() = default;

  const std::string& code() const { return codes.empty() ? key : codes[0]; }
  bool has_headers() const { return includes == Includes::headers; }
  bool has_extension_of(const fs::path& file) const {
    return contains(extensions, file.extension().native());
  }
  bool runs_from_source() const { return contains(join(run, " "), "{source"); }
  // The first program that it needs and that is not installed.
  std::optional<std::string> missing_tool() const;

  // Whether the file can be part of a program, as a header can.
  virtual bool is_source(const fs::path& file) const { return has_extension_of(file); }
  virtual bool can_start(const fs::path& file) const;
  // Applies its own rules once the entry is known. They may hand the program to another language.
  virtual void complete(Sources& /*sources*/, const Languages& /*languages*/) const {}
  // What the program uses, as far as that is known before a build. By default it may use any source
  // in its own folder or in those of its libraries.
  virtual Imports imports(const Sources& sources, const Tools& tools) const;

  // Of its entry. By default it only says whether that can start.
  virtual Outline outline(const Sources& sources, const Tools& tools) const;
  // Most programs show that at a glance, which saves asking a tool for their outline.
  virtual bool is_plainly_program(const fs::path& /*source*/) const { return false; }
  // The sources that call a function in a solution. There are none if the judge cannot do that.
  virtual std::vector<DriverFile> driver_files() const { return {}; }
  // With its placeholders still in it.
  virtual Words run_command(const Sources& /*sources*/) const { return run; }

  // How a program with these words, built in that folder, can serve forks. Null if it cannot.
  virtual std::shared_ptr<const ServerStart> fork_server(const Words& /*words*/,
                                                         const fs::path& /*folder*/) const {
    return nullptr;
  }

  // The compile command with the flags in place.
  virtual Words compile_command(const Words& flags) const;
  // Whether `build` will list every file that the compiler read.
  virtual bool reports_reads(const Sources& sources) const;
  virtual Compiled build(const Compilation& compilation) const;
  // Lists of system headers that would speed up the build if precompiled, the best first.
  virtual std::vector<Words> headers_to_precompile(const Sources& /*sources*/,
                                                   const fs::path& /*compiler*/) const {
    return {};
  }

  // NAME=VALUE for each variable that the program runs with, in place of the user's.
  virtual Words variables(const Sources& /*sources*/) const { return {}; }
  // Shows the sandbox the libraries that the user has installed for the language.
  virtual void add_packages(Sandbox& /*sandbox*/) const {}
  virtual std::optional<CrashReport> crash_report(std::string_view /*errors*/) const { return {}; }
  // Whether endless recursion in this source would look like any other use of memory.
  virtual bool hides_stack(const fs::path& /*source*/) const { return false; }

  // The small mistakes that could be made in the source. There are none if the judge cannot tell.
  virtual std::vector<Mistake> mistakes(const fs::path& /*source*/, const Tools& /*tools*/) const {
    return {};
  }
  // One source that makes any of the mistakes that have a switch, as `mistake_variable` says.
  virtual std::string with_switches(std::string_view /*source*/,
                                    const std::vector<Mistake>& /*mistakes*/) const {
    return {};
  }

  virtual Bundle bundle(const Sources& sources, const Tools& tools) const;
  // Without comments and local debugging code. Nothing if it cannot be stripped.
  virtual std::optional<std::string> stripped(const std::string& /*text*/, const Words& /*flags*/,
                                              const Tools& /*tools*/) const {
    return {};
  }
  // The files as one source that needs none of the flags. Only a language with headers can do it.
  virtual std::string joined(const Paths& /*files*/, const Words& /*flags*/) const { return {}; }
  // Nothing unless a file that was saved like this must be mended before it can run.
  virtual std::optional<std::string> mended(const fs::path& /*source*/) const { return {}; }
  // The first of the files is the entry. They lie in the folder $here, as the binary will.
  virtual std::optional<ShellLines> shell_lines(const Words& /*files*/,
                                                const std::string& /*binary*/) const {
    return {};
  }

 protected:
  // The report from the line with the marker on. Its cause follows the marker, up to `end`.
  static std::optional<CrashReport> report_at(std::string_view errors, std::string_view marker,
                                              std::string_view end = "\n");
};

}  // namespace judge
