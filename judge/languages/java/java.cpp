// Java, and Kotlin, which runs on the same machine.

#include <algorithm>

#include "languages/c/c.hpp"
#include "languages/languages.hpp"

namespace judge {

std::string_view embedded_java_JudgeDriver();
std::string_view embedded_java_JudgeDecoder();
std::string_view embedded_java_JudgeEncoder();
std::string_view embedded_java_ListNode();
std::string_view embedded_java_TreeNode();
std::string_view embedded_java_Pair();

namespace {

// What a site imports for a solution.
constexpr std::string_view site_imports =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; "
    "import java.util.regex.*; import java.util.concurrent.*; "
    "import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; ";

class OnJavaMachine : public Language {
 public:
  OnJavaMachine(LanguageSettings settings, std::string mark) : Language(std::move(settings)) {
    run.insert(run.begin(),
               {"java", "-XX:+UseSerialGC", "-XX:NewRatio=7", "-XX:-UsePerfData", "-Xmx{memory}m",
                "-Xss{stack}k", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true"});
    runtime_memory_mib = 128;
    main_mark = std::move(mark);
    knows_option_i = false;
    has_classes = true;
    build_variables = {"CLASSPATH", "JDK_JAVAC_OPTIONS"};
    crash_words = {.out_of_memory = {"java.lang.OutOfMemoryError"},
                   .crash = {"Exception in thread \""},
                   .in_thread = {"Exception in thread "}};
  }

  std::optional<CrashReport> crash_report(std::string_view errors) const override {
    std::optional<CrashReport> report = report_at(errors, "Exception in thread \"");
    if (report && contains(report->cause, "\" ")) {
      report->cause.erase(0, report->cause.find("\" ") + 2);
    }
    return report;
  }
};

class Kotlin : public OnJavaMachine {
 public:
  using OnJavaMachine::OnJavaMachine;

  // Its compiler reads no source that it is not given.
  Imports imports(const Sources& /*sources*/, const Tools& /*tools*/) const override { return {}; }
  bool reports_reads(const Sources& /*sources*/) const override { return true; }
};

// What lies between the two, in the line; empty if either is missing.
std::string between(std::string_view line, std::string_view before, std::string_view after) {
  const std::size_t start = line.find(before);
  const std::size_t end = line.rfind(after);
  if (start == std::string_view::npos || end == std::string_view::npos) return {};
  return std::string(line.substr(0, end).substr(std::min(start + before.size(), end)));
}

// Moves the lines of `javac -verbose` out of what it said, and keeps the files that they name.
void take_files_read(Compiled& compiled, const fs::path& folder) {
  std::string said;
  for (const std::string_view line : split_lines(compiled.said)) {
    if (!line.starts_with('[') || !line.ends_with(']')) said += std::string(line) + '\n';
    const std::string name = line.starts_with("[parsing started ")
                                 ? between(line.substr(1), "[", "]]")
                                 : between(line, "[loading ", "(");
    // A source that it found by itself is written FOLDER:NAME. A relative name counts as it stands
    // too, since it may mean another file when the judge runs in another folder.
    for (const fs::path file : {name, replace_all(name, ":", "/")}) {
      if (!name.empty() && fs::is_regular_file(folder / file)) {
        append(compiled.read, {folder / file, file});
      }
    }
  }
  compiled.said = said;
}

// Java wants a public class in a file of its name, while contestants keep `public class Main` in
// a.java. This first try saves a second compile, and javac corrects it where it is wrong.
std::string likely_file_name(const fs::path& source) {
  const std::string text = read_start(source, max_text_bytes);
  const std::vector<std::string_view> words = identifiers_in(text);
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (words[i - 2] == "public" && words[i - 1] == "class") return std::string(words[i]) + ".java";
  }
  return "Main.java";
}

// Gives each copy the name that javac asks for, and says whether it asked.
bool rename_as_told(const Compilation& compilation, const std::string& said,
                    std::string_view prefix, Words& copies) {
  bool was_told = false;
  for (const std::string_view line : split_lines(said)) {
    constexpr std::string_view demand = "should be declared in a file named ";
    if (!contains(line, demand)) continue;
    for (std::size_t i = 0; i < copies.size(); ++i) {
      if (!line.starts_with(from_current_folder(copies[i]) + ':')) continue;
      copies[i] = compilation.copy_as(
          i, std::string(line.substr(line.find(demand) + demand.size())), prefix);
      was_told = true;
    }
  }
  return was_told;
}

// The compiled classes that have a main method, with their packages. Those whose main is static and
// takes an array are preferred, since only Java 25 starts from others.
Words classes_with_main(const Compilation& compilation) {
  Words classes;
  for (const fs::path file : files_of(compilation.folder, Naming::relative)) {
    // A class file spells the name of each method that it has or calls like this.
    if (file.extension() == ".class" &&
        contains(read_file(compilation.folder / file), std::string_view("\1\0\4main", 7))) {
      classes.push_back(replace_all(fs::path(file).replace_extension(), "/", "."));
    }
  }
  if (classes.size() < 2) return classes;
  const fs::path javap = fs::canonical(compilation.words[0]).replace_filename("javap");
  const std::string members = compilation.ask(
      Command{{javap, "-J-XX:-UsePerfData", "-p", "-cp", compilation.folder}}.with(classes).words);
  Words usual;
  Words others;
  std::size_t index = 0;
  for (const std::string_view line : split_lines(members)) {
    if (line == "}") ++index;
    if (contains(line, "static void main(java.lang.String")) usual.push_back(classes.at(index));
    if (contains(line, " void main(")) others.push_back(classes.at(index));
  }
  return usual.empty() ? others : usual;
}

class Java : public OnJavaMachine {
 public:
  using OnJavaMachine::OnJavaMachine;

