#include "formats/icpc/package_source.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/error.hpp"
#include "base/yaml_file.hpp"

namespace judge {
namespace {

// A number, a list, or a range such as 1..=5.
std::size_t copies_of(const YAML::Node& count) {
  constexpr std::size_t most = 10'000;
  if (count.IsSequence()) return count.size();
  const std::string& text = count.Scalar();
  const std::size_t dots = text.find("..=");
  if (dots == std::string::npos) return std::min(parse_number<std::size_t>(text).value_or(1), most);
  const auto end = [](std::string_view part) { return parse_number<int>(trim(part)).value_or(0); };
  return std::min<std::size_t>(
      std::int64_t{end(text.substr(dots + 3))} - end(text.substr(0, dots)) + 1, most);
}

void list_cases(const std::string& name, const YAML::Node& node, Words& names) {
  if (names.size() > most_walked_entries) throw Error("generators.yaml lists over 500,000 cases");
  if (node.IsScalar()) names.push_back(name);
  if (!node.IsMap()) return;
  if (node["generate"] || node["copy"] || node["in"]) {
    names.insert(names.end(), node["count"] ? copies_of(node["count"]) : 1, name.substr(0, 255));
    return;
  }
  const auto list_entries = [&](const YAML::Node& map) {
    for (const auto& entry : map.IsMap() ? map : YAML::Node()) {
      list_cases(entry.first.Scalar(), entry.second, names);
    }
  };
  const YAML::Node data = node["data"] ? node["data"] : YAML::Node();
  list_entries(data);
  for (const YAML::Node& item : data.IsSequence() ? data : YAML::Node()) list_entries(item);
}

}  // namespace

void check_listed_cases(Problem& problem) {
  const fs::path file = problem.folder / "generators/generators.yaml";
  if (!fs::exists(file)) return;
  const YamlFile yaml(file);
  std::size_t listed = 0;
  std::size_t missing = 0;
  for (const std::string top : {"sample", "secret"}) {
    Words wanted;
    list_cases(top, yaml.find("data." + top), wanted);
    Words stored;
    for (const CaseRef& test : problem.cases) {
      if (test->name.starts_with(top + '/')) {
        stored.push_back(test->name.substr(test->name.rfind('/') + 1));
      }
    }
    // A stored name may have gained a number. Long names choose first, since an empty one fits any.
    std::ranges::sort(wanted, std::greater(), &std::string::size);
    for (const std::string& name : wanted) {
      const auto found =
          std::ranges::find_if(stored, [&](const std::string& own) { return contains(own, name); });
      missing += found == stored.end() ? 1 : 0;
      if (found != stored.end()) stored.erase(found);
    }
    listed += wanted.size();
  }
  if (missing == 0) return;
  problem.missing_cases =
      fmt::format("{} of the {} in {} are missing; make them with BAPCtools: bt generate", missing,
                  counted(listed, "case"), shown_path(file));
  problem.no_cases_message = problem.missing_cases;
}

}  // namespace judge
