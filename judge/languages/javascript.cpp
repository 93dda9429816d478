#include "languages/languages.hpp"

namespace judge {
namespace {

struct LocalModule {
  fs::path file;
  std::size_t line;
};

// Node cannot list a script's modules without running it. A local one is always named by a string
// that starts with ./ or ../, so those strings are looked up.
std::vector<LocalModule> local_modules(const fs::path& script) {
  const std::string text = read_start(script, max_text_bytes);
  std::vector<LocalModule> modules;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (trim(line).starts_with("//") || !contains_any(line, {"require", "import", "from"})) {
      continue;
    }
    for (std::size_t at = 0; (at = line.find_first_of("'\"`", at)) != std::string_view::npos;) {
      const std::string_view rest = line.substr(++at);
      if (!rest.starts_with("./") && !rest.starts_with("../")) continue;
      const std::string stem = script.parent_path() / rest.substr(0, rest.find(line[at - 1]));
      for (const char* ending : {"", ".js", ".json", "/index.js"}) {
        if (fs::is_regular_file(stem + ending)) {
          modules.push_back({full_path(stem + ending), number});
        }
      }
    }
  }
  return modules;
}

class JavaScript : public Language {
 public:
  JavaScript()
      : Language(
            {.key = "javascript",
             .name = "JavaScript",
             .extensions = {".js", ".mjs", ".cjs"},
             .compile = split_words("node --check {source}"),
             .run = split_words("node --max-old-space-size={memory} --stack-size={stack} {source}"),
             .empty_program = ";",
             .runtime_memory_mib = 64}) {
    kattis_name = "JavaScript (Node.js)";
    crash_words = {.out_of_memory = {"heap out of memory", "Array buffer allocation failed"},
                   .crash = {"\nNode.js v"}};
  }

  Imports imports(const Sources& sources, const Tools& /*tools*/) const override {
    Imports found;
    for (Paths unread = sources.compiled; !unread.empty();) {
      const std::vector<LocalModule> modules = local_modules(unread.back());
      unread.pop_back();
      for (const LocalModule& module : modules) {
        if (contains(found.files, module.file)) continue;
        unread.push_back(found.files.emplace_back(module.file));
      }
    }
    return found;
  }

  // A script that has no way to read its input can only be a function.
  Outline outline(const Sources& sources, const Tools& /*tools*/) const override {
    return {.has_main = contains_any(read_start(sources.entry, max_text_bytes),
                                     {"stdin", "require", "import"})};
  }

  std::optional<CrashReport> crash_report(std::string_view errors) const override {
    return report_at(errors, "Error: ");
  }

  // Its modules are looked for only when it runs, so building it alone would show nothing.
  Bundle bundle(const Sources& sources, const Tools& /*tools*/) const override {
    const std::vector<LocalModule> modules = local_modules(sources.entry);
    if (modules.empty()) return {read_file(sources.entry)};
    throw Error("{}:{}: it cannot stand alone, because it loads {}", shown_path(sources.entry),
                modules[0].line, shown_path(modules[0].file));
  }
};

}  // namespace

std::unique_ptr<Language> make_javascript() {
  return std::make_unique<JavaScript>();
}

}  // namespace judge
