#include "formats/load.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "formats/plain/case_file.hpp"
#include "formats/polygon/polygon_source.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

std::string file_name_for_stream(const PolygonSource& package, const pugi::xml_node& judging,
                                 const char* attribute) {
  std::string name = judging.attribute(attribute).value();
  if (name.empty() || is_one_of(name, {"stdin", "stdout"})) return {};
  if (!is_case_name(name)) {
    package.reject(judging, "'" + name + "' is no plain name for a file");
  }
  return name;
}

// Returns the testset to judge on.
pugi::xml_node read_judging(const PolygonSource& package, const pugi::xml_node& judging) {
  Problem& problem = package.problem;
  if (judging.attribute("run-count").as_int(1) > 1) {
    package.reject(judging, "Polygon's problems that are run twice are not supported");
  }
  const pugi::xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
  if (!testset) package.reject(judging, "there is no testset named tests");
  for (const pugi::xml_node& other : judging.children("testset")) {
    if (other == testset) continue;
    const std::string name = other.attribute("name").value();
    problem.note_unused("the testset " + name + " is not judged",
                        name == "pretests" ? Unused::Kind::remark : Unused::Kind::gap);
  }
  const auto limit = [&](const char* name, double unit) {
    const pugi::xml_node node = package.child(testset, name);
    const double value = package.number(node, node.text().get()) / unit;
    if (value <= 0 || value > 1e6) package.reject(node, "this limit is out of range");
    return value;
  };
  problem.limits = {.cpu_seconds = limit("time-limit", 1000),
                    .memory_mib = limit("memory-limit", mib),
                    .output_mib = 256,
                    .checker_seconds = 60,
                    .too_slow_margin = 2,
                    .too_slow_margin_binds = false};
  CaseSettings& settings = *problem.settings;
  settings.input_file = file_name_for_stream(package, judging, "input-file");
  settings.output_file = file_name_for_stream(package, judging, "output-file");
  settings.validator_arguments[""] = {"--testset", "tests"};
  settings.validates_tidied = true;
  return testset;
}

void read_validator_tests(const PolygonSource& package, const pugi::xml_node& testset) {
  int number = 0;
  Words missing;
  for (const pugi::xml_node& node : testset.child("tests").children("test")) {
    const fs::path input = package.test_file(testset, "input-path-pattern", ++number);
    auto settings = std::make_shared<CaseSettings>(*package.problem.settings);
    settings->validator_arguments.clear();
    for (const std::string option : {"testset", "group"}) {
      const std::string value = node.attribute(option.c_str()).value();
      if (!value.empty()) append(settings->validator_arguments[""], {"--" + option, value});
    }
    const auto test =
        make_case({"validator test " + std::to_string(number), input, "", "", settings});
    const bool is_invalid = std::string_view(node.attribute("verdict").value()) == "invalid";
    if (fs::exists(input)) {
      (is_invalid ? package.problem.invalid_inputs : package.problem.valid_inputs).push_back(test);
    } else {
      missing.push_back(test->name);
    }
  }
  package.problem.note_unused("not checked, because its file is missing", missing,
                              Unused::Kind::gap_in_verify);
}

void read_checker_tests(const PolygonSource& package, const pugi::xml_node& testset) {
  int number = 0;
  Words unchecked;
  for (const pugi::xml_node& node : testset.child("tests").children("test")) {
    const std::string name = "checker test " + std::to_string(++number);
    const std::string verdict = node.attribute("verdict").value();
    const auto file = [&](const char* pattern) {
      return package.test_file(testset, pattern, number);
    };
    if (!is_one_of(verdict, {"ok", "wrong-answer", "presentation-error"}) ||
        !fs::exists(file("input-path-pattern"))) {
      unchecked.push_back(name);
      continue;
    }
    const TestCase test{name, file("input-path-pattern"), file("answer-path-pattern"), "",
                        package.problem.settings};
    package.problem.output_checks.push_back(
        {make_case(test), file("output-path-pattern"), verdict == "ok"});
  }
  package.problem.note_unused("not checked, because its file is missing or it expects a crash",
                              unchecked, Unused::Kind::gap_in_verify);
}

void read_assets(const PolygonSource& package, const pugi::xml_node& assets) {
  Problem& problem = package.problem;
  if (const pugi::xml_node interactor = assets.child("interactor")) {
    problem.judgement = Interactive{package.program(interactor)};
  }
  if (const pugi::xml_node checker =
          problem.is_interactive() ? assets.child("checker") : package.child(assets, "checker")) {
    problem.set_checkers({package.program(checker)});
    // An older testlib would take these options for the name of a report.
    if (program_mentions(problem.checkers()[0], {"checker.group", "checker.testset"})) {
      problem.settings->checker_arguments = problem.settings->validator_arguments[""];
    }
    read_checker_tests(package, checker.child("testset"));
  }
  for (const pugi::xpath_node& found : assets.select_nodes("validator | validators/validator")) {
    problem.validators.push_back(package.program(found.node()));
    read_validator_tests(package, found.node().child("testset"));
  }
}

