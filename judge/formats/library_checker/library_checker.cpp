#include "formats/load.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/yaml_file.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

class InfoReader {
 public:
  explicit InfoReader(Problem& problem) : problem_(problem), file_(problem.folder / "info.toml") {
    try {
      info_ = toml::parse(read_text(file_));
    } catch (const toml::parse_error& error) {
      throw Error("{}:{}: {}", shown_path(file_), error.source().begin.line, error.description());
    }
    // Sources include "params.h" or "../params.h", and these two folders lead both to ours.
    const fs::path derived = problem.workspace / "derived";
    flags_ = {"-std=c++17", "-I" + derived.string(), "-I" + (derived / "below").string()};
    for (fs::path above = problem.folder; above.has_relative_path(); above = above.parent_path()) {
      if (fs::exists(above / "common/testlib.h") || fs::exists(above / "common/random.h")) {
        flags_.push_back("-I" + (above / "common").string());
        break;
      }
    }
  }

  void read() {
    note_unknown_keys(info_, {"title", "timelimit", "forum", "tests", "solutions", "params",
                              "checker", "verifier"});
    problem_.title = value<std::string>(info_, "title").value_or("");
    const std::optional<double> seconds = value<double>(info_, "timelimit");
    if (!seconds || *seconds <= 0 || *seconds > 1e6) {
      reject(seconds ? *info_.get("timelimit") : info_, "expected a timelimit in seconds");
    }
    problem_.limits = {.cpu_seconds = seconds,
                       .memory_mib = 2048,
                       .output_mib = 256,
                       .checker_seconds = 60,
                       .accepted_margin = 1,
                       .too_slow_margin = 1,
                       .too_slow_margin_binds = false};
    derive_params();
    if (fs::exists(problem_.folder / "task.md")) {
      problem_.statement.file = problem_.folder / "task.md";
    }
    problem_.judgement =
        Checked{{program(info_, value<std::string>(info_, "checker").value_or("checker.cpp"))}};
    problem_.validators = {
        program(info_, value<std::string>(info_, "verifier").value_or("verifier.cpp"))};
    problem_.reference = program(info_, "sol/correct.cpp");
    read_tests();
    read_solutions();
    problem_.no_cases_message = "info.toml lists no test";
    for (const char* part : {"info.toml", "hash.json", "gen", "checker.cpp", "sol/correct.cpp"}) {
      problem_.read_from.push_back(problem_.folder / part);
    }
  }

 private:
  std::string place(const toml::node& node) const {
    return fmt::format("{}:{}", shown_path(file_), std::max(node.source().begin.line, 1U));
  }
  [[noreturn]] void reject(const toml::node& node, const std::string& cause) const {
    throw Error(place(node) + ": " + cause);
  }

