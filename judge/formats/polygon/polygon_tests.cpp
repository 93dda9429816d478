#include "formats/polygon/polygon_source.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <set>

namespace judge {
namespace {

class TestsetReader {
 public:
  TestsetReader(const PolygonSource& package, const pugi::xml_node& testset)
      : package_(package),
        problem_(package.problem),
        testset_(testset),
        recipe_{problem_.folder / "problem.xml", {}, problem_.workspace / "cases/.stamps"} {
    const auto has_points = [](const pugi::xpath_node& found) {
      return found.node().attribute("points").as_double() > 0;
    };
    const pugi::xpath_node_set priced = testset.select_nodes("tests/test | groups/group");
    problem_.is_scored = std::any_of(priced.begin(), priced.end(), has_points);
  }

  void read() {
    int number = 0;
    for (const pugi::xml_node& test : package_.child(testset_, "tests").children("test")) {
      read_test(test, ++number);
    }
    if (const pugi::xml_node count = testset_.child("test-count");
        !count.empty() && count.text().as_int() != number) {
      package_.reject(count, fmt::format("the testset lists {}, and not {}",
                                         counted(number, "test"), count.text().get()));
    }
    for (const pugi::xml_node& group : testset_.child("groups").children("group")) {
      read_policy(group);
    }
    name_undeclared_groups();
    if (problem_.is_scored) add_up_maxima();
    if (!recipe_.lines.empty()) problem_.recipe = std::move(recipe_);
    name_unlisted();
  }

 private:
  bool points_are_percent() const {
    return testset_.parent().attribute("treat-points-from-checker-as-percent").as_bool();
  }

  Group& group_named(const std::string& name) {
    if (name.empty()) return problem_.root;
    std::vector<Group>& groups = problem_.root.groups;
    if (const auto found = std::ranges::find(groups, name, &Group::name); found != groups.end()) {
      return *found;
    }
    Group& group = groups.emplace_back();
    group.name = name;
    *group.settings = *problem_.settings;
    Words& arguments = group.settings->validator_arguments[""];
    append(arguments, {"--group", name});
    if (!group.settings->checker_arguments.empty()) group.settings->checker_arguments = arguments;
    return group;
  }

  void read_test(const pugi::xml_node& node, int number) {
    Group& group = group_named(node.attribute("group").value());
    const fs::path input = package_.test_file(testset_, "input-path-pattern", number);
    const fs::path answer = package_.test_file(testset_, "answer-path-pattern", number);
    listed_.insert({input, answer});
    const auto test = make_case({fmt::format("{:02}", number), input, answer, "", group.settings,
                                 node.attribute("sample").as_bool()});
    if (problem_.is_scored) {
      const pugi::xml_attribute points = node.attribute("points");
      const double worth = points.empty() ? 0 : package_.number(node, points.value());
      test->scoring =
          std::make_shared<CaseScoring>(CaseScoring{.accepted = worth,
                                                    .given = CaseScoring::Given::optionally,
                                                    .is_bounded = worth > 0,
                                                    .points_are_percent = points_are_percent(),
                                                    .may_be_negative = false});
    }
    problem_.cases.push_back(group.cases.emplace_back(test));

    RecipeLine line{.name = test->name, .place = package_.place(node), .test = test};
    const bool is_generated = !node.attribute("cmd").empty();
    const bool is_stored = fs::exists(input);
    if (is_generated) read_command(node, line, is_stored);
    if (is_stored && fs::exists(answer)) return;
    if (!is_stored && !is_generated) {
      package_.reject(node,
                      "there is no file " + shown_path(input) + ", and no command that makes it");
    }
    if (is_stored) line.stored_input = input;
    test->input = problem_.workspace / "cases" / (test->name + ".in");
    test->answer = problem_.workspace / "cases" / (test->name + ".ans");
    recipe_.lines.push_back(std::move(line));
  }