  bool reports_reads(const Sources& /*sources*/) const override {
    return fs::path(compile.at(0)).filename() == "javac";
  }

  Outline outline(const Sources& sources, const Tools& /*tools*/) const override {
    const std::string code = mask_non_code(read_start(sources.entry, max_text_bytes));
    Outline found = outline_of_braces(code, {"ListNode", "TreeNode", "Pair"});
    found.has_main =
        contains(found.functions, "main", &Outline::Function::name) || contains(code, main_mark);
    found.reads_input = contains_any(code, {"System.in", "FileDescriptor.in"});
    return found;
  }

  std::vector<DriverFile> driver_files() const override {
    return {{"JudgeDriver.java", embedded_java_JudgeDriver()},
            {"JudgeDecoder.java", embedded_java_JudgeDecoder()},
            {"JudgeEncoder.java", embedded_java_JudgeEncoder()},
            {"ListNode.java", embedded_java_ListNode()},
            {"TreeNode.java", embedded_java_TreeNode()},
            {"Pair.java", embedded_java_Pair()}};
  }

  Words run_command(const Sources& sources) const override {
    Words words = run;
    if (sources.call) words.push_back(sources.call->owner);
    if (sources.call && !sources.call->function.empty()) words.push_back(sources.call->function);
    return words;
  }

