#include "languages/rust/rust.hpp"

#include <algorithm>

#include "languages/languages.hpp"

namespace judge {
namespace {

// Then the newer edition's other errors are only due to that edition.
bool has_only_some_errors_of(const Compiled& older, const Compiled& newer) {
  return older.said.size() < newer.said.size() &&
         std::ranges::all_of(split_lines(older.said), [&](std::string_view line) {
           return !line.starts_with("error") || line.starts_with("error: aborting") ||
                  contains(newer.said, line);
         });
}

}  // namespace

Rust::Rust(LanguageSettings settings) : Language(std::move(settings)) {
  run = {"{binary}"};
  debug_flags = split_words("-g -C debug-assertions=on -C overflow-checks=on");
  codes = {"rust"};
  kattis_name = "Rust";
  knows_option_i = false;
  main_mark = "fn main(";
  crash_words = {.out_of_memory = {"memory allocation of "}, .crash = {" panicked at "}};
}

// Cargo builds the files in its usual places for a binary, and those that its manifest names.
void Rust::complete(Sources& sources, const Languages& languages) const {
  const std::optional<fs::path> package = folder_with("Cargo.toml", sources.entry.parent_path());
  if (!package) return;
  const std::string path = sources.entry.lexically_relative(*package);
  if (path == "src/main.rs" || path.starts_with("src/bin/") ||
      contains_any(read_text(*package / "Cargo.toml"), {path + '"', path + '\''})) {
    sources.language = languages.of_code("cargo");
    sources.home = sources.compiler_folder = *package;
  }
}

Imports Rust::imports(const Sources& sources, const Tools& /*tools*/) const {
  Imports found;
  for (const fs::path& file : sources.compiled) with_rust_modules(file, found.files);
  return found;
}

// rustc refuses a second --edition, where other compilers take the last of such options.
Words Rust::compile_command(const Words& flags) const {
  Words words = Language::compile_command(flags);
  const auto is_edition = [](const std::string& word) { return word.starts_with("--edition"); };
  while (std::ranges::count_if(words, is_edition) > 1) {
    const auto first = std::ranges::find_if(words, is_edition);
    words.erase(first, first + (*first == "--edition" ? 2 : 1));
  }
  return words;
}

// Tries each edition, newest first, until the source compiles.
Compiled Rust::build(const Compilation& compilation) const {
  Compiled shown;
  for (const char* edition : {"2024", "2021", "2018", "2015"}) {
    Words words = compilation.words;
    const bool is_open = splice(words, "{edition}", {edition});
    Compiled compiled = compilation.run(words);
    if (!is_open || !compiled.failed || compiled.was_stopped) return compiled;
    // A compiler that lacks an edition says so, and points at no source.
    const bool was_refused = contains(shown.said, "edition") && !contains(shown.said, "-->");
    if (!shown.failed || was_refused || has_only_some_errors_of(compiled, shown)) shown = compiled;
  }
  return shown;
}

// The cause has a line of its own, and before version 1.73 it stood in quotes.
std::optional<CrashReport> Rust::crash_report(std::string_view errors) const {
  if (auto report = report_at(errors, " panicked at '", "', ")) return report;
  std::optional<CrashReport> report = report_at(errors, " panicked at ");
  if (report && split_lines(report->trace).size() > 1) {
    report->cause = split_lines(report->trace)[1];
  }
  return report;
}

Bundle Rust::bundle(const Sources& sources, const Tools& /*tools*/) const {
  Paths modules;
  return {with_rust_modules(sources.entry, modules)};
}

std::unique_ptr<Language> make_rust() {
  return std::make_unique<Rust>(LanguageSettings{
      .key = "rust",
      .name = "Rust",
      .extensions = {".rs"},
      .compile = split_words("rustc --edition {edition} -O --crate-name solution --emit "
                             "dep-info={deps},link={binary} --cfg ONLINE_JUDGE --out-dir {folder} "
                             "{flags} {source}"),
      .empty_program = "fn main() {}"});
}

}  // namespace judge
