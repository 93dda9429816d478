#include <algorithm>

#include "languages/c/c.hpp"
#include "languages/c/directives.hpp"

namespace judge {

std::optional<fs::path> find_header(std::string_view written, const fs::path& includer,
                                    const IncludePaths& paths) {
  const bool quoted = written.starts_with('"');
  if (!quoted && !written.starts_with('<')) return std::nullopt;
  const std::string_view name = written.substr(1, written.find(quoted ? '"' : '>', 1) - 1);
  Paths folders;
  if (quoted) {
    folders = paths.for_quotes;
    folders.insert(folders.begin(), includer.parent_path());
  }
  folders.insert(folders.end(), paths.for_both.begin(), paths.for_both.end());
  for (const fs::path& folder : folders) {
    std::error_code not_there;
    const fs::path header = folder / name;
    if (fs::is_regular_file(header, not_there)) {
      return fs::canonical(header.parent_path()) / header.filename();
    }
  }
  return std::nullopt;
}

Paths headers_of(const fs::path& source, const IncludePaths& paths) {
  IncludePaths all = paths;
  for (const fs::path& folder : paths.for_system) {
    if (!lies_in(folder, "/usr")) all.for_both.push_back(folder);
  }
  Paths files{full_path(source)};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const fs::path file = files[i];
    const auto reach = [&](std::string_view written) {
      const std::optional<fs::path> header = find_header(written, file, all);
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
