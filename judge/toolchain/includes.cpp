#include "toolchain/includes.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "toolchain/directives.hpp"

namespace judge {

IncludePaths::IncludePaths(const Words& compiler_flags) {
  for (std::size_t i = 0; i < compiler_flags.size(); ++i) {
    const std::string& flag = compiler_flags[i];
    const auto take = [&](std::string_view option, std::vector<fs::path>& folders) {
      if (!flag.starts_with(option)) return false;
      const bool stands_apart = flag == option && i + 1 < compiler_flags.size();
      folders.push_back(full_path(stands_apart ? compiler_flags[++i] : flag.substr(option.size())));
      return true;
    };
    if (take("-I", for_both) || take("-iquote", for_quotes)) continue;
    other_flags.push_back(flag);
    const std::size_t own = i;
    if ((take("-isystem", for_system) || take("-idirafter", for_system)) && i > own) {
      other_flags.push_back(compiler_flags[i]);
    }
  }
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    for (const fs::path& folder : path_list_variable(name)) for_system.push_back(full_path(folder));
  }
  std::erase_if(for_system,
                [](const fs::path& folder) { return folder.native().starts_with("/usr/"); });
}

std::optional<fs::path> IncludePaths::resolve(std::string_view written,
                                              const fs::path& includer) const {
  const bool quoted = written.starts_with('"');
  if (!quoted && !written.starts_with('<')) return std::nullopt;
  const std::string_view name = written.substr(1, written.find(quoted ? '"' : '>', 1) - 1);
  std::vector<fs::path> folders;
  if (quoted) {
    folders = for_quotes;
    folders.insert(folders.begin(), includer.parent_path());
  }
  folders.insert(folders.end(), for_both.begin(), for_both.end());
  for (const fs::path& folder : folders) {
    std::error_code not_there;
    const fs::path header = folder / name;
    if (fs::is_regular_file(header, not_there)) {
      return fs::canonical(header.parent_path()) / header.filename();
    }
  }
  return std::nullopt;
}

std::vector<fs::path> IncludePaths::headers_of(const fs::path& source) const {
  IncludePaths all = *this;
  all.for_both.insert(all.for_both.end(), for_system.begin(), for_system.end());
  std::vector<fs::path> files{full_path(source)};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const fs::path file = files[i];
    const auto reach = [&](std::string_view written) {
      const std::optional<fs::path> header = all.resolve(written, file);
      if (header && std::ranges::count(files, *header) == 0) files.push_back(*header);
    };
    for (const Directive& directive : find_directives(read_text(file))) {
      if (directive.name == "include") reach(directive.argument);
      for (const IncludeProbe& probe : find_include_probes(directive.argument)) {
        reach(probe.written);
      }
    }
  }
  files.erase(files.begin());
  return files;
}

std::vector<IncludeProbe> find_include_probes(std::string_view condition) {
  constexpr std::string_view keyword = "__has_include";
  std::vector<IncludeProbe> probes;
  for (std::size_t at = 0; (at = condition.find(keyword, at)) != std::string_view::npos; ++at) {
    const std::string_view rest = trim(condition.substr(at + keyword.size()));
    if (!rest.starts_with('(') || !contains(rest, ")")) continue;
    probes.push_back({std::string(condition.substr(at, condition.find(')', at) + 1 - at)),
                      std::string(trim(rest.substr(1, rest.find(')') - 1)))});
  }
  return probes;
}

}  // namespace judge
