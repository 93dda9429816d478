#include "formats/icpc/new_package.hpp"

#include <cmath>
#include <random>

#include "base/error.hpp"
#include "base/printable.hpp"
#include "base/units.hpp"
#include "base/url.hpp"
#include "base/yaml_file.hpp"

namespace judge {
namespace {

std::string random_uuid() {
  std::random_device random;
  std::string uuid = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx";
  for (char& c : uuid) c = c == 'x' ? "0123456789abcdef"[random() % 16] : c;
  return uuid;
}

// Whether they share a sample, or one of them has none.
bool has_samples_of(const fs::path& package, const ImportedProblem& problem) {
  bool has_any = false;
  for (fs::path input : list_folder(sample_folder(package).path)) {
    if (input.extension() != ".in") continue;
    has_any = true;
    const std::string text = read_start(input, max_text_bytes);
    const std::string answer = read_start(input.replace_extension(".ans"), max_text_bytes);
    for (const ImportedProblem::Sample& sample : problem.samples) {
      if (tidied_text(sample.input) == text && tidied_text(sample.answer) == answer) return true;
    }
  }
  return !has_any || problem.samples.empty();
}

// Codeforces shows one problem in its contest, in the problem set, and on mirrors.
std::string page_identity(const std::string& url) {
  const PageAddress page(url);
  if (!contains(page.host, "codeforces.") || page.path.size() != 4) return url;
  if (page.path[0] == "contest") return page.path[1] + '/' + page.path[3];
  return page.path[0] == "problemset" && page.path[1] == "problem"
             ? page.path[2] + '/' + page.path[3]
             : url;
}

// Only the standard's keys, so that other tools can read the package.
std::string problem_yaml(const ImportedProblem& problem) {
  YAML::Node yaml;
  yaml["problem_format_version"] = "2025-09";
  if (problem.interactive) yaml["type"] = "interactive";
  yaml["name"] = printable(problem.title);
  yaml["uuid"] = random_uuid();
  if (!problem.url.empty()) {
    yaml["source"]["name"] =
        printable(problem.group.empty() ? PageAddress(problem.url).host : problem.group);
    yaml["source"]["url"] = printable(problem.url);
  } else if (!problem.group.empty()) {
    yaml["source"] = printable(problem.group);
  }
  const double seconds = problem.cpu_seconds.value_or(Limits().cpu_seconds);
  yaml["limits"]["time_limit"] = number_text(seconds);
  if (seconds != std::floor(seconds)) yaml["limits"]["time_resolution"] = "0.001";
  yaml["limits"]["memory"] =
      std::lround(std::ceil(problem.memory_mib.value_or(Limits().memory_mib)));
  return YAML::Dump(yaml) + '\n';
}

}  // namespace

std::string_view embedded_generator_template();
std::string_view embedded_reference_template();

std::vector<std::pair<std::string, std::string>> new_package_files(const ImportedProblem& problem) {
  const std::string group = "output_validator_args: [case_sensitive]\n";
  return {
      {"problem.yaml", problem_yaml(problem)},
      {"statement/problem.en.md",
       printable(problem.url.empty() ? problem.title : problem.url) + '\n'},
      {"data/sample/test_group.yaml", group},
      {"data/secret/test_group.yaml", group},
      {"generators/gen.cpp", std::string(embedded_generator_template())},
      {"generators/recipe.txt",
       "# One case a line: its name, the generator in this folder, and the generator's arguments.\n"
       "# small-1 gen 1 5\n# large-1 gen 2 100\n"},
      {"submissions/accepted/reference.cpp", std::string(embedded_reference_template())}};
}

bool is_untouched_copy(const fs::path& file, std::string_view text) {
  const auto without_blanks = [](std::string_view all) {
    std::string rest(without_bom(all));
    std::erase_if(rest, is_blank);
    return rest;
  };
  return fs::is_regular_file(file) &&
         without_blanks(read_start(file, 2 * text.size() + 64)) == without_blanks(text);
}

bool is_stub(const fs::path& file) {
  return file.extension() == ".cpp" && (is_untouched_copy(file, embedded_generator_template()) ||
                                        is_untouched_copy(file, embedded_reference_template()) ||
                                        is_untouched_copy(file, embedded_solution_template()));
}

bool is_import_of(const fs::path& package, const ImportedProblem& problem) {
  try {
    const YamlFile yaml(package / "problem.yaml");
    if (!yaml.has("uuid") || yaml.text("name") != printable(problem.title) ||
        page_identity(yaml.text("source.url")) != page_identity(printable(problem.url))) {
      return false;
    }
    // DOMjudge has no page for one problem, and each of its contests may have an "A: Hello".
    const bool url_identifies = !problem.url.empty() && !problem.url.ends_with("/problems");
    return url_identifies || has_samples_of(package, problem);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace judge
