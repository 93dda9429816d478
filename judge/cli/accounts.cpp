#include "cli/accounts.hpp"

#include "process/machine.hpp"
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

Destination::Kind only_account() {
  using enum Destination::Kind;
  const bool has_kattis = is_readable(kattisrc_file());
  if (has_kattis == environment_variable("SUBMITBASEURL").has_value()) return unknown;
  return has_kattis ? kattis : domjudge;
}

std::unique_ptr<OnlineJudge> connect_account(Destination::Kind kind, const std::string& base_url,
                                             Entry entry) {
  HttpClient::Options options{.user_agent = "rubble-kit/" RUBBLE_KIT_VERSION,
                              .ca_bundle = environment_variable("CURL_CA_BUNDLE").value_or(""),
                              .is_interrupted = is_interrupted};
  if (kind == Destination::Kind::kattis) {
    return std::make_unique<Kattis>(read_kattisrc(kattisrc_file()), entry, options);
  }
  const std::string url = environment_variable("SUBMITBASEURL").value_or(base_url);
  if (url.empty()) throw Error("set SUBMITBASEURL to the address of your DOMjudge");
  if (entry.contest.empty()) entry.contest = environment_variable("SUBMITCONTEST").value_or("");
  if (is_readable(netrc_file())) options.netrc = netrc_file();
  return std::make_unique<Domjudge>(url, entry, options);
}

std::vector<Finding> check_accounts() {
  return {check_kattis(), check_domjudge()};
}

}  // namespace judge
