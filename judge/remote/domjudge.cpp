#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>
#include <map>
#include <vector>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/text.hpp"
#include "remote/online_judge.hpp"

namespace judge {
namespace {

using nlohmann::json;
using JsonList = std::vector<json>;

// A member of one of DOMjudge's objects, or nothing. Old servers give ids as numbers.
std::string member_text(const json& object, const char* key) {
  if (!object.contains(key) || object[key].is_null()) return {};
  return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
}

// Those that have the name under the first of the keys under which any has it.
JsonList called(const JsonList& list, std::initializer_list<const char*> keys,
                const std::string& name) {
  for (const char* key : keys) {
    JsonList found = filtered(list, [&](const json& item) {
      return !name.empty() && lowercase(member_text(item, key)) == lowercase(name);
    });
    if (!found.empty()) return found;
  }
  return {};
}

std::string choices(const JsonList& list, const char* key) {
  const Words names = mapped(list, [&](const json& item) { return member_text(item, key); });
  return names.empty() ? "there is none" : "there is " + join(names, ", ");
}

Words extensions_of(const json& language) {
  Words extensions;
  for (const json& extension : language.value("extensions", json::array())) {
    if (extension.is_string()) extensions.push_back('.' + extension.get<std::string>());
  }
  return extensions;
}

JsonList with_extension(const JsonList& languages, const Words& wanted) {
  return filtered(languages, [&](const json& language) {
    const Words own = extensions_of(language);
    return std::ranges::find_first_of(own, wanted) != own.end();
  });
}

bool is_rival(const json& language, const Entry& entry) {
  const std::string names =
      lowercase(member_text(language, "id") + '/' + member_text(language, "name"));
  return std::ranges::any_of(entry.rival_languages, [&](const std::string& rival) {
    return contains(replace_all(names, " ", ""), rival);
  });
}

// These three choose from the server's lists. Where a choice would be a guess, they ask for it.

json choose_contest(const JsonList& contests, const Entry& entry) {
  const JsonList found =
      entry.contest.empty() ? contests : called(contests, {"id", "shortname"}, entry.contest);
  if (found.size() != 1) {
    throw Error("name the contest with --contest or SUBMITCONTEST: {}",
                choices(contests, "shortname"));
  }
  if (member_text(found[0], "allow_submit") == "false") {
    throw Error("the contest {} is paused: it takes no submissions at the moment",
                member_text(found[0], "shortname"));
  }
  return found[0];
}

// An imported title is the name, perhaps after the label: "A. Hello" or "A - Hello".
json choose_problem(const JsonList& problems, const Entry& entry) {
  JsonList found = called(problems, {"id", "label", "name"}, entry.problem);
  const JsonList labelled =
      entry.problem_is_chosen ? JsonList() : called(problems, {"label"}, entry.problem);
  const JsonList titled = filtered(problems, [&](const json& problem) {
    const std::string name = member_text(problem, "name");
    const std::string label = member_text(problem, "label");
    return !entry.title.empty() &&
           (lowercase(entry.title) == lowercase(name) ||
            is_one_of(entry.title,
                      {label + ". " + name, label + " - " + name, label + ": " + name}));
  });
  if (found.empty()) found = titled;
  if (found.empty()) {
    throw Error("DOMjudge has no problem '{}'; name it with --problem: {}", entry.problem,
                choices(problems, "label"));
  }
  const auto disagree = [&](const JsonList& others) {
    return !others.empty() && !contains(others, found[0]);
  };
  if (found.size() > 1 || disagree(titled) || disagree(labelled)) {
    throw Error("its name and title fit several problems; name one with --problem: {}",
                choices(problems, "label"));
  }
  return found[0];
}

json choose_language(const JsonList& languages, const Entry& entry) {
  JsonList found = called(languages, {"id", "name"}, entry.chosen_language);
  if (found.empty() && !entry.chosen_language.empty()) {
    found = with_extension(languages, {'.' + entry.chosen_language});
  }
  if (entry.chosen_language.empty()) {
    const JsonList usable =
        filtered(languages, [&](const json& language) { return !is_rival(language, entry); });
    found = with_extension(usable, {fs::path(entry.file_name).extension()});
    if (found.empty()) found = with_extension(usable, entry.extensions);
    const JsonList same = called(found, {"name"}, entry.language);
    if (same.size() == 1) found = same;
  }
  if (found.size() == 1) return found[0];
  throw Error("the contest has {} for {}; choose with --language: {}",
              found.empty() ? "no language" : "several languages",
              entry.chosen_language.empty() ? entry.language : entry.chosen_language,
              choices(found.empty() ? languages : found, "id"));
}

// The file's name, with an extension that the server takes for the language.
std::string file_name_for(const json& language, const Entry& entry) {
  const Words taken = extensions_of(language);
  fs::path name = entry.file_name;
  if (taken.empty() || contains(taken, name.extension().string())) return name;
  return name.replace_extension(taken[0]);
}

using Moment = std::chrono::sys_seconds;

// From 2026-01-31T12:00:00.000+01:00, or the same with Z.
std::optional<Moment> parse_moment(const std::string& text) {
  std::tm fields{};
  const char* rest = strptime(text.c_str(), "%FT%T", &fields);
  if (rest == nullptr) return std::nullopt;
  strptime(rest + std::strspn(rest, ".0123456789"), "%z", &fields);
  const long offset = fields.tm_gmtoff;
  return Moment(std::chrono::seconds(timegm(&fields) - offset));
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

class Domjudge : public OnlineJudge {
 public:
  Domjudge(std::string base_url, Entry entry, HttpClient::Options options)
      : base_url_(std::move(base_url)), entry_(std::move(entry)), http_(std::move(options)) {
    if (!base_url_.ends_with('/')) base_url_ += '/';
  }

  std::string plan() override {
    const json contest = choose_contest(get_list(base_url_ + "api/contests"), entry_);
    contest_url_ = base_url_ + "api/contests/" + url_escape(member_text(contest, "id"));
    const json problem = choose_problem(get_list(contest_url_ + "/problems"), entry_);
    const json language = choose_language(get_list(contest_url_ + "/languages"), entry_);
    end_ = parse_moment(member_text(contest, "end_time"));
    is_too_late_ = has_ended();

    const std::string file_name = file_name_for(language, entry_);
    fields_ = {{"problem", member_text(problem, "id")}, {"language", member_text(language, "id")}};
    if (member_text(language, "entry_point_required") == "true") {
      const bool is_class = !entry_.entry_point.empty() && entry_.entry_point != entry_.file_name;
      fields_.push_back({"entry_point", is_class ? entry_.entry_point : file_name});
    }
    fields_.push_back({"code[]", entry_.source, file_name});
    return fmt::format("{} for problem {} ({}) of contest {}{} at {}",
                       member_text(language, "name"), member_text(problem, "label"),
                       member_text(problem, "name"), member_text(contest, "shortname"),
                       is_too_late_ ? ", which has ended," : "", shown_url(base_url_));
  }

  std::string submit() override {
    const std::string team_page = shown_url(base_url_ + "team");
    const HttpResponse response = send_once(
        [&] { return http_.post_multipart(contest_url_ + "/submissions", fields_); }, team_page);
    if (response.status / 100 != 2) throw_refusal(response);
    const json receipt = json::parse(response.body, nullptr, false);
    submission_id_ = member_text(receipt, "id");
    if (end_ && parse_moment(member_text(receipt, "time")) >= end_) is_too_late_ = true;
    if (submission_id_.empty()) {
      throw_in_doubt("DOMjudge gave no submission id; it " + describe_response(response),
                     team_page);
    }
    return team_page + "/submission/" + url_escape(submission_id_);
  }

  // A team sees only finished judgements, so the list is empty until then.
  SubmissionStatus progress() override {
    SubmissionStatus progress{.text = is_too_late_ ? "the contest has ended" : "waiting",
                              .is_hopeless = is_too_late_};
    for (const json& judgement :
         get_list(contest_url_ + "/judgements?submission_id=" + url_escape(submission_id_))) {
      std::string type = member_text(judgement, "judgement_type_id");
      if (type.empty()) type = member_text(judgement, "simplified_judgement_type_id");
      const bool superseded = member_text(judgement, "current") == "false" ||
                              member_text(judgement, "valid") == "false";
      const std::string owner = member_text(judgement, "submission_id");
      if (!type.empty() && !superseded && (owner.empty() || owner == submission_id_)) {
        progress = progress_of_type(type);
        if (const auto score = parse_number<double>(member_text(judgement, "score"))) {
          progress.text += fmt::format(", score {}", *score);
        }
      }
    }
    return progress;
  }

 private:
  JsonList get_list(const std::string& url) {
    const HttpResponse response = http_.get(url);
    if (response.status == 401 || response.status == 429) throw_refusal(response);
    const json list = json::parse(response.body, nullptr, false);
    if (response.status == 200 && list.is_array()) {
      JsonList items(list.begin(), list.end());
      if (std::ranges::all_of(items, &json::is_object)) return items;
    }
    const std::string failure =
        "no list from DOMjudge: " + shown_url(url) + ' ' + describe_response(response);
    if (response.forbids()) throw Forbidden(failure);
    throw Error(failure);
  }

  // By the server's own clock, unless it does not say.
  bool has_ended() {
    using namespace std::chrono;
    if (end_ && *end_ > floor<seconds>(system_clock::now())) return false;
    const json state = json::parse(http_.get(contest_url_ + "/state").body, nullptr, false);
    return state.contains("ended") ? !state["ended"].is_null() : end_.has_value();
  }

  [[noreturn]] void throw_refusal(const HttpResponse& response) const {
    if (response.status == 401) {
      throw Forbidden("DOMjudge rejects the credentials, or got none; check the entry in {} for {}",
                      netrc_file().string(), shown_url(base_url_));
    }
    std::string said = member_text(json::parse(response.body, nullptr, false), "message");
    if (said.empty()) said = "it " + describe_response(response);
    if (response.status != 429) throw Error("DOMjudge refused the submission: {}", said);
    const std::string wait =
        response.retry_after_seconds > 0 ? fmt::format(" {} s", response.retry_after_seconds) : "";
    throw Error("DOMjudge's rate limit is reached; wait{}, then submit again: {}", wait, said);
  }

  std::string base_url_;
  Entry entry_;
  HttpClient http_;
  std::string contest_url_;
  std::vector<FormField> fields_;
  std::string submission_id_;
  std::optional<Moment> end_;  // Of the contest.
  bool is_too_late_ = false;   // DOMjudge shows a team no judgement of such a submission.
};

}  // namespace

std::unique_ptr<OnlineJudge> connect_to_domjudge(std::string base_url, Entry entry,
                                                 HttpClient::Options options) {
  return std::make_unique<Domjudge>(std::move(base_url), std::move(entry), std::move(options));
}

}  // namespace judge
