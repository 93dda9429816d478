#include "judging/hints.hpp"

#include <fmt/format.h>

#include "base/file_text.hpp"
#include "judging/output/comparer.hpp"

namespace judge {
namespace {

// Such as "sort.in", 'output.txt' or ".out".
Words quoted_file_names(std::string_view source) {
  Words names;
  for (std::size_t at = 0; (at = source.find_first_of("\"'", at)) != std::string_view::npos; ++at) {
    const std::string_view name =
        source.substr(at + 1, std::min<std::size_t>(source.find(source[at], at + 1) - at - 1, 60));
    const std::string extension = lowercase(name.substr(std::min(name.rfind('.'), name.size())));
    if (is_one_of(extension, {".in", ".inp", ".out", ".txt"}) &&
        is_case_name("x" + std::string(name))) {
      names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace

std::string comparison_hint(const Pass& pass, const TestCase& test) {
  const auto accepts = [&](const Comparison& comparison) {
    return !compare_files(test.answer, pass.output.path(), comparison);
  };
  Comparison looser = test.settings->comparison;
  if (std::exchange(looser.case_sensitive, false) && accepts(looser)) {
    return "; --ignore-case would accept it";
  }
  looser = test.settings->comparison;
  if (!pass.mismatch.value().is_of_fractions || looser.spacing == Comparison::Spacing::same ||
      looser.has_tolerance()) {
    return {};
  }
  for (const char* tolerance : {"1e-9", "1e-6", "1e-4"}) {
    looser.absolute_tolerance = looser.relative_tolerance = parse_float(tolerance);
    if (accepts(looser)) return fmt::format("; --tolerance {} would accept it", tolerance);
  }
  return {};
}

std::string named_files_hint(const Pass& pass, const TestCase& test, const Program& solution) {
  if (pass.output.size() > 0 || pass.transcript || !test.settings->output_file.empty()) return {};
  Words names;
  bool opens = false;
  for (const std::string& source : solution.sources) {
    const std::string text = read_start(source, mib);
    if (!contains_any(text, {"open(", "Open(", "fstream", "File(", "FileReader", "FileInputStream",
                             "FileSync", "File::", "fs::"})) {
      continue;
    }
    const Words quoted = quoted_file_names(text);
    opens = opens || !quoted.empty();
    names.insert(names.end(), quoted.begin(), quoted.end());
  }
  // A name may be put together at run time, as in setIO("sort").
  const std::vector<fs::path> left = list_folder(pass.execution.folder);
  if (!opens) return {};
  std::string input = "NAME";
  std::string output = left.size() == 1 ? left[0].filename().string() : "NAME";
  if (output.ends_with(".out")) input = fs::path(output).replace_extension(".in");
  for (const std::string& name : names) {
    if (!name.starts_with('.')) {
      (contains(name, "out") && !name.ends_with(".in") ? output : input) = name;
    }
  }
  return fmt::format("\nit printed nothing, but opens files: try --input-file {} --output-file {}",
                     shell_quote(input), shell_quote(output));
}

}  // namespace judge