std::optional<Expectation> meaning_of_tag(const std::string& tag) {
  using enum Verdict;
  const Expectation accepted{.permitted = {AC}, .required = {AC}, .is_lower_bound = true};
  const std::map<std::string, Expectation> meanings{
      {"main", accepted},
      {"accepted", accepted},
      {"wrong-answer", {{AC, WA}, {WA}}},
      {"presentation-error", {{AC, WA}, {WA}}},
      {"time-limit-exceeded", {.permitted = {AC, TLE}, .required = {TLE}, .is_upper_bound = true}},
      {"memory-limit-exceeded", {{AC, MLE}, {MLE}}},
      {"time-limit-exceeded-or-accepted", {{AC, TLE}}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {{AC, TLE, MLE}, {TLE, MLE}}},
      {"rejected", {{}, {WA, TLE, RTE}}},
      {"failed", {{}, {WA, TLE, RTE}}}};
  return meanings.contains(tag) ? std::optional(meanings.at(tag)) : std::nullopt;
}

// An extra tag says what a solution must get on one group.
void read_extra_tag(const PolygonSource& package, const pugi::xml_node& extra,
                    Submission& submission) {
  Problem& problem = package.problem;
  std::optional<Expectation> expected = meaning_of_tag(extra.attribute("tag").value());
  const auto group =
      std::ranges::find(problem.root.groups, extra.attribute("group").value(), &Group::name);
  if (!expected || group == problem.root.groups.end()) {
    return problem.note_unused(
        package.place(extra) + ": the extra tag is not checked; it needs a verdict and a group",
        Unused::Kind::gap_in_verify);
  }
  expected->scope = mapped(group->cases, &TestCase::name);
  submission.expectations.push_back(*expected);
}

void read_solutions(const PolygonSource& package) {
  Problem& problem = package.problem;
  std::set<fs::path> listed;
  for (const pugi::xml_node& node :
       package.root().child("assets").child("solutions").children("solution")) {
    const std::string tag = node.attribute("tag").value();
    listed.insert(package.path(node, node.child("source").attribute("path").as_string("none")));
    if (tag == "do-not-run") continue;
    const ProgramSpec program = package.program(node);
    std::optional<Expectation> expected = meaning_of_tag(tag);
    if (!expected) package.reject(node, "the tag '" + tag + "' is unknown");
    // Where a checker gives points, falling short of them is a way to be wrong.
    if (problem.is_scored && is_one_of(tag, {"rejected", "failed"})) {
      expected = {.is_partial = true};
    }
    Submission& submission = problem.submissions.emplace_back(
        Submission{program.source.filename(), program.source, program, {*expected}});
    for (const pugi::xml_node& extra : node.child("extra-tags").children("extra-tag")) {
      read_extra_tag(package, extra, submission);
    }
    if (tag == "main") problem.reference = program;
  }
  const Words unlisted = names_in(problem.folder / "solutions", [&](const fs::path& file) {
    return is_source_name(file) && !listed.contains(file);
  });
  problem.note_unused("not run, because problem.xml does not list it", unlisted,
                      Unused::Kind::gap_in_verify);
}

// Such as a grader that is compiled with each solution.
void read_solution_resources(const PolygonSource& package) {
  const std::map<std::string, std::string> codes{
      {"cpp", "cpp"}, {"c.", "c"}, {"java", "java"}, {"python", "python3"}, {"kotlin", "kotlin"}};
  for (const pugi::xml_node& file : package.resources().children("file")) {
    if (!file.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
    const std::string types = ';' + std::string(file.attribute("for-types").value());
    const std::string path = file.attribute("path").value();
    bool is_added = false;
    for (const auto& [prefix, code] : codes) {
      if (!contains(types, ';' + prefix)) continue;
      add_to_driver(package.problem.drivers[code], package.path(file, path));
      is_added = true;
    }
    if (!is_added) {
      package.problem.remark(path + " is not added to solutions, since its language is unknown");
    }
  }
}

void read_statements(const PolygonSource& package) {
  Problem& problem = package.problem;
  const pugi::xml_node root = package.root();
  const pugi::xml_node english =
      root.child("names").find_child_by_attribute("name", "language", "english");
  problem.title =
      (english.empty() ? root.child("names").child("name") : english).attribute("value").value();
  for (const pugi::xml_node& statement : root.child("statements").children("statement")) {
    const fs::path file = package.path(statement, statement.attribute("path").as_string("none"));
    if (!fs::is_regular_file(file)) continue;
    const bool is_english = std::string_view(statement.attribute("language").value()) == "english";
    Paths& printed = problem.publication.statements;
    if (file.extension() == ".pdf" && (is_english || printed.empty())) printed = {file};
    if (file.extension() == ".tex" && (is_english || problem.statement.file.empty())) {
      problem.statement.file = file;
    }
  }
}

}  // namespace

bool is_polygon_package(const fs::path& folder) {
  return fs::is_regular_file(folder / "problem.xml");
}

void read_polygon_package(Problem& problem) {
  const PolygonSource package{problem};
  const pugi::xml_node root = package.root();
  if (std::string_view(root.name()) != "problem") package.reject(root, "expected <problem>");
  const pugi::xml_node testset = read_judging(package, package.child(root, "judging"));
  read_assets(package, package.child(root, "assets"));
  read_polygon_tests(package, testset);
  read_solutions(package);
  read_solution_resources(package);
  read_statements(package);
  problem.no_cases_message = "problem.xml lists no test";
  problem.save.reference = problem.folder / "solutions";
  problem.read_from = {problem.folder / "problem.xml", problem.folder / "files"};
}

}  // namespace judge
