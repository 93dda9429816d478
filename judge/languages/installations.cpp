#include "languages/installations.hpp"

#include <algorithm>
#include <set>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

bool is_script(const fs::path& tool) {
  return read_start(tool, 2) == "#!";
}

void add_programs_named_in(const fs::path& script, Words& parts) {
  const std::string text = read_start(script, 4096);
  const auto in_name = [](char c) { return is_word_character(c) || contains("/.+-", {&c, 1}); };
  std::set<std::string> names;
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::find_if_not(at, text.end(), in_name);
    if (end - at > 1 && (*at == '/' || is_letter(*at))) names.emplace(at, end);
    at = std::find_if(end, text.end(), in_name);
  }
  for (const std::string& name : names) {
    if (const std::optional<fs::path> program = find_program(name)) {
      parts.push_back(file_stamp(*program));
    }
  }
}

// What pyenv, asdf, mise, nodenv and rustup choose a version by.
void add_version_choices(const fs::path& tool, Words& parts) {
  for (const char* name :
       {"PATH", "PYENV_VERSION", "PYENV_ROOT", "PYENV_DIR", "NODENV_VERSION", "ASDF_PYTHON_VERSION",
        "ASDF_NODEJS_VERSION", "MISE_PYTHON_VERSION", "MISE_NODE_VERSION", "RUSTUP_TOOLCHAIN"}) {
    parts.push_back(environment_variable(name).value_or(""));
  }
  const fs::path rustup = environment_variable("RUSTUP_HOME").value_or(home_folder() / ".rustup");
  Paths files{tool.parent_path().parent_path() / "version", rustup / "settings.toml",
              home_folder() / ".tool-versions", home_folder() / ".config/mise/config.toml"};
  std::error_code unreadable;
  for (const fs::directory_entry& toolchain :
       fs::directory_iterator(rustup / "toolchains", unreadable)) {
    files.push_back(toolchain.path() / "bin/rustc");
  }
  for (fs::path folder = fs::current_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    for (const char* name : {".python-version", ".node-version", ".tool-versions", "mise.toml",
                             ".mise.toml", "rust-toolchain", "rust-toolchain.toml"}) {
      files.push_back(folder / name);
    }
  }
  for (const fs::path& file : files) {
    if (std::string stamp = file_stamp(file); !stamp.empty()) parts.push_back(std::move(stamp));
  }
}

}  // namespace

Words question_for_real_path(const fs::path& tool, bool is_for_sandbox) {
  const std::string name = tool.filename();
  // A sandbox cannot show rustup itself, whose folder holds the user's credentials.
  if (const fs::path rustup = tool.parent_path() / "rustup";
      is_for_sandbox && is_one_of(name, {"rustc", "cargo"}) && fs::exists(rustup)) {
    return {rustup, "which", name};
  }
  if ((name.starts_with("python") || name.starts_with("pypy")) && is_script(tool)) {
    return {tool, "-c", "import sys; print(sys.executable)"};
  }
  return name == "node" && is_script(tool) ? Words{tool, "-p", "process.execPath"} : Words();
}

bool holds_users_files(const fs::path& folder) {
  return is_one_of(folder.filename().native(), {".local", ".cargo"});
}

const Paths& runtime_settings() {
  static const Paths settings = [] {
    Paths entries = list_folder("/etc");
    std::erase_if(entries, [](const fs::path& entry) {
      const std::string name = entry.filename();
      return !name.starts_with("java") && !name.starts_with("python") &&
             !is_one_of(name, {"fpc.cfg", "mono"});
    });
    return entries;
  }();
  return settings;
}

std::string tool_stamp(const fs::path& tool) {
  Words parts{tool, file_stamp(tool)};
  const bool is_wrapper = is_script(tool);
  if (is_wrapper) add_programs_named_in(tool, parts);
  if (is_wrapper || !tool.native().starts_with("/usr/")) add_version_choices(tool, parts);
  return hash_of_parts(parts);
}

}  // namespace judge
