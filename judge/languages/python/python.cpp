// Python, under CPython and PyPy.

#include <fmt/format.h>

#include "base/environment.hpp"
#include "languages/flags.hpp"
#include "languages/languages.hpp"

namespace judge {

std::string_view embedded_python_imports();
std::string_view embedded_module_importer();
std::string_view embedded_python_outline();
std::string_view embedded_python_driver();
std::string_view embedded_python_mistakes();
std::string_view embedded_python_fork_server();

namespace {

constexpr std::string_view python_traceback = "Traceback (most recent call last)";

void take_fact_of_function(const std::string& kind, const Words& words,
                           Outline::Function& function) {
  if (kind == "parameters") function.parameters = words;
  if (kind == "optional") function.optional = std::stoul(words[0]);
  if (kind == "mentions") function.mentions = words;
  if (kind == "private") function.is_public = false;
  if (kind == "void") function.returns_nothing = true;
}

Outline read_outline(const std::string& answer) {
  Outline outline{.has_main = false};
  for (const std::string_view line : split_lines(answer)) {
    Words words = split_words(line);
    const std::string kind = words.at(0);
    words.erase(words.begin());
    if (kind == "main") outline.has_main = true;
    if (kind == "unguarded") outline.can_skip_main = false;
    if (kind == "reads") outline.reads_input = true;
    if (kind == "needs") outline.needs = words;
    if (kind == "idle") outline.is_pasted = true;
    if (kind == "imports") append(outline.imports, words);
    if (kind == "class") append(outline.classes, words);
    if (kind == "function") {
      outline.functions.push_back({words[0], words.size() > 1 ? words[1] : ""});
    }
    if (!outline.functions.empty()) take_fact_of_function(kind, words, outline.functions.back());
  }
  return outline;
}

class Python : public Language {
 public:
  Python(LanguageSettings settings, const std::string& interpreter)
      : Language(std::move(settings)) {
    compile = split_words(interpreter);
    run = {compile[0], "-B", "{source}"};
    append(compile, {"-c",
                     "import sys; sys.tracebacklimit = 0; "
                     "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
                     "{source}"});
    empty_program = "pass";
    codes = {"python3", key == "pypy" ? "pypy3" : "python3numpy"};
    kattis_name = "Python 3";
    names_of_rivals = {"py2", "python2"};
    includes = Includes::modules;
    entry_names = {"__main__", "main"};
    library_variables = {"PYTHONPATH"};
    crash_words = {.out_of_memory = {"\nMemoryError"},
                   .crash = {python_traceback},
                   .in_thread = {"Exception in thread "}};
  }

  bool is_source(const fs::path& file) const override {
    return has_extension_of(file) || file.extension() == ".py";
  }

  bool can_start(const fs::path& file) const override { return file.stem() != "__init__"; }

  // A file is for Python 2 or PyPy if its first line says so. PyPy only makes the same program
  // faster, so CPython stands in where it is missing.
  void complete(Sources& sources, const Languages& languages) const override {
    const std::string start = sources.has_named_language ? "" : read_start(sources.entry, 200);
    const std::string line = start.starts_with("#!") ? start.substr(0, start.find('\n')) : "";
    if (contains_any(line, {"python2", "pypy2"})) {
      sources.language = languages.of_code("python2");
      if (sources.language != nullptr) return;
      throw Unavailable(
          "{} is Python 2 by its first line, and no language in the settings has .py2",
          shown_path(sources.root));
    }
    if (contains(line, "pypy") || (key == "pypy" && sources.has_named_language)) {
      const Language* pypy = languages.of_code("pypy");
      sources.language = pypy->missing_tool() ? languages.of_code("python") : pypy;
    }
  }

  Imports imports(const Sources& sources, const Tools& tools) const override {
    Words question = question_for("paths", sources);
    append(question, sources.compiled);
    Imports found;
    for (const fs::path& path : tools.ask_for_paths(question, sources.compiled)) {
      if (fs::is_regular_file(path)) (is_source(path) ? found.files : found.data).push_back(path);
      if (fs::is_directory(path)) found.are_certain = false;
    }
    if (!found.are_certain) append(found.files, sources.within_reach());
    return found;
  }

  Outline outline(const Sources& sources, const Tools& tools) const override {
    return read_outline(tools.ask_about(script(embedded_python_outline()), sources.entry));
  }

  bool is_plainly_program(const fs::path& source) const override {
    const std::string text = read_start(source, max_text_bytes);
    std::vector<std::string_view> outermost = split_lines(without_bom(text));
    std::erase_if(outermost,
                  [](std::string_view line) { return line.empty() || !is_letter(line[0]); });
    const auto defines = [](std::string_view line) {
      return line.starts_with("def ") || line.starts_with("class ");
    };
    if (std::ranges::none_of(outermost, defines)) {
      return contains_any(text, {"print", "input", "sys"});
    }
    return contains_any(text, {"input()", "stdin"}) && !defines(outermost.back());
  }

