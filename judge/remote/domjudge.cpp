#include "remote/domjudge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "remote/domjudge_choices.hpp"

namespace judge {
namespace {

using nlohmann::json;

using Moment = std::chrono::sys_seconds;

// From 2026-01-31T12:00:00.000+01:00, or the same with Z.
std::optional<Moment> parse_moment(const std::string& text) {
  using namespace std::chrono;
  const auto part = [&](std::size_t at, std::size_t digits) {
    return at < text.size() ? parse_number<int>(text.substr(at, digits)).value_or(0) : 0;
  };
  const year_month_day date = year(part(0, 4)) / part(5, 2) / part(8, 2);
  if (!date.ok()) return std::nullopt;
  const Moment local =
      sys_days(date) + hours(part(11, 2)) + minutes(part(14, 2)) + seconds(part(17, 2));
  const std::size_t zone = text.find_first_of("+-", 19);
  if (zone == std::string::npos) return local;
  const minutes offset =
      hours(part(zone + 1, 2)) + minutes(text.size() > zone + 3 ? part(text.size() - 2, 2) : 0);
  return text[zone] == '+' ? local - offset : local + offset;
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
  const std::string failure =
      "no list from DOMjudge: " + shown_url(url) + ' ' + describe_response(response);
  if (response.forbids()) throw Forbidden(failure);
  throw Error(failure);
}

// By the server's own clock, unless it does not say.
bool Domjudge::has_ended(const json& contest) {
  const std::optional<Moment> end = parse_moment(member_text(contest, "end_time"));
  if (end && *end > std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())) {
    return false;
  }
  const json state = json::parse(http_.get(contest_url_ + "/state").body, nullptr, false);
  return state.contains("ended") ? !state["ended"].is_null() : end.has_value();
}

std::string Domjudge::plan() {
  const json contest = choose_contest(get_list(base_url_ + "api/contests"), entry_);
  contest_url_ = base_url_ + "api/contests/" + url_escape(member_text(contest, "id"));
  const json problem = choose_problem(get_list(contest_url_ + "/problems"), entry_);
  const json language = choose_language(get_list(contest_url_ + "/languages"), entry_);
  end_time_ = member_text(contest, "end_time");
  is_too_late_ = has_ended(contest);

  const std::string file_name = file_name_for(language, entry_);
  fields_ = {{"problem", member_text(problem, "id")}, {"language", member_text(language, "id")}};
  if (member_text(language, "entry_point_required") == "true") {
    const bool is_class = !entry_.entry_point.empty() && entry_.entry_point != entry_.file_name;
    fields_.push_back({"entry_point", is_class ? entry_.entry_point : file_name});
  }
  fields_.push_back({"code[]", entry_.source, file_name});
  return fmt::format("{} for problem {} ({}) of contest {}{} at {}", member_text(language, "name"),
                     member_text(problem, "label"), member_text(problem, "name"),
                     member_text(contest, "shortname"), is_too_late_ ? ", which has ended," : "",
                     shown_url(base_url_));
}

std::string Domjudge::submit() {
  const std::string team_page = shown_url(base_url_ + "team");
  const HttpResponse response = send_once(
      [&] { return http_.post_multipart(contest_url_ + "/submissions", fields_); }, team_page);
  if (response.status / 100 != 2) throw_refusal(response);
  const json receipt = json::parse(response.body, nullptr, false);
  submission_id_ = member_text(receipt, "id");
  if (const auto end = parse_moment(end_time_);
      end && parse_moment(member_text(receipt, "time")) >= end) {
    is_too_late_ = true;
  }
  if (submission_id_.empty()) {
    throw_in_doubt("DOMjudge gave no submission id; it " + describe_response(response), team_page);
  }
  return team_page + "/submission/" + url_escape(submission_id_);
}

void Domjudge::throw_refusal(const HttpResponse& response) const {
  if (response.status == 401) {
    throw Forbidden("DOMjudge rejects the credentials, or got none; check the entry in " +
                    netrc_file().string() + " for " + shown_url(base_url_));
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
  SubmissionStatus progress{.text = is_too_late_ ? "the contest has ended" : "waiting",
                            .is_hopeless = is_too_late_};
  for (const json& judgement :
       get_list(contest_url_ + "/judgements?submission_id=" + url_escape(submission_id_))) {
    std::string type = member_text(judgement, "judgement_type_id");
    if (type.empty()) type = member_text(judgement, "simplified_judgement_type_id");
    const bool superseded =
        member_text(judgement, "current") == "false" || member_text(judgement, "valid") == "false";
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

}  // namespace judge
