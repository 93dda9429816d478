#include <csignal>

#include "tests/mock_judge.hpp"

namespace judge {
namespace {

class KattisEndToEnd : public Submitting {
 protected:
  KattisEndToEnd() {
    server.Post("/login", [&](const httplib::Request& request, httplib::Response& response) {
      EXPECT_EQ(request.get_header_value("User-Agent"), "kattis-cli-submit");
      EXPECT_EQ(request.get_header_value("Content-Type"), "application/x-www-form-urlencoded");
      if (request.params !=
          httplib::Params{{"user", "me"}, {"script", "true"}, {"token", secret}}) {
        return reply(403, "")(request, response);
      }
      response.set_header("Set-Cookie", "login=yes; Path=/");
      on_login(request, response);
    });
    server.Post("/submit", [&](const httplib::Request& request, httplib::Response& response) {
      ++submissions;
      EXPECT_EQ(request.get_header_value("Cookie"), "login=yes");
      EXPECT_THAT(
          fields_of(request),
          testing::UnorderedElementsAre("submit=true", "submit_ctr=2", "language=C",
                                        "problem=hello", "script=true", event, "sub_file[]=hi.c"));
      on_submission(request, response);
    });
    server.Get("/submissions/77",
               [&](const httplib::Request& request, httplib::Response& response) {
                 EXPECT_EQ(request.target, "/submissions/77?json");
                 EXPECT_EQ(request.get_header_value("Cookie"), "login=yes");
                 answer_poll(request, response);
               });
    on_submission = reply(200, "Submission received.<br />Submission ID: 77.");
    polls = {status(16)};
    set_url("https://open.kattis.com/contests/c1/problems/hello");
    write_account(serving.emplace(server).url(), secret);
  }

  static httplib::Server::Handler status(int id) {
    return reply(200, nlohmann::json{{"status_id", id},
                                     {"row_html", "<td data-type=\"cpu\">0.01&nbsp;s</td>"},
                                     {"feedback_html", "<pre>a &lt; b\033</pre>"}}
                          .dump());
  }

  void write_account(const std::string& url, const std::string& token) {
    write("home/.kattisrc", "\xEF\xBB\xBF# mine\r\n[user]\r\nusername: me \r\n token = " + token +
                                "\r\n\r\n[kattis]\r\nloginurl: " + url +
                                "/login\r\nsubmissionurl: " + url +
                                "/submit\r\nsubmissionsurl: " + url + "/submissions\r\n");
  }