  // A full package needs no generator, and may have none.
  void read_command(const pugi::xml_node& node, RecipeLine& line, bool is_stored) {
    const Words words = split_words(node.attribute("cmd").value());
    for (const pugi::xml_node& executable :
         package_.root().child("files").child("executables").children("executable")) {
      const fs::path source =
          package_.path(executable, executable.child("source").attribute("path").value());
      if (words.empty() || source.stem() != fs::path(words[0]).stem() ||
          (is_stored && !fs::exists(source))) {
        continue;
      }
      line.generator = package_.program(executable);
      line.arguments = {words.begin() + 1, words.end()};
      line.written_file = node.attribute("from-file").value();
      if (!line.written_file.empty()) return;
      // testlib seeds itself from all its arguments, so one more gives another input of the kind.
      problem_.stress_generators.push_back({line.generator, line.arguments});
      problem_.stress_generators.back().arguments.emplace_back("{seed}");
      return;
    }
    if (!is_stored) {
      package_.reject(node, fmt::format("no executable of the package runs '{}'",
                                        node.attribute("cmd").value()));
    }
  }

  void read_policy(const pugi::xml_node& node) {
    const std::string name = node.attribute("name").value();
    if (!contains(problem_.root.groups, name, &Group::name)) {
      problem_.remark(package_.place(node) + ": the group " + name + " has no tests");
      return;
    }
    Group& group = group_named(name);
    const std::string policy = node.attribute("points-policy").as_string("each-test");
    if (!is_one_of(policy, {"complete-group", "each-test"})) {
      package_.reject(node, "the points policy '" + policy + "' is unknown");
    }
    if (policy == "complete-group" && problem_.is_scored) {
      group.rule.scores = points_are_percent() ? AggregationRule::Scores::lowest_share
                                               : AggregationRule::Scores::all_or_nothing;
      const double points = package_.number(node, node.attribute("points").as_string("0"));
      if (points > 0) group.rule.max_score = points;
    }
    for (const pugi::xml_node& dependency : node.child("dependencies").children("dependency")) {
      const std::string required = dependency.attribute("group").value();
      if (!contains(problem_.root.groups, required, &Group::name) || depends_on(required, name)) {
        package_.reject(dependency,
                        "the group '" + required + "' has no tests, or depends on this one");
      }
      if (problem_.is_scored) group.rule.required_groups.push_back(required);
    }
  }

  void name_undeclared_groups() const {
    const pugi::xml_node declared = testset_.child("groups");
    for (const Group& group : problem_.root.groups) {
      if (declared.first_child().empty() ||
          !declared.find_child_by_attribute("group", "name", group.name.c_str()).empty()) {
        continue;
      }
      problem_.remark(package_.place(declared) + ": the group " + group.name +
                      " is not declared, so it pays for each test and needs no other");
    }
  }

  bool depends_on(const std::string& group, const std::string& other) {
    std::set<std::string> seen{group};
    for (Words open{group}; !open.empty();) {
      const Words required = group_named(open.back()).rule.required_groups;
      open.pop_back();
      std::ranges::copy_if(required, std::back_inserter(open),
                           [&](const std::string& name) { return seen.insert(name).second; });
    }
    return seen.contains(other);
  }

  void add_up_maxima() {
    const auto worth = [](const Group& group) {
      double sum = 0;
      for (const CaseRef& test : group.cases) sum += test->scoring->accepted;
      for (const Group& below : group.groups) sum += below.rule.max_score.value();
      return std::round(sum * 1e9) / 1e9;
    };
    for (Group& group : problem_.root.groups) {
      group.rule.max_score = group.rule.max_score.value_or(worth(group));
    }
    problem_.root.rule.max_score = worth(problem_.root);
  }

  void name_unlisted() const {
    const fs::path first = package_.test_file(testset_, "input-path-pattern", 1);
    const Words unlisted = names_in(first.parent_path(), [&](const fs::path& file) {
      return !listed_.contains(file) && is_digit(file.filename().native()[0]);
    });
    problem_.note_unused("not judged, because problem.xml does not list it", unlisted);
  }

  const PolygonSource& package_;
  Problem& problem_;
  pugi::xml_node testset_;
  Recipe recipe_;
  std::set<fs::path> listed_;
};

}  // namespace

void read_polygon_tests(const PolygonSource& package, const pugi::xml_node& testset) {
  TestsetReader(package, testset).read();
}

}  // namespace judge
