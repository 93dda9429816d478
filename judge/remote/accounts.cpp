#include "remote/accounts.hpp"

#include "base/environment.hpp"
#include "base/text.hpp"
#include "remote/domjudge.hpp"
#include "remote/kattis.hpp"

namespace judge {
namespace {

fs::path kattisrc_file() {
  return home_folder() / ".kattisrc";
}

fs::path netrc_file() {
  return home_folder() / ".netrc";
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
          shown_url(*url) + (is_readable(netrc_file()) ? " with ~/.netrc" : " with no ~/.netrc") +
              " (not tried)"};
}

}  // namespace

Destination choose_destination(const Problem& problem, const std::string& to) {
  using enum Destination::Kind;
  Destination destination = destination_of(problem.url);
  // What the URL says about one judge is no guide to another.
  if (const auto named = to == "kattis" ? kattis : domjudge;
      !to.empty() && destination.kind != named) {
    destination = {named, destination.kind == browser ? destination.problem : ""};
  }
  if (destination.kind != unknown) return destination;
  const bool has_kattis = is_readable(kattisrc_file());
  if (has_kattis != environment_variable("SUBMITBASEURL").has_value()) {
    return {has_kattis ? kattis : domjudge};
  }
  throw Error(problem.name +
              " has no URL that says where it belongs; give --to kattis or --to domjudge");
}

std::unique_ptr<OnlineJudge> connect_account(const Destination& destination, Entry entry,
                                             const std::function<bool()>& is_interrupted) {
  if (!entry.problem.empty()) entry.title.clear();
  if (entry.problem.empty()) {
    entry.problem = destination.problem.empty() ? lowercase(entry.local_name) : destination.problem;
  }
  if (entry.contest.empty()) entry.contest = destination.contest;
  HttpClient::Options options{.user_agent = "rubble-kit/" RUBBLE_KIT_VERSION,
                              .ca_bundle = environment_variable("CURL_CA_BUNDLE").value_or(""),
                              .is_interrupted = is_interrupted};
  if (destination.kind == Destination::Kind::kattis) {
    return std::make_unique<Kattis>(read_kattisrc(kattisrc_file()), entry, options);
  }
  const std::string url = environment_variable("SUBMITBASEURL").value_or(destination.url);
  if (url.empty()) throw Error("set SUBMITBASEURL to the address of your DOMjudge");
  if (entry.contest.empty()) entry.contest = environment_variable("SUBMITCONTEST").value_or("");
  if (is_readable(netrc_file())) options.netrc = netrc_file();
  return std::make_unique<Domjudge>(url, entry, options);
}

std::vector<Finding> check_accounts() {
  return {check_kattis(), check_domjudge()};
}

}  // namespace judge
