#include "formats/icpc/package_source.hpp"

#include "base/error.hpp"
#include "formats/kit.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

bool has_legacy_version(Problem& problem, const YamlFile& yaml) {
  const std::string version = yaml.text("problem_format_version");
  if (version.empty() || version.starts_with("legacy")) return true;
  if (!version.starts_with("2023-07") && !version.starts_with("2025-09")) {
    problem.remark("format version " + version + " is unknown, and is read as 2025-09");
  }
  return false;
}

Words read_kinds(const YamlFile& yaml) {
  Words kinds = yaml.words(yaml.find("type"));
  const YAML::Node validation = yaml.find("validation");
  if (!validation.IsMap()) {
    append(kinds, yaml.words(validation));
    return kinds;
  }
  kinds.emplace_back("custom");
  for (const auto& entry : validation) {
    if (yaml.boolean(entry.second)) kinds.push_back(entry.first.Scalar());
  }
  return kinds;
}

std::map<std::string, std::string> read_constants(const YamlFile& yaml) {
  std::map<std::string, std::string> constants;
  for (const auto& entry : yaml.map("constants")) {
    const std::string& name = entry.first.Scalar();
    if (entry.second.IsMap() && !entry.second["value"]) {
      yaml.reject(entry.first, "the constant " + name + " has no value");
    }
    constants[name] = constants[name + ".value"] =
        yaml.scalar(entry.second.IsMap() ? entry.second["value"] : entry.second);
    for (const auto& variant : entry.second.IsMap() ? entry.second : YAML::Node()) {
      constants[name + '.' + variant.first.Scalar()] = yaml.scalar(variant.second);
    }
  }
  return constants;
}

}  // namespace

PackageSource::PackageSource(Problem& loaded)
    : problem(loaded),
      yaml(problem.folder / "problem.yaml"),
      is_legacy(has_legacy_version(problem, yaml)),
      kinds(read_kinds(yaml)) {
  const std::optional<Kit> kit = Kit::find(problem.folder);
  is_in_kit_ = kit && kit->cases_of(problem.folder.filename()) == problem.folder;
  problem.publication.constants = read_constants(yaml);
}

YamlFile PackageSource::read_yaml(const fs::path& file) const {
  return {shown_path(file), fs::exists(file)
                                ? fill_in_constants(read_text(file), problem.publication.constants)
                                : ""};
}

ProgramSpec PackageSource::program(const fs::path& source) {
  ProgramSpec spec{source};
  recognise_testlib(spec, problem.folder);
  spec.source = with_constants(source);
  if (spec.source != source) spec.flags.push_back("-I" + source.parent_path().string());
  return spec;
}

fs::path PackageSource::with_constants(const fs::path& path) {
  const auto& constants = problem.publication.constants;
  if (constants.empty()) return path;
  const fs::path relative = path.lexically_relative(problem.folder);
  const std::string top = *relative.begin();
  const auto [entry, is_new] = uses_constants_.try_emplace(top);
  if (is_new) {
    std::vector<DerivedFile> copies;
    for (const std::string& name : files_of(problem.folder / top, Naming::relative)) {
      const fs::path file = problem.folder / top / name;
      const std::string text = read_file(file);
      copies.push_back(
          {problem.workspace / "derived" / top / name, fill_in_constants(text, constants),
           (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none, file});
      entry->second = entry->second || copies.back().text != text;
    }
    if (entry->second) append(problem.derived, copies);
  }
  return entry->second ? problem.workspace / "derived" / relative : path;
}

// A kit's files are its user's own, who may call them anything.
bool PackageSource::ignores(const fs::path& path) {
  const std::string_view name =
      std::string_view(path.native()).substr(problem.folder.native().size());
  const auto is_allowed = [](char c) { return is_word_character(c) || contains("./-+", {&c, 1}); };
  const bool is_ignored =
      name.ends_with(".disabled") ||
      (!is_in_kit_ && (contains(name, "/-") || !std::ranges::all_of(name, is_allowed)));
  if (is_ignored) ignored.emplace_back(name.substr(1));
  return is_ignored;
}

std::string fill_in_constants(const std::string& text,
                              const std::map<std::string, std::string>& constants) {
  std::string filled;
  std::size_t done = 0;
  for (std::size_t end = 0; (end = text.find("}}", end)) != std::string::npos; ++end) {
    std::size_t start = end;
    while (start > 0 && (is_word_character(text[start - 1]) || text[start - 1] == '.')) --start;
    const auto found = constants.find(text.substr(start, end - start));
    if (found == constants.end() || start < 2 || text.compare(start - 2, 2, "{{") != 0) continue;
    filled.append(text, done, start - 2 - done).append(found->second);
    done = ++end + 1;
    if (filled.size() > max_text_bytes) {
      throw Error("the constant {} makes a file larger than 16 MiB", found->first);
    }
  }
  return filled.append(text, done);
}

}  // namespace judge
