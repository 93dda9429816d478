#include "remote/domjudge_choices.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/error.hpp"
#include "base/file_text.hpp"

namespace judge {
namespace {

using nlohmann::json;

template <class Test>
json those_of(const json& list, const Test& holds) {
  json kept = json::array();
  for (const json& item : list) {
    if (holds(item)) kept.push_back(item);
  }
  return kept;
}

// Those that have the name under the first of the keys under which any has it.
json called(const json& list, std::initializer_list<const char*> keys, const std::string& name) {
  for (const char* key : keys) {
    json found = those_of(list, [&](const json& item) {
      return !name.empty() && lowercase(member_text(item, key)) == lowercase(name);
    });
    if (!found.empty()) return found;
  }
  return json::array();
}

std::string choices(const json& list, const char* key) {
  Words names;
  for (const json& item : list) names.push_back(member_text(item, key));
  return names.empty() ? "there is none" : "there is " + join(names, ", ");
}

Words extensions_of(const json& language) {
  Words extensions;
  for (const json& extension : language.value("extensions", json::array())) {
    if (extension.is_string()) extensions.push_back('.' + extension.get<std::string>());
  }
  return extensions;
}

json with_extension(const json& languages, const Words& wanted) {
  return those_of(languages, [&](const json& language) {
    const Words own = extensions_of(language);
    return std::ranges::find_first_of(own, wanted) != own.end();
  });
}

bool is_python2(const json& language) {
  const std::string names =
      lowercase(member_text(language, "id") + '/' + member_text(language, "name"));
  return contains_any(replace_all(names, " ", ""), {"py2", "python2"});
}

}  // namespace

std::string member_text(const json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return {};
  return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
}

json choose_contest(const json& contests, const Entry& entry) {
  const json found =
      entry.contest.empty() ? contests : called(contests, {"id", "shortname"}, entry.contest);
  if (found.size() != 1) {
    throw Error("name the contest with --contest or SUBMITCONTEST: " +
                choices(contests, "shortname"));
  }
  if (member_text(found[0], "allow_submit") == "false") {
    throw Error("the contest " + member_text(found[0], "shortname") +
                " is paused: it takes no submissions at the moment");
  }
  return found[0];
}

// An imported title is the name, perhaps after the label: "A. Hello" or "A - Hello".
json choose_problem(const json& problems, const Entry& entry) {
  json found = called(problems, {"id", "label", "name"}, entry.problem);
  const json labelled =
      entry.problem_is_chosen ? json::array() : called(problems, {"label"}, entry.problem);
  const json titled = those_of(problems, [&](const json& problem) {
    const std::string name = member_text(problem, "name");
    const std::string label = member_text(problem, "label");
    return !entry.title.empty() &&
           (lowercase(entry.title) == lowercase(name) ||
            is_one_of(entry.title,
                      {label + ". " + name, label + " - " + name, label + ": " + name}));
  });
  if (found.empty()) found = titled;
  if (found.empty()) {
    throw Error(fmt::format("DOMjudge has no problem '{}'; name it with --problem: {}",
                            entry.problem, choices(problems, "label")));
  }
  const auto disagree = [&](const json& others) {
    return !others.empty() && std::ranges::count(others, found[0]) == 0;
  };
  if (found.size() > 1 || disagree(titled) || disagree(labelled)) {
    throw Error("its name and title fit several problems; name one with --problem: " +
                choices(problems, "label"));
  }
  return found[0];
}

json choose_language(const json& languages, const Entry& entry) {
  json found = called(languages, {"id", "name"}, entry.chosen_language);
  if (found.empty() && !entry.chosen_language.empty()) {
    found = with_extension(languages, {'.' + entry.chosen_language});
  }
  if (entry.chosen_language.empty()) {
    const json usable = those_of(languages, [&](const json& language) {
      return entry.language != "Python 3" || !is_python2(language);
    });
    found = with_extension(usable, {fs::path(entry.file_name).extension()});
    if (found.empty()) found = with_extension(usable, entry.extensions);
    if (const json same = called(found, {"name"}, entry.language); same.size() == 1) found = same;
  }
  if (found.size() == 1) return found[0];
  throw Error(fmt::format("the contest has {} for {}; choose with --language: {}",
                          found.empty() ? "no language" : "several languages",
                          entry.chosen_language.empty() ? entry.language : entry.chosen_language,
                          choices(found.empty() ? languages : found, "id")));
}

std::string file_name_for(const json& language, const Entry& entry) {
  const Words taken = extensions_of(language);
  fs::path name = entry.file_name;
  if (taken.empty() || std::ranges::count(taken, name.extension().string()) > 0) return name;
  return name.replace_extension(taken[0]);
}

}  // namespace judge
