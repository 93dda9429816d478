#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "remote/online_judge.hpp"

namespace judge {
namespace {

using IniValues = std::map<std::string, std::string>;  // By "section.key".

void read_ini(const fs::path& file, IniValues& values) {
  const std::string text = read_text(file);
  std::string section;
  int number = 0;
  for (const std::string_view untrimmed : split_lines(text)) {
    ++number;
    const std::string_view line = trim(untrimmed);
    if (line.empty() || line[0] == '#' || line[0] == ';') continue;
    const std::size_t separator = line.find_first_of(":=");
    if (line[0] == '[' && line.ends_with(']')) {
      section = lowercase(trim(line.substr(1, line.size() - 2)));
    } else if (separator != std::string_view::npos) {
      values[section + '.' + lowercase(trim(line.substr(0, separator)))] =
          trim(line.substr(separator + 1));
    } else {
      throw Error("{}:{}: expected [section] or key: value", file.string(), number);
    }
  }
}

SubmissionStatus progress_of_status(int status) {
  using enum Verdict;
  const std::map<int, SubmissionStatus> known{{3, {"compiling"}},
                                              {5, {"running"}},
                                              {6, {"Judge Error", JE}},
                                              {8, {"Compile Error", CE}},
                                              {9, {"Run-Time Error", RTE}},
                                              {10, {"Memory Limit Exceeded", MLE}},
                                              {11, {"Output Limit Exceeded", OLE}},
                                              {12, {"Time Limit Exceeded", TLE}},
                                              {13, {"Illegal Function", RTE}},
                                              {14, {"Wrong Answer", WA}},
                                              {16, {"Accepted", AC}}};
  if (known.contains(status)) return known.at(status);
  return status <= 5 ? SubmissionStatus{"waiting"}
                     : SubmissionStatus{fmt::format("unknown status {}", status), JE};
}

std::string table_cell(const std::string& row, const std::string& type) {
  const std::size_t start = row.find('>', row.find("data-type=\"" + type + '"'));
  return start == std::string::npos
             ? ""
             : plain_text(row.substr(start + 1, row.find("</td", start) - start - 1));
}

std::string text_field(const nlohmann::json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

class Kattis : public OnlineJudge {
 public:
  Kattis(KattisAccount account, Entry entry, HttpClient::Options options)
      : account_(std::move(account)), entry_(std::move(entry)), http_(std::move(options)) {
    if (!entry_.kattis_language.empty()) entry_.language = entry_.kattis_language;
    if (!entry_.chosen_language.empty()) entry_.language = entry_.chosen_language;
  }

  std::string plan() override {
    return fmt::format("{} for problem {}{}{} at {}, as {}", entry_.language, entry_.problem,
                       preceded(" of contest ", entry_.contest),
                       preceded(" of assignment ", entry_.assignment),
                       shown_url(account_.submit_url), account_.user);
  }

  std::string submit() override {
    log_in();
    std::vector<FormField> fields{{"submit", "true"},
                                  {"submit_ctr", "2"},
                                  {"language", entry_.language},
                                  {"problem", entry_.problem},
                                  {"script", "true"}};
    if (!entry_.entry_point.empty()) fields.push_back({"mainclass", entry_.entry_point});
    if (!entry_.contest.empty()) fields.push_back({"contest", entry_.contest});
    if (!entry_.assignment.empty()) fields.push_back({"assignment", entry_.assignment});
    fields.push_back({"sub_file[]", entry_.source, entry_.file_name});
    const HttpResponse response = send_once(
        [&] { return without_secrets(http_.post_multipart(account_.submit_url, fields)); },
        shown_url(account_.submissions_url));

    constexpr std::string_view label = "Submission ID: ";
    const std::size_t at = response.body.find(label);
    const std::string rest = at == std::string::npos ? "" : response.body.substr(at + label.size());
    const std::string id(rest.begin(), std::ranges::find_if_not(rest, is_digit));
    if (response.status != 200 || id.empty()) throw_refusal(response);
    page_ = account_.submissions_url + '/' + id;
    return shown_url(page_);
  }

  SubmissionStatus progress() override {
    const HttpResponse response = without_secrets(http_.get(page_ + "?json"));
    const bool redirects = response.status / 100 == 3;
    if (response.status == 401 || response.status == 403 || redirects) log_in();
    if (response.forbids() || redirects) throw Forbidden("Kattis {}", describe_response(response));
    const nlohmann::json report = nlohmann::json::parse(response.body, nullptr, false);
    if (response.status != 200 || !report.contains("status_id") ||
        !report["status_id"].is_number()) {
      throw Error("Kattis {}", describe_response(response));
    }
    SubmissionStatus progress = progress_of_status(report["status_id"]);
    if (!progress.verdict) return progress;
    const std::string row = text_field(report, "row_html");
    // Accepted may be a partial score, which only the page's own wording shows.
    const std::string status = table_cell(row, "status");
    if (contains(status, "(")) progress.text = status;
    progress.text += preceded(", ", table_cell(row, "cpu"));
    if (progress.verdict == Verdict::CE) {
      progress.detail = plain_text(text_field(report, "feedback_html"), 4000);
    }
    return progress;
  }

 private:
  void log_in() {
    std::vector<FormField> fields{{"user", account_.user}, {"script", "true"}};
    if (!account_.token.empty()) fields.push_back({"token", account_.token});
    if (!account_.password.empty()) fields.push_back({"password", account_.password});
    const HttpResponse response = without_secrets(http_.post_form(account_.login_url, fields));
    if (response.status == 401 || response.status == 403) {
      throw Forbidden("Kattis rejects the credentials of {}; download a fresh .kattisrc",
                      account_.user);
    }
    if (response.status == 429) throw_refusal(response);
    if (response.status != 200) {
      throw Error("cannot log in: {} {}", shown_url(account_.login_url),
                  describe_response(response));
    }
  }

  // Kattis may refuse in the text of a reply whose status is 200.
  [[noreturn]] void throw_refusal(const HttpResponse& response) const {
    const std::string said = plain_text(response.body);
    if (response.status == 429 || contains(said, "out of submission tokens")) {
      throw Error("Kattis's rate limit is reached; wait, then submit again: {}", said);
    }
    if (contains(said, "Problem not found")) {
      throw Error("Kattis has no problem '{}'; name it with --problem: {}", entry_.problem, said);
    }
    if (response.status != 200) {
      throw Error("Kattis refused the submission: it {}", describe_response(response));
    }
    throw Error("Kattis gave no submission id, and said: {}\nIt is not sent again. Check {}", said,
                shown_url(account_.submissions_url));
  }

  // A server may echo what it was sent, and its words end up on the screen.
  HttpResponse without_secrets(HttpResponse response) const {
    for (const std::string& secret : {account_.token, account_.password}) {
      if (secret.size() < 4) continue;
      for (std::string* text : {&response.body, &response.location}) {
        *text = replace_all(replace_all(*text, secret, "[secret]"), url_escape(secret), "[secret]");
      }
    }
    return response;
  }

  KattisAccount account_;
  Entry entry_;
  HttpClient http_;
  std::string page_;
};

}  // namespace

KattisAccount read_kattisrc(const fs::path& users_file) {
  if (!fs::exists(users_file)) {
    throw Error("there is no {}; get yours from https://open.kattis.com/download/kattisrc",
                users_file.string());
  }
  IniValues values;
  if (const fs::path shared = "/usr/local/etc/kattisrc"; fs::exists(shared)) {
    read_ini(shared, values);
  }
  read_ini(users_file, values);
  const auto require = [&](bool present, const char* what) {
    if (!present) throw Error("{} has no {}", users_file.string(), what);
  };
  const auto url = [&](const char* key, const char* path) {
    if (!values[key].empty()) return values[key];
    require(!values["kattis.hostname"].empty(), "hostname under [kattis]");
    return "https://" + values["kattis.hostname"] + path;
  };
  require(!values["user.username"].empty(), "username under [user]");
  require(!values["user.token"].empty() || !values["user.password"].empty(),
          "token or password under [user]");
  return {values["user.username"],
          values["user.token"],
          values["user.password"],
          url("kattis.loginurl", "/login"),
          url("kattis.submissionurl", "/submit"),
          url("kattis.submissionsurl", "/submissions")};
}

std::unique_ptr<OnlineJudge> connect_to_kattis(KattisAccount account, Entry entry,
                                               HttpClient::Options options) {
  options.user_agent = "kattis-cli-submit";
  return std::make_unique<Kattis>(std::move(account), std::move(entry), std::move(options));
}

}  // namespace judge
