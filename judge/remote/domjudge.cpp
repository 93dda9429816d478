#include "remote/domjudge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace judge {
namespace {

using nlohmann::json;

// Old servers give ids as numbers.
std::string member_text(const json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return {};
  return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
}

std::string choices(const json& list, const char* key) {
  Words names;
  for (const json& item : list) names.push_back(member_text(item, key));
  return names.empty() ? "there is none" : "there is " + join(names, ", ");
}

const json* find_by(const json& list, std::initializer_list<const char*> keys,
                    const std::string& wanted) {
  for (const char* key : keys) {
    for (const json& item : list) {
      if (!wanted.empty() && lowercase(member_text(item, key)) == lowercase(wanted)) return &item;
    }
  }
  return nullptr;
}

// An imported title is the name, perhaps after the label: "A. Hello" or "A - Hello".
const json* find_problem(const json& problems, const Entry& entry) {
  if (const json* found = find_by(problems, {"id", "label", "name"}, entry.problem)) return found;
  if (const json* found = find_by(problems, {"name"}, entry.title)) return found;
  for (const json& problem : problems) {
    for (const char* separator : {". ", " - ", ": "}) {
      if (entry.title == member_text(problem, "label") + separator + member_text(problem, "name")) {
        return &problem;
      }
    }
  }
  return nullptr;
}

const json* find_language(const json& languages, const std::string& file_name) {
  const std::string extension = file_name.substr(file_name.rfind('.') + 1);
  for (const json& language : languages) {
    if (std::ranges::count(language.value("extensions", json::array()), json(extension)) > 0) {
      return &language;
    }
  }
  return nullptr;
}

SubmissionStatus progress_of_type(const std::string& type) {
  using enum Verdict;
  const std::map<std::string, SubmissionStatus> known{{"AC", {"Accepted", AC}},
                                                      {"WA", {"Wrong Answer", WA}},
                                                      {"TLE", {"Time Limit Exceeded", TLE}},
                                                      {"RTE", {"Run-Time Error", RTE}},
                                                      {"MLE", {"Memory Limit Exceeded", MLE}},
                                                      {"OLE", {"Output Limit Exceeded", OLE}},
                                                      {"CE", {"Compile Error", CE}},
                                                      {"NO", {"No Output", WA}},
                                                      {"JE", {"Judging Error", JE}},
                                                      {"IE", {"Internal Error", JE}}};
  return known.contains(type) ? known.at(type) : SubmissionStatus{"Rejected (" + type + ')', WA};
}

}  // namespace

Domjudge::Domjudge(std::string base_url, Entry entry, HttpClient::Options options)
    : base_url_(std::move(base_url)), entry_(std::move(entry)), http_(std::move(options)) {
  if (!base_url_.ends_with('/')) base_url_ += '/';
}

json Domjudge::get_list(const std::string& url) {
  const HttpResponse response = http_.get(url);
  if (response.status == 401 || response.status == 429) throw_refusal(response);
  json list = json::parse(response.body, nullptr, false);
  const auto is_object = [](const json& item) { return item.is_object(); };
  if (response.status == 200 && list.is_array() &&
      std::all_of(list.begin(), list.end(), is_object)) {
    return list;
  }
  throw Error("no list from DOMjudge: " + shown_url(url) + ' ' + describe_response(response));
}

void Domjudge::choose_contest() {
  json contests = get_list(base_url_ + "api/contests");
  contests.erase(std::remove_if(contests.begin(), contests.end(),
                                [](const json& contest) {
                                  return member_text(contest, "allow_submit") == "false";
                                }),
                 contests.end());
  const json* contest = entry_.contest.empty() && contests.size() == 1
                            ? &contests[0]
                            : find_by(contests, {"id", "shortname"}, entry_.contest);
  if (contest == nullptr) {
    throw Error(fmt::format("name an open contest with --contest or SUBMITCONTEST: {}",
                            choices(contests, "shortname")));
  }
  contest_url_ = base_url_ + "api/contests/" + url_escape(member_text(*contest, "id"));
  entry_.contest = member_text(*contest, "shortname");
}

std::string Domjudge::plan() {
  choose_contest();
  const json problems = get_list(contest_url_ + "/problems");
  const json* problem = find_problem(problems, entry_);
  if (problem == nullptr) {
    throw Error(fmt::format("DOMjudge has no problem '{}'; name it with --problem: {}",
                            entry_.problem, choices(problems, "label")));
  }
  const json languages = get_list(contest_url_ + "/languages");
  const json* language = find_language(languages, entry_.file_name);
  if (language == nullptr) {
    throw Error(fmt::format("the contest has no language for {}: {}", entry_.file_name,
                            choices(languages, "name")));
  }

  fields_ = {{"problem", member_text(*problem, "id")}, {"language", member_text(*language, "id")}};
  if (member_text(*language, "entry_point_required") == "true") {
    fields_.push_back(
        {"entry_point", entry_.entry_point.empty() ? entry_.file_name : entry_.entry_point});
  }
  fields_.push_back({"code[]", entry_.source, entry_.file_name});
  return fmt::format("{} for problem {} ({}) of contest {} at {}", member_text(*language, "name"),
                     member_text(*problem, "label"), member_text(*problem, "name"), entry_.contest,
                     shown_url(base_url_));
}

std::string Domjudge::submit() {
  const std::string team_page = shown_url(base_url_ + "team");
  const HttpResponse response = send_once(
      [&] { return http_.post_multipart(contest_url_ + "/submissions", fields_); }, team_page);
  if (response.status / 100 != 2) throw_refusal(response);
  submission_id_ = member_text(json::parse(response.body, nullptr, false), "id");
  if (submission_id_.empty()) {
    throw_in_doubt("DOMjudge gave no submission id; it " + describe_response(response), team_page);
  }
  return team_page + "/submission/" + url_escape(submission_id_);
}

void Domjudge::throw_refusal(const HttpResponse& response) const {
  if (response.status == 401) {
    throw Error("DOMjudge rejects the credentials, or got none; check the entry in ~/.netrc for " +
                shown_url(base_url_));
  }
  std::string said = member_text(json::parse(response.body, nullptr, false), "message");
  if (said.empty()) said = "it " + describe_response(response);
  if (response.status != 429) throw Error("DOMjudge refused the submission: " + said);
  const std::string wait =
      response.retry_after_seconds > 0 ? fmt::format(" {} s", response.retry_after_seconds) : "";
  throw Error(
      fmt::format("DOMjudge's rate limit is reached; wait{}, then submit again: {}", wait, said));
}

// A team sees only finished judgements, so the list is empty until then.
SubmissionStatus Domjudge::progress() {
  SubmissionStatus progress{"waiting"};
  for (const json& judgement :
       get_list(contest_url_ + "/judgements?submission_id=" + url_escape(submission_id_))) {
    std::string type = member_text(judgement, "judgement_type_id");
    if (type.empty()) type = member_text(judgement, "simplified_judgement_type_id");
    const bool superseded =
        member_text(judgement, "current") == "false" || member_text(judgement, "valid") == "false";
    const std::string owner = member_text(judgement, "submission_id");
    if (!type.empty() && !superseded && (owner.empty() || owner == submission_id_)) {
      progress = progress_of_type(type);
    }
  }
  return progress;
}

}  // namespace judge