  template <class Value>
  std::optional<Value> value(const toml::table& table, const char* key) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) return std::nullopt;
    if (!node->value<Value>()) reject(*node, fmt::format("{} has a value of the wrong type", key));
    return node->value<Value>();
  }

  std::vector<const toml::table*> tables(const char* key) const {
    std::vector<const toml::table*> found;
    const toml::node* list = info_.get(key);
    if (list == nullptr) return found;
    if (!list->is_array_of_tables()) reject(*list, fmt::format("expected [[{}]]", key));
    for (const toml::node& item : *list->as_array()) found.push_back(item.as_table());
    return found;
  }

  void note_unknown_keys(const toml::table& table,
                         std::initializer_list<std::string_view> known) const {
    for (const auto& [key, node] : table) {
      if (!is_one_of(key.str(), known)) {
        problem_.remark(fmt::format("{}: the unknown key '{}' is ignored", place(node), key.str()));
      }
    }
  }

  ProgramSpec program(const toml::node& owner, const std::string& name) const {
    const fs::path source = full_path(problem_.folder / name);
    if (!fs::exists(source)) reject(owner, "there is no file " + shown_path(source));
    return {.source = source, .protocol = Protocol::testlib, .flags = flags_};
  }

  std::string macro_value(const toml::node& node) const {
    if (const auto* whole = node.as_integer()) return fmt::format("(long long){}", whole->get());
    if (const auto* text = node.as_string()) return '"' + text->get() + '"';
    if (!node.is_floating_point()) reject(node, "a parameter must be a number or a string");
    const std::string number = fmt::to_string(node.as_floating_point()->get());
    return contains_any(number, {".", "e"}) ? number : number + ".0";
  }

  void derive_params() const {
    std::string header;
    if (const toml::table* params = info_["params"].as_table()) {
      for (const auto& [key, node] : *params) {
        header += fmt::format("#define {} {}\n", key.str(), macro_value(node));
        problem_.statement.values[fmt::format("@{{param.{}}}", key.str())] =
            replace_all(macro_value(node), "(long long)", "");
      }
    }
    problem_.derived = {{problem_.workspace / "derived/params.h", header},
                        {problem_.workspace / "derived/below/folder", "It exists for -I.\n"}};
    // The compiler would find the package's own first.
    const fs::path own = problem_.folder / "params.h";
    const std::string old = fs::exists(own) ? read_text(own) : header;
    if (!std::ranges::is_permutation(split_lines(old), split_lines(header))) {
      throw Error("{} does not match info.toml; delete it", shown_path(own));
    }
  }

  void read_tests() {
    Recipe recipe{file_, {}, problem_.workspace / "cases/.stamps"};
    for (const toml::table* test : tables("tests")) {
      note_unknown_keys(*test, {"name", "number"});
      const fs::path name = value<std::string>(*test, "name").value_or("");
      const std::int64_t count = value<std::int64_t>(*test, "number").value_or(-1);
      if (!is_case_name(name.native()) || !is_one_of(name.extension().native(), {".cpp", ".in"})) {
        reject(*test, "a test needs a name that ends in .cpp or .in");
      }
      if (count < 0 || count > 10'000) reject(*test, "a test needs a number from 0 to 10000");
      for (int index = 0; index < count; ++index) {
        recipe.lines.push_back(line_of(*test, name, index));
      }
      if (name.extension() == ".in" || count == 0) continue;
      problem_.stress_generators.push_back({program(*test, "gen" / name), {"{seed}"}});
    }
    read_hashes(recipe);
    problem_.root.cases = problem_.cases;
    problem_.recipe = std::move(recipe);
  }

  RecipeLine line_of(const toml::table& test, const fs::path& file, int index) const {
    const std::string name = fmt::format("{}_{:02}", file.stem().string(), index);
    if (contains(problem_.cases, name, &TestCase::name)) {
      reject(test, "a second case named " + name);
    }
    const std::string stem = problem_.workspace / "cases" / name;
    RecipeLine line{.name = name, .place = place(test)};
    line.test = problem_.cases.emplace_back(make_case(
        {name, stem + ".in", stem + ".ans", "", problem_.settings, file.stem() == "example"}));
    if (file.extension() == ".in") {
      line.stored_input = program(test, "gen/" + name + ".in").source;
    } else {
      line.generator = program(test, "gen" / file);
      line.arguments = {std::to_string(index)};
    }
    return line;
  }

  void read_hashes(Recipe& recipe) const {
    if (!fs::exists(problem_.folder / "hash.json")) {
      problem_.note_unused("there is no hash.json to check the cases against",
                           Unused::Kind::gap_in_verify);
      return;
    }
    const YamlFile json(shown_path(problem_.folder / "hash.json"),
                        replace_all(read_text(problem_.folder / "hash.json"), "\t", " "));
    std::map<std::string, std::string> hashes;
    for (const auto& entry : json.root()) hashes[entry.first.Scalar()] = json.scalar(entry.second);
    for (RecipeLine& line : recipe.lines) {
      for (const std::string& name : {line.name + ".in", line.name + ".out"}) {
        const auto hash = hashes.extract(name);
        if (!hash) throw Error("{}: hash.json has no hash of {}", line.place, name);
        line.sha256.push_back(hash.mapped());
      }
    }
    if (!hashes.empty()) {
      json.reject(json.root()[hashes.begin()->first],
                  "info.toml lists no test " + hashes.begin()->first);
    }
  }

  Expectation expectation_of(const toml::table& solution) const {
    using enum Verdict;
    Expectation expected{{AC}};
    const std::string expect = value<std::string>(solution, "expect").value_or("AC");
    for (const auto& [verdict, word, key] :
         {std::tuple{WA, "WA", "allow_wa"}, {TLE, "TLE", "allow_tle"}, {RTE, "RE", "allow_re"}}) {
      if (expect == word) expected.required = {verdict};
      if (expect == word || value<bool>(solution, key).value_or(false)) {
        expected.permitted.push_back(verdict);
      }
    }
    if (expect != "AC" && expected.required.empty()) {
      reject(solution, "expect must be WA, TLE or RE");
    }
    expected = expected.with_usual_bounds();
    expected.is_lower_bound = expected.permitted.size() == 1;
    return expected;
  }

  void read_solutions() const {
    const ProgramSpec& correct = problem_.reference.value();
    problem_.submissions = {{"correct.cpp", correct.source, correct, {expectation_of({})}}};
    for (const toml::table* solution : tables("solutions")) {
      note_unknown_keys(
          *solution, {"name", "expect", "allow_wa", "allow_tle", "allow_re", "function", "wrong"});
      const std::string name = value<std::string>(*solution, "name").value_or("");
      if (!is_case_name(name)) reject(*solution, "a solution needs the name of a file in sol/");
      ProgramSpec spec = program(*solution, "sol/" + name);
      if (value<bool>(*solution, "function").value_or(false)) {
        spec.flags.push_back("-I" + (problem_.folder / "grader").string());
        add_to_driver(spec.driver, program(*solution, "grader/grader.cpp").source);
      }
      problem_.submissions.push_back({name, spec.source, spec, {expectation_of(*solution)}});
    }
    const Words unlisted = names_in(problem_.folder / "sol", [&](const fs::path& file) {
      return file.extension() == ".cpp" &&
             !contains(problem_.submissions, file, &Submission::source);
    });
    problem_.note_unused("in sol/ but not in info.toml, and so not run", unlisted,
                         Unused::Kind::remark_in_verify);
  }

  Problem& problem_;
  fs::path file_;
  toml::table info_;
  Words flags_;
};

}  // namespace

bool is_library_checker_problem(const fs::path& folder) {
  return fs::is_regular_file(folder / "info.toml");
}

void read_library_checker_problem(Problem& problem) {
  InfoReader(problem).read();
}

}  // namespace judge
