#include "languages/languages.hpp"

namespace judge {
namespace {

class Go : public Language {
 public:
  Go()
      : Language({.key = "go",
                  .name = "Go",
                  .extensions = {".go"},
                  .compile = split_words("go build -o {binary} {flags} {sources}"),
                  .run = {"{binary}"},
                  .empty_program = "package main\nfunc main() {}"}) {
    main_mark = "func main(";
    knows_option_i = false;
    build_variables = {"GOFLAGS", "GOARCH", "GOAMD64"};
    crash_words = {.out_of_memory = {"runtime: out of memory"}, .crash = {"\ngoroutine 1 ["}};
  }

  bool is_source(const fs::path& file) const override {
    return has_extension_of(file) || is_one_of(file.filename().native(), {"go.mod", "go.sum"});
  }

  // Go compiles one folder, and finds the others through go.mod.
  void complete(Sources& sources, const Languages& /*languages*/) const override {
    const fs::path folder = sources.entry.parent_path();
    const std::optional<fs::path> module = folder_with("go.mod", folder);
    if (module && !lies_in(*module, sources.home)) sources.home = *module;
    if (sources.compiled.size() > 1 || module) sources.compiler_folder = folder;
    std::erase_if(sources.compiled,
                  [&](const fs::path& file) { return file.parent_path() != folder; });
  }

  Imports imports(const Sources& sources, const Tools& tools) const override {
    return sources.compiler_folder.empty() ? Imports() : Language::imports(sources, tools);
  }

  bool reports_reads(const Sources& /*sources*/) const override { return compile.at(0) == "go"; }

  Compiled build(const Compilation& compilation) const override {
    const Sources& sources = compilation.sources;
    if (!reports_reads(sources)) return compilation.run(compilation.words);
    Words defaults;
    // It would start more threads on a large machine than a sandbox allows.
    if (compilation.sandbox) defaults.emplace_back("GOMAXPROCS=4");
    std::string target = sources.entry;
    if (const std::string file = sources.entry.filename(); sources.compiled.size() > 1) {
      // Of the files that it is given by name, it takes even those that build constraints leave
      // out.
      target = ".";
      append(defaults, {"GO111MODULE=auto", "GOFLAGS=-buildvcs=false"});
    } else if (file.starts_with('_') || file.ends_with("_test.go")) {
      target = compilation.copy_as(0, "main.go");  // It passes over files with such names.
    }
    Words words = compilation.words;
    splice(words, "{sources}", {target});
    Compiled compiled = compilation.run(words, defaults);
    if (compiled.failed || sources.compiler_folder.empty()) return compiled;
    // The folder of each package that it imports counts too, since a new file there would join it.
    constexpr const char* listing =
        "{{if not .Standard}}{{if .DepOnly}}{{println .Dir}}{{end}}{{$d := .Dir}}"
        "{{range .GoFiles}}{{$d}}/{{println .}}{{end}}"
        "{{range .EmbedFiles}}{{$d}}/{{println .}}{{end}}{{end}}";
    const std::string used =
        compilation.ask({words[0], "list", "-deps", "-f", listing, target}, defaults);
    append(compiled.read, split_lines(trim(used)));
    append(compiled.read, {sources.home / "go.mod", sources.home / "go.sum"});
    return compiled;
  }

  std::optional<CrashReport> crash_report(std::string_view errors) const override {
    for (const char* marker : {"panic: runtime error: ", "panic: ", "fatal error: "}) {
      if (auto report = report_at(errors, marker)) return report;
    }
    return std::nullopt;
  }

  bool hides_stack(const fs::path& /*source*/) const override { return true; }
};

}  // namespace

std::unique_ptr<Language> make_go() {
  return std::make_unique<Go>();
}

}  // namespace judge
