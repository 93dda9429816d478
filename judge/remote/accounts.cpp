#include "remote/accounts.hpp"

#include <algorithm>
#include <map>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "remote/http.hpp"

namespace judge {
namespace {

// Only double quotes group, so that a password may hold an apostrophe.
std::string take_token(std::string_view& text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
  const bool is_quoted = text.starts_with('"');
  std::string token;
  std::size_t at = is_quoted ? 1 : 0;
  for (; at < text.size() && (is_quoted ? text[at] != '"' : !is_blank(text[at])); ++at) {
    if (is_quoted && text[at] == '\\' && at + 1 < text.size()) ++at;
    token += text[at];
  }
  text.remove_prefix(std::min(at + (is_quoted ? 1 : 0), text.size()));
  return token;
}

fs::path kattisrc_file() {
  return home_folder() / ".kattisrc";
}

bool is_readable(const fs::path& file) {
  return !read_start(file, 1).empty();
}

Finding check_kattis() {
  if (!is_readable(kattisrc_file())) return {"Kattis", Finding::State::absent, "no ~/.kattisrc"};
  try {
    const KattisAccount account = read_kattisrc(kattisrc_file());
    return {"Kattis", Finding::State::works,
            account.user + " at " + shown_url(account.submit_url) + " (not tried)"};
  } catch (const Error& error) {
    return {"Kattis", Finding::State::broken, error.what()};
  }
}

Finding check_domjudge() {
  const std::optional<std::string> url = environment_variable("SUBMITBASEURL");
  if (!url) return {"DOMjudge", Finding::State::absent, "SUBMITBASEURL is not set"};
  return {"DOMjudge", Finding::State::works,
          shown_url(*url) + (is_readable(netrc_file()) ? " with " : " with no ") +
              replace_all(netrc_file(), home_folder().string() + '/', "~/") + " (not tried)"};
}

// The host's entry, else the default one. libcurl's reader does not know the keyword `user`.
std::optional<Login> read_netrc(const fs::path& file, const std::string& host) {
  if (!is_readable(file)) return std::nullopt;
  const std::string text = read_text(file);
  std::string_view rest = text;
  std::map<std::string, Login> logins;
  Login outside_entries;
  Login* login = &outside_entries;
  while (!trim(rest).empty()) {
    const std::string keyword = take_token(rest);
    if (keyword.starts_with('#')) {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
    } else if (keyword == "macdef") {
      rest.remove_prefix(std::min({rest.find("\n\n"), rest.find("\n\r\n"), rest.size()}));
    } else if (keyword == "machine" || keyword == "default") {
      login = &logins[keyword == "default" ? "" : lowercase(take_token(rest))];
    } else if (keyword == "login" || keyword == "user") {
      login->user = take_token(rest);
    } else if (keyword == "password") {
      login->password = take_token(rest);
    } else if (keyword == "account") {
      take_token(rest);
    }
  }
  for (const std::string& name : {host, std::string()}) {
    if (logins.contains(name)) return logins[name];
  }
  return std::nullopt;
}

}  // namespace

fs::path netrc_file() {
  if (const auto named = environment_variable("NETRC")) {
    return named->starts_with("~/") ? home_folder() / named->substr(2) : fs::path(*named);
  }
  std::error_code unreachable;
  const fs::path usual = home_folder() / ".netrc";
  const fs::path other = home_folder() / "_netrc";
  return !fs::exists(usual, unreachable) && fs::exists(other, unreachable) ? other : usual;
}

Destination choose_destination(const Problem& problem, const std::string& to) {
  using enum Destination::Kind;
  Destination destination = destination_of(problem.url);
  const bool has_domjudge = environment_variable("SUBMITBASEURL").has_value();
  const bool only_names_contest = destination.kind == browser && !is_problem_page(problem.url);
  if ((destination.kind == unknown && problem.source.starts_with("DOMjudge")) ||
      (only_names_contest && has_domjudge)) {
    destination = {domjudge};
  }
  // A contest that Kattis hosted may be held again anywhere.
  if (destination.kind == kattis && has_domjudge && !is_problem_page(problem.url) &&
      to != "kattis") {
    destination = {};
  }
  // What the URL says about one judge is no guide to another.
  if (const auto named = to == "kattis" ? kattis : domjudge;
      !to.empty() && destination.kind != named) {
    destination = {named, destination.kind == browser ? destination.problem : ""};
  }
  if (destination.kind != unknown) return destination;
  const bool has_kattis = is_readable(kattisrc_file());
  if (has_kattis != has_domjudge) return {has_kattis ? kattis : domjudge};
  throw Error("{} has no URL that says where it belongs; give --to kattis or --to domjudge",
              problem.name);
}

std::unique_ptr<OnlineJudge> connect_account(const Destination& destination, Entry entry,
                                             const std::function<bool()>& is_interrupted) {
  entry.problem_is_chosen = !entry.problem.empty();
  if (entry.problem_is_chosen) entry.title.clear();
  if (entry.problem.empty()) {
    entry.problem = destination.problem.empty() ? lowercase(entry.local_name) : destination.problem;
  }
  if (entry.contest.empty() && entry.assignment.empty()) {
    entry.contest = destination.contest;
    entry.assignment = destination.assignment;
  }
  HttpClient::Options options{
      .user_agent = "rubble-kit/" RUBBLE_KIT_VERSION,
      .ca_bundle = environment_variable("CURL_CA_BUNDLE")
                       .value_or(environment_variable("REQUESTS_CA_BUNDLE").value_or("")),
      .is_interrupted = is_interrupted};
  if (destination.kind == Destination::Kind::kattis) {
    const KattisAccount account = read_kattisrc(kattisrc_file());
    const PageAddress site(account.submit_url);
    const bool is_elsewhere =
        site.is_on("kattis.com") && !destination.url.empty() && site.host != destination.url;
    if (is_elsewhere && !entry.problem_is_chosen && !(entry.contest + entry.assignment).empty()) {
      throw Error("the problem is on {}, but ~/.kattisrc is for {}; --problem sends it there",
                  destination.url, site.host);
    }
    return connect_to_kattis(account, entry, options);
  }
  if (!entry.assignment.empty()) throw Error("--assignment is for Kattis; DOMjudge has --contest");
  const std::string url = environment_variable("SUBMITBASEURL").value_or(destination.url);
  if (url.empty()) throw Error("set SUBMITBASEURL to the address of your DOMjudge");
  if (entry.contest.empty()) entry.contest = environment_variable("SUBMITCONTEST").value_or("");
  // A login in the address comes first.
  if (!contains(url, "@")) options.login = read_netrc(netrc_file(), PageAddress(url).host);
  return connect_to_domjudge(url, entry, options);
}

std::vector<Finding> check_accounts() {
  return {check_kattis(), check_domjudge()};
}

}  // namespace judge