  std::string event = "contest=c1";
  httplib::Server::Handler on_login = reply(200, "Login successful");
  std::optional<Serving> serving;
};

TEST_F(KattisEndToEnd, ItFollowsTheVerdictThroughPassingErrors) {
  polls = {status(3), reply(502, "busy"), reply(200, "<html>"), reply(403, ""), status(16)};
  EXPECT_TRUE(ended(submit(), 0, "AC  Accepted, 0.01 s"));
  EXPECT_EQ(submissions, 1);
}

TEST_F(KattisEndToEnd, OnlyAcceptedIsExitZero) {
  polls = {status(14), status(8), status(6), status(5)};
  EXPECT_TRUE(ended(submit(), 1, "Wrong Answer"));
  EXPECT_TRUE(ended(submit(), 1, "a < b\\x1B"));
  EXPECT_TRUE(ended(submit(), 2, "Judge Error"));
  EXPECT_TRUE(
      ended(submit("--yes --wait 0.1"), 2,
            "no verdict came in 0.1 s (running); see " + serving->url() + "/submissions/77"));
}

TEST_F(KattisEndToEnd, AnAssignmentComesFromTheUrlOrTheOption) {
  event = "assignment=a1";
  EXPECT_TRUE(ended(submit("--yes --assignment a1"), 0));
  set_url("https://school.kattis.com/courses/c/fall/assignments/a1/problems/hello");
  EXPECT_TRUE(ended(submit(), 0, "of assignment a1"));
  polls = {reply(403, "")};
  polls_answered = 0;
  EXPECT_TRUE(ended(submit(), 2, "no verdict can be had"));
}

TEST_F(KattisEndToEnd, ItAsksFirst) {
  EXPECT_TRUE(ended(submit("", "n\n"), 2, "for problem hello of contest c1 at " + serving->url()));
  EXPECT_TRUE(ended(submit("", ""), 2, "not submitted"));
  EXPECT_EQ(submissions, 0);
  EXPECT_TRUE(ended(submit("", "y\n"), 0));
}

TEST_F(KattisEndToEnd, AFailingSolutionNeedsForce) {
  write("cases/hi/data/sample/1.ans", "bye\n");
  EXPECT_TRUE(ended(submit(), 1, "--force"));
  fs::remove(path("cases/hi/data/sample/1.in"));
  EXPECT_TRUE(ended(submit(), 2, "--force"));
  EXPECT_EQ(submissions, 0);
  EXPECT_TRUE(ended(submit("--yes --force"), 0));
}

TEST_F(KattisEndToEnd, EachRefusalHasItsOwnMessage) {
  on_submission = reply(200, "You are out of submission tokens. Wait 30 seconds.");
  EXPECT_TRUE(ended(
      submit(), 2,
      "rate limit is reached; wait, then submit again: You are out of submission tokens. Wait 30"));
  on_submission = reply(200, "Problem not found");
  EXPECT_TRUE(ended(submit(), 2, "has no problem 'hello'"));
  on_submission = reply(200, "The contest is over for " + secret);
  EXPECT_TRUE(ended(submit(), 2, "said: The contest is over for [secret]"));
  write_account(serving->url(), "stale");
  EXPECT_TRUE(ended(submit(), 2, "rejects the credentials"));
  write("home/.kattisrc", "[user]\n" + secret);
  EXPECT_TRUE(ended(submit(), 2, ".kattisrc:2: expected"));
  fs::remove(path("home/.kattisrc"));
  EXPECT_TRUE(ended(submit(), 2, "download/kattisrc"));
  EXPECT_EQ(submissions, 3);
}

TEST_F(KattisEndToEnd, AfterADoubtfulFailureItIsNotSentAgain) {
  const std::string doubt = "may have arrived all the same, so it is not sent again. Check " +
                            serving->url() + "/submissions";
  on_submission = reply(504, "timeout");
  EXPECT_TRUE(ended(submit(), 2, doubt));
  on_submission = [](const httplib::Request&, httplib::Response& response) {
    response.set_content_provider(
        100, "text/plain", [](std::size_t, std::size_t, httplib::DataSink&) { return false; });
  };
  EXPECT_TRUE(ended(submit(), 2, doubt));
  on_submission = [&](const httplib::Request&, httplib::Response&) {
    eventually([&] { return exists("released"); });
  };
  Child sending = start_judge("submit hi --yes");
  EXPECT_TRUE(eventually([&] { return submissions == 3; }));
  EXPECT_TRUE(ended(sending.end_with(SIGINT), 130, doubt));
  write("released", "");
  EXPECT_EQ(submissions, 3);
}

TEST_F(KattisEndToEnd, ARedirectCarriesNothingOn) {
  httplib::Server other;
  std::atomic<int> requests = 0;
  other.set_logger([&](const httplib::Request&, const httplib::Response&) { ++requests; });
  const Serving elsewhere(other);
  const auto redirect = [&](const httplib::Request&, httplib::Response& response) {
    response.set_redirect(elsewhere.url() + "/x", 307);
  };
  on_submission = redirect;
  EXPECT_TRUE(ended(submit(), 2, "which is not followed"));
  on_login = redirect;
  EXPECT_TRUE(ended(submit(), 2, "which is not followed"));
  EXPECT_EQ(requests, 0);
}

TEST_F(KattisEndToEnd, TlsIsVerified) {
  ASSERT_TRUE(ended(
      run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
          "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"),
      0));
  httplib::SSLServer secure(path("cert.pem").c_str(), path("key.pem").c_str());
  secure.Post("/login", reply(403, ""));
  const Serving over_tls(secure);
  write_account(over_tls.url("https"), secret);
  EXPECT_TRUE(ended(submit(), 2, "certificate"));
  environment["CURL_CA_BUNDLE"] = path("cert.pem");
  EXPECT_TRUE(ended(submit(), 2, "rejects the credentials"));
}

TEST_F(KattisEndToEnd, GuardedJudgesGetAFileAndAPageInstead) {
  write_script("bin/wl-copy", "cat > " + path("clipboard").string());
  environment["PATH"] = path("bin").string() + ":/usr/bin:/bin";
  for (const auto& [url, page] :
       {std::pair{"https://codeforces.com/problemset/problem/4/A",
                  "https://codeforces.com/contest/4/submit/A"},
        {"https://atcoder.jp/contests/abc1/tasks/abc1_a",
         "https://atcoder.jp/contests/abc1/submit?taskScreenName=abc1_a"},
        {"https://notkattis.com/problems/hello", "page: https://notkattis.com/problems/hello"}}) {
    set_url(url);
    EXPECT_TRUE(ended(submit(), 2, page));
  }
  EXPECT_EQ(read("clipboard"), judge("bundle hi").out);
  EXPECT_EQ(submissions, 0);
}

}  // namespace
}  // namespace judge