  Compiled build(const Compilation& compilation) const override {
    const Sources& sources = compilation.sources;
    if (!contains(run, "{class}")) {
      if (sources.call) sources.refuse_call_without("{class} in 'run'");
      return compile_files(compilation, {"{sources}"});
    }
    if (sources.call && trim(mask_non_code(read_text(sources.entry))).starts_with("package ")) {
      return {true,
              shown_path(sources.entry) + " names a package, which a function's file must not"};
    }
    const std::string_view prefix = sources.call ? site_imports : "";
    Words copies;
    for (std::size_t i = 0; i < sources.compiled.size(); ++i) {
      copies.push_back(compilation.copy_as(i, likely_file_name(sources.compiled[i]), prefix));
    }
    Compiled compiled = compile_files(compilation, copies);
    if (compiled.failed && rename_as_told(compilation, compiled.said, prefix, copies)) {
      compiled = compile_files(compilation, copies);
    }
    if (sources.call) {
      sources.refuse_unknown_types([&](const std::string& type) {
        return contains(compiled.said, "symbol:   class " + type + '\n');
      });
      compiled.said = replace_all(compiled.said, site_imports, "");
    }
    compiled.start = sources.call ? "JudgeDriver" : sources.named_entry;
    if (compiled.failed || !compiled.start.empty()) return compiled;
    const Words classes = classes_with_main(compilation);
    if (classes.empty()) return {true, shown_path(sources.root) + " has no main method"};
    const fs::path own =
        copies.at(std::ranges::find(sources.compiled, sources.entry) - sources.compiled.begin());
    compiled.start = std::ranges::max(classes, {}, [&](const std::string& full_name) {
      const std::string last = full_name.substr(full_name.rfind('.') + 1);
      return std::tuple(last == own.stem(), !contains(last, "$"), last == "Main");
    });
    return compiled;
  }

  Bundle bundle(const Sources& sources, const Tools& /*tools*/) const override {
    return {.text = read_file(sources.entry), .needs_empty_folder = true};
  }

  std::optional<ShellLines> shell_lines(const Words& files,
                                        const std::string& /*binary*/) const override {
    return ShellLines{"javac -d . " + join(files, " ") + '\n',
                      "java -cp \"$here\" " + shell_quote(fs::path(files[0]).stem().native())};
  }

 private:
  Compiled compile_files(const Compilation& compilation, Words files) const {
    if (const std::optional<Call>& call = compilation.sources.call) {
      for (const DriverFile& file : driver_files()) {
        const std::string type = fs::path(file.name).stem();
        if (type.starts_with("Judge") || contains(call->needs, type)) {
          files.push_back(compilation.driver_folder() / file.name);
        }
      }
    }
    Words words = compilation.words;
    splice(words, "{sources}", files);
    if (!reports_reads(compilation.sources)) return compilation.run(words);
    words.insert(words.begin() + 1, {"-verbose", "-J-Duser.language=en"});
    // Otherwise the driver's first joining of strings would take 30 ms.
    if (compilation.sources.call) words.insert(words.begin() + 1, "-XDstringConcat=inline");
    Compiled compiled = compilation.run(words);
    take_files_read(compiled, compilation.working_folder);
    // A new file beside the program would take the place of a library's class of that name.
    const std::string text = read_start(compilation.sources.entry, max_text_bytes);
    for (const std::string_view word : identifiers_in(text)) {
      if (to_lower(word[0]) == word[0]) continue;
      compiled.read.push_back(compilation.sources.home / (std::string(word) + ".java"));
    }
    return compiled;
  }
};

}  // namespace

std::unique_ptr<Language> make_java() {
  return std::make_unique<Java>(
      LanguageSettings{
          .key = "java",
          .name = "Java",
          .extensions = {".java"},
          .compile = split_words("javac -J-XX:-UsePerfData -encoding UTF-8 -g -sourcepath "
                                 "{source_folder}:. -Xprefer:source -d {folder} {flags} {sources}"),
          .run = {"-cp", "{folder}", "{class}"},
          .empty_program = "class Main { public static void main(String[] arguments) {} }"},
      "void main");
}

std::unique_ptr<Language> make_kotlin() {
  return std::make_unique<Kotlin>(
      LanguageSettings{.key = "kotlin",
                       .name = "Kotlin",
                       .extensions = {".kt"},
                       .compile = split_words("kotlinc {sources} {flags} -include-runtime -d "
                                              "{folder}/program.jar"),
                       .run = {"-jar", "{folder}/program.jar"},
                       .empty_program = "fun main() {}"},
      "fun main");
}

}  // namespace judge
