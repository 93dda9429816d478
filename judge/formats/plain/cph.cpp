#include "formats/plain/plain_cases.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge {
namespace {

// Newest first. The name has a hash of the source's full path, so a moved folder has several.
Paths cph_files_of(const fs::path& source) {
  Paths files;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(source.parent_path() / ".cph", absent)) {
    const fs::path& file = entry.path();
    const std::string name = file.stem().native().substr(0, file.stem().native().rfind('_'));
    if (file.extension() == ".prob" && fs::is_regular_file(file) &&
        (name == source.filename() || name == '.' + source.filename().string())) {
      files.push_back(file);
    }
  }
  std::ranges::sort(files, std::greater(),
                    [](const fs::path& file) { return fs::last_write_time(file); });
  return files;
}

// The keys that ask for something, other than those that are read or only describe the problem.
Words unread_cph_keys(const nlohmann::json& saved) {
  Words keys;
  for (const auto& entry : saved.items()) {
    const nlohmann::json& value = entry.value();
    const bool is_usual = value.empty() || value == false ||
                          (value.is_string() && value.get<std::string>().empty()) ||
                          (value.is_object() && value.value("type", "").starts_with("std"));
    if (!is_usual &&
        !is_one_of(entry.key(), {"tests", "timeLimit", "memoryLimit", "name", "group", "url",
                                 "srcPath", "local", "testType", "languages", "batch"})) {
      keys.push_back(entry.key());
    }
  }
  return keys;
}

std::optional<double> cph_limit(const nlohmann::json& saved, const std::string& key, double unit) {
  if (!saved.contains(key) || saved.at(key).is_null()) return std::nullopt;
  const double limit = saved.at(key).is_number() ? saved.at(key).get<double>() / unit : 0;
  if (limit < 0.001 || limit > 1e6) throw Error("{} must be a number above 0", key);
  return limit;
}

void read_cph_file(Problem& problem, const fs::path& file, const fs::path& cache) {
  const std::string text = read_text(file);
  const nlohmann::json saved = nlohmann::json::parse(text);
  StatedLimits& limits = problem.limits;
  if (!limits.cpu_seconds) limits.cpu_seconds = cph_limit(saved, "timeLimit", 1000);
  if (!limits.memory_mib) limits.memory_mib = cph_limit(saved, "memoryLimit", 1);
  const fs::path folder = cache / (hash_of(text) + "-cph");
  std::size_t count = 0;
  for (const nlohmann::json& test : saved.at("tests")) {
    const std::string number = std::to_string(++count);
    // The editor's fields are empty until the user fills them in.
    const auto derive = [&](const char* key) {
      const std::string content = test.value(key, "");
      if (trim(content).empty()) return std::string();
      problem.derived.push_back({folder / (number + '.' + key), tidied_text(content)});
      return problem.derived.back().path.string();
    };
    TestCase made{"cph/" + number, derive("input"), derive("output"), "", problem.settings};
    if (made.input.empty() && made.answer.empty()) continue;
    if (made.input.empty()) made.input = "/dev/null";
    problem.cases.push_back(problem.root.cases.emplace_back(make_case(made)));
  }
  problem.note_unused("not applied, in " + shown_path(file), unread_cph_keys(saved));
}

}  // namespace

void add_cph_cases(Problem& problem, const fs::path& source, const fs::path& cache) {
  const Paths files = cph_files_of(source);
  if (files.empty()) return;
  problem.read_from.push_back(files[0]);
  const Words older = mapped(std::span(files).subspan(1), shown_path);
  problem.note_unused("not judged, because cph has a newer file for this source", older);
  try {
    Problem with_them = problem;
    read_cph_file(with_them, files[0], cache);
    problem = std::move(with_them);
  } catch (const std::exception& error) {
    // The JSON library starts its messages with a code in brackets.
    const std::string cause = error.what();
    problem.note_unused(
        shown_path(files[0]) + " is not judged: " +
        shortened(cause.substr(cause.starts_with('[') ? cause.find(']') + 1 : 0), 200));
  }
}

}  // namespace judge