  std::vector<DriverFile> driver_files() const override {
    return {{"judge_driver.py", embedded_python_driver()}};
  }

  Words run_command(const Sources& sources) const override {
    if (!sources.call) return run;
    const Call& call = *sources.call;
    Words driven{"{folder}/driver/judge_driver.py", "{source}", call.owner, call.function,
                 call.returns_nothing ? "changes" : "returns"};
    append(driven, call.needs);
    Words words = run;
    splice(words, "{source}", driven);
    return words;
  }

  // The user's settings may run the script through a wrapper or a module, and then it has none.
  std::shared_ptr<const ServerStart> fork_server(const Words& words,
                                                 const fs::path& /*folder*/) const override {
    const auto script = std::ranges::find(run, "{source}");
    const auto is_option = [](const std::string& word) {
      return word.starts_with('-') && !contains_any(word, {"c", "m"});
    };
    if (!runs_interpreter() || script == run.end() ||
        !std::all_of(run.begin() + 1, script, is_option)) {
      return nullptr;
    }
    const Command interpreter{{words.begin(), words.begin() + (script - run.begin())}};
    return std::make_shared<ServerStart>(
        ServerStart{interpreter.words,
                    interpreter.with({"-c", std::string(embedded_python_fork_server())}).words});
  }

  // The folders of -I come before the user's own.
  Words variables(const Sources& sources) const override {
    if (IncludePaths(sources.flags).for_both.empty()) return {};
    return {"PYTHONPATH=" + module_path(sources)};
  }

  // What `pip install --user` has added belongs to the interpreter.
  void add_packages(Sandbox& sandbox) const override {
    const fs::path base = environment_variable("PYTHONUSERBASE").value_or(home_folder() / ".local");
    std::error_code absent;
    for (const fs::directory_entry& version : fs::directory_iterator(base / "lib", absent)) {
      sandbox.readable.push_back(version.path() / "site-packages");
      sandbox.variables["PYTHONUSERBASE"] = base;
    }
  }

  std::optional<CrashReport> crash_report(std::string_view errors) const override {
    const std::size_t at = errors.rfind(python_traceback);
    if (at == std::string_view::npos) return report_at(errors, "SyntaxError: ");
    return CrashReport{errors.substr(at), std::string(split_lines(trim(errors)).back()), true};
  }

  bool hides_stack(const fs::path& source) const override {
    return contains(read_start(source, max_text_bytes), "setrecursionlimit");
  }

  std::vector<Mistake> mistakes(const fs::path& source, const Tools& tools) const override {
    const std::string answer = tools.ask_about(script(embedded_python_mistakes()), source);
    return mapped(split_lines(answer), [](std::string_view line) {
      Words words = split_words(line);
      words.resize(4);
      return Mistake{static_cast<Mistake::Kind>(std::stoi(words[0])),
                     {std::stoul(words[1]), std::stoul(words[2])},
                     words[3]};
    });
  }

  // The modules stay modules inside it, so their names cannot clash.
  Bundle bundle(const Sources& sources, const Tools& tools) const override {
    Words question = question_for("bundle", sources);
    append(question, {sources.entry, std::string(embedded_module_importer())});
    const std::string answer = tools.ask(question);
    const std::size_t end = answer.find('\n');
    Bundle bundle{end + 1 == answer.size() ? read_file(sources.entry) : answer.substr(end + 1)};
    if (end > 0) {
      bundle.note = fmt::format(
          "it needs the online judge to have {}; -I names a folder of modules to bundle",
          join(split_words(answer.substr(0, end)), ", "));
    }
    return bundle;
  }

  std::optional<ShellLines> shell_lines(const Words& files,
                                        const std::string& /*binary*/) const override {
    return ShellLines{"", "python3 \"$here\"/" + files[0]};
  }

 private:
  static std::string module_path(const Sources& sources) {
    const Paths folders = sources.library_folders();
    return join({folders.begin(), folders.end()}, ":");
  }

  bool runs_interpreter() const {
    const std::string own = fs::path(run[0]).filename();
    return own.starts_with("python") || own.starts_with("pypy");
  }

  // With -IS the interpreter loads nothing but the standard library, whoever wrote the folder.
  Words script(std::string_view text) const {
    return {runs_interpreter() ? run[0] : "python3", "-IS", "-c", std::string(text)};
  }

  Words question_for(const std::string& task, const Sources& sources) const {
    return Command{script(embedded_python_imports())}.with({task, module_path(sources)}).words;
  }
};

}  // namespace

std::unique_ptr<Language> make_python() {
  return std::make_unique<Python>(
      LanguageSettings{.key = "python", .name = "Python 3", .extensions = {".py", ".py3"}},
      "python3 -IS");
}

std::unique_ptr<Language> make_pypy() {
  return std::make_unique<Python>(
      LanguageSettings{
          .key = "pypy", .name = "PyPy 3", .extensions = {".pypy"}, .runtime_memory_mib = 64},
      "pypy3");
}

}  // namespace judge
