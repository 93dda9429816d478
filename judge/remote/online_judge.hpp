#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/file_text.hpp"
#include "base/observer.hpp"
#include "base/text.hpp"
#include "model/verdict.hpp"
#include "remote/http.hpp"

namespace judge {

struct Entry {
  std::string file_name;
  std::string source;
  std::string language;         // Its name in our table.
  std::string kattis_language;  // If Kattis has another name for it.
  Words rival_languages;        // Words in the names of other languages with the same extension.
  Words extensions;             // All that the language has.
  std::string entry_point;      // A class or a file, where the language has one.
  std::string problem;  // These two are the user's choice, or else come from the destination.
  std::string contest;
  std::string local_name;  // The problem's id, if nothing else gives one.
  std::string title;       // For a judge that knows the problem by no id of ours.
  std::string assignment;
  std::string chosen_language;     // The user's word for it on that judge, if any.
  bool problem_is_chosen = false;  // By the user.
};

struct SubmissionStatus {
  std::string text;
  std::optional<Verdict> verdict{};  // Nothing while it is pending.
  std::string detail{};
  bool is_hopeless = false;  // No verdict will come, and `text` says why.
};

// The judge says that we may not ask, or knows no such submission.
struct Forbidden : Error {
  using Error::Error;
};

// A judge that takes submissions from programs.
class OnlineJudge {
 public:
  virtual ~OnlineJudge() = default;

  // What would go where, in words. It submits nothing.
  virtual std::string plan() = 0;

  // Sends once, and returns the submission's page. If it is unknown whether the judge took it, the
  // error says so, and where to look.
  virtual std::string submit() = 0;

  // An Error from this may be temporary, so the caller may ask again.
  virtual SubmissionStatus progress() = 0;
};

// Asks until there is a verdict. It is an error if none comes within `seconds`.
SubmissionStatus await_verdict(OnlineJudge& judge, const std::string& page, double seconds,
                               Observer& observer, const std::function<void(int)>& sleep_ms);

// For a request that submits: no answer, a redirect or a server's error leaves it in doubt.
HttpResponse send_once(const std::function<HttpResponse()>& send,
                       const std::string& where_to_check);
[[noreturn]] void throw_in_doubt(const std::string& cause, const std::string& where_to_check);

// A reply's words, without markup, and short.
std::string plain_text(const std::string& body, std::size_t longest = 300);

// "answered 404: ...", or where it redirects.
std::string describe_response(const HttpResponse& response);

struct KattisAccount {
  std::string user;
  std::string token;
  std::string password;
  std::string login_url;
  std::string submit_url;
  std::string submissions_url;
};

// Reads /usr/local/etc/kattisrc, then the user's file over it. No error quotes a line of either.
KattisAccount read_kattisrc(const fs::path& users_file);

std::unique_ptr<OnlineJudge> connect_to_kattis(KattisAccount account, Entry entry,
                                               HttpClient::Options options);
std::unique_ptr<OnlineJudge> connect_to_domjudge(std::string base_url, Entry entry,
                                                 HttpClient::Options options);

// $NETRC, else ~/.netrc, else ~/_netrc, as DOMjudge's own client chooses.
fs::path netrc_file();

}  // namespace judge
