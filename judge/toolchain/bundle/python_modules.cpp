#include "toolchain/bundle/python_modules.hpp"

#include <fmt/format.h>
#include <map>
#include <set>

#include "base/text.hpp"

namespace judge {

std::string_view embedded_module_importer();

namespace {

std::size_t closing_quote(std::string_view text, std::size_t at, const std::string& quote) {
  while (at < text.size() && text.substr(at, quote.size()) != quote) at += text[at] == '\\' ? 2 : 1;
  return at;
}

// Names, dotted names and single signs. Line ends stay, except inside brackets and after a
// backslash.
Words python_tokens(std::string_view text) {
  Words tokens;
  const auto in_name = [](char c) { return is_word_character(c) || c == '.' || (c & 0x80) != 0; };
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    std::size_t end = at + 1;
    if (c == '#') {
      end = text.find('\n', at);
    } else if (c == '"' || c == '\'') {
      const std::string quote(text.substr(at, 3) == std::string(3, c) ? 3 : 1, c);
      end = closing_quote(text, at + quote.size(), quote);
      // A module may be named by a string, as for import_module.
      tokens.push_back('"' + std::string(text.substr(at + quote.size(), end - at - quote.size())));
      end += quote.size();
    } else if (in_name(c)) {
      end = std::find_if_not(text.begin() + at, text.end(), in_name) - text.begin();
      tokens.emplace_back(text.substr(at, end - at));
    } else if (c == '\\') {
      end = text.find('\n', at) + 1;
    } else if (contains("([{}])", {&c, 1})) {
      depth += contains("([{", {&c, 1}) ? 1 : -1;
    } else if (c == ';' || (c == '\n' && depth == 0)) {
      tokens.emplace_back("\n");
    }
    at = std::max(end, at + 1);
  }
  tokens.emplace_back("\n");
  return tokens;
}

struct PythonModule {
  bool is_package;
  std::string text;
};

class ModuleFinder {
 public:
  ModuleFinder(const fs::path& main, const std::vector<fs::path>& folders)
      : main_(main), folders_(folders) {}

  void follow_imports(const std::string& text, const std::string& package) {
    std::string from;
    std::string previous;
    bool is_importing = false;
    for (const std::string& token : python_tokens(text)) {
      if (token == "\n") {
        from.clear();
        is_importing = false;
      } else if (previous == "from" && !is_importing) {
        from = absolute_name(token, package);
      } else if (token == "import") {
        is_importing = true;
        add(from);
      } else if (is_importing && token != "as" && previous != "as") {
        add(from.empty() ? token : join({from, token}, "."));
      } else if (token[0] == '"' &&
                 (previous.ends_with("import_module") || previous == "__import__")) {
        add(token.substr(1));
      }
      previous = token;
    }
  }

  std::map<std::string, PythonModule> modules;

  Words other_imports() const {
    Words names;
    std::ranges::copy_if(top_names_, std::back_inserter(names),
                         [&](const std::string& name) { return !modules.contains(name); });
    return names;
  }

 private:
  static std::string absolute_name(std::string name, std::string package) {
    if (!name.starts_with('.')) return name;
    for (name.erase(0, 1); name.starts_with('.'); name.erase(0, 1)) {
      package = package.substr(0, package.rfind('.'));
    }
    return name.empty() ? package : package + '.' + name;
  }

  // A plain folder counts as a package only once a module is found in it.
  void add(const std::string& name, bool holds_module = false) {
    if (name.empty() || name.starts_with('.') || modules.contains(name)) return;
    const std::string parent = contains(name, ".") ? name.substr(0, name.rfind('.')) : "";
    top_names_.insert(name.substr(0, name.find('.')));
    for (const fs::path& folder : folders_) {
      const fs::path stem = folder / replace_all(name, ".", "/");
      const bool is_package = fs::is_regular_file(stem / "__init__.py");
      const fs::path file = is_package ? stem / "__init__.py" : fs::path(stem.string() + ".py");
      // A solution called heapq.py means the library's when it imports that.
      if (!fs::is_regular_file(file) || fs::equivalent(file, main_)) continue;
      const std::string& text = (modules[name] = {is_package, read_text(file)}).text;
      add(parent, true);
      follow_imports(text, is_package ? name : parent);
      if (is_package && contains(text, "__all__")) {
        for (const fs::path& part : list_folder(stem)) add(name + '.' + part.stem().string());
      }
      return;
    }
    if (holds_module) modules[name] = {true, ""};
    add(parent, holds_module);
  }

  const fs::path& main_;
  const std::vector<fs::path>& folders_;
  std::set<std::string> top_names_;
};

// The #! line, the encoding and imports from __future__ must stay first.
std::size_t start_of_code(const std::string& text) {
  std::size_t at = text.rfind("from __future__");
  if (at != std::string::npos && (at == 0 || text[at - 1] == '\n')) {
    const bool has_brackets = text.find('(', at) < text.find('\n', at);
    return text.find('\n', has_brackets ? text.find(')', at) : at) + 1;
  }
  for (at = 0; at < text.size() && text[at] == '#' && text.find('\n', at) != std::string::npos;) {
    at = text.find('\n', at) + 1;
  }
  return at;
}

}  // namespace

PythonBundle bundle_python(const fs::path& source, const std::vector<fs::path>& folders) {
  ModuleFinder finder(source, folders);
  const std::string text = read_text(source);
  finder.follow_imports(text, "");
  if (finder.modules.empty()) return {read_file(source), finder.other_imports()};
  std::string table;
  for (const auto& [name, module] : finder.modules) {
    const std::string literal = replace_all(
        replace_all(replace_all(module.text, "\\", "\\\\"), "'''", R"(\'\'\')"), "\r\n", "\n");
    table += fmt::format("        '{}': ({}, '''\\\n{}\n'''),\n", name,
                         module.is_package ? "True" : "False", literal);
  }
  const std::size_t start = start_of_code(text);
  return {text.substr(0, start) +
              replace_all(std::string(embedded_module_importer()), "        # MODULES\n", table) +
              text.substr(start),
          finder.other_imports()};
}

}  // namespace judge
