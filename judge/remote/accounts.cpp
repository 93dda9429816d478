#include "remote/accounts.hpp"

#include "base/environment.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "remote/http.hpp"
#include "remote/online_judge.hpp"

namespace judge {
namespace {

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

}  // namespace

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
  if (has_kattis != has_domjudge) {
    return {has_kattis ? kattis : domjudge};
  }
  throw Error(problem.name +
              " has no URL that says where it belongs; give --to kattis or --to domjudge");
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
      throw Error("the problem is on " + destination.url + ", but ~/.kattisrc is for " + site.host +
                  "; --problem sends it there");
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
