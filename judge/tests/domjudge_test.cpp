#include "tests/mock_judge.hpp"

namespace judge {
namespace {

class DomjudgeEndToEnd : public Submitting {
 protected:
  DomjudgeEndToEnd() {
    const auto behind_login = [&](const httplib::Server::Handler& handler) {
      return [this, handler](const httplib::Request& request, httplib::Response& response) {
        const bool known = request.get_header_value("Authorization") ==
                           httplib::make_basic_authentication_header("team", secret).second;
        (known ? handler : reply(401, ""))(request, response);
      };
    };
    server.Get("/dj/api/contests", behind_login([&](const auto& request, auto& response) {
                 reply(200, contests)(request, response);
               }));
    server.Get(
        "/dj/api/contests/5/problems",
        behind_login(reply(
            200,
            R"([{"id": "p1", "label": "A", "name": "Other"}, {"id": "p2", "label": "B", "name": "Say Hi"}])")));
    server.Get(
        "/dj/api/contests/5/languages",
        behind_login(reply(
            200,
            R"([{"id": "cpp", "name": "C++", "extensions": ["cpp"]}, {"id": "c", "name": "C", "extensions": ["c"]}])")));
    server.Post("/dj/api/contests/5/submissions",
                behind_login([&](const httplib::Request& request, httplib::Response& response) {
                  ++submissions;
                  EXPECT_THAT(fields_of(request), testing::UnorderedElementsAre(
                                                      "problem=p2", "language=c", "code[]=hi.c"));
                  on_submission(request, response);
                }));
    server.Get("/dj/api/contests/5/judgements",
               behind_login([&](const httplib::Request& request, httplib::Response& response) {
                 EXPECT_EQ(request.get_param_value("submission_id"), "9");
                 answer_poll(request, response);
               }));
    on_submission = reply(200, R"({"id": "9", "time": "2026-01-01T00:00:00Z"})");
    polls = {reply(200, R"([{"submission_id": "9", "judgement_type_id": "AC"}])")};
    write("home/.netrc",
          "machine elsewhere.invalid login a password b\r\n\r\nmachine 127.0.0.1\r\n  login "
          "team\r\n  password " +
              secret + "\r\n");
    base_url = serving.emplace(server).url() + "/dj";
    set_url(base_url + "/team/problems", "B. Say Hi");
  }

  std::string contests =
      R"([{"id": "4", "shortname": "past", "allow_submit": false}, {"id": "5", "shortname": "demo", "allow_submit": true}])";
  std::string base_url;
  std::optional<Serving> serving;
};

TEST_F(DomjudgeEndToEnd, TheImportedPageAndTitleSayWhereItGoes) {
  polls = {reply(200, "[]"), reply(503, ""), reply(200, R"([{"judgement_type_id": null}])"),
           polls[0]};
  const Outcome outcome = submit();
  EXPECT_TRUE(ended(outcome, 0, "C for problem B (Say Hi) of contest demo"));
  EXPECT_TRUE(ended(outcome, 0, "AC  Accepted"));
  EXPECT_EQ(submissions, 1);
}

TEST_F(DomjudgeEndToEnd, TheClientsVariablesApply) {
  set_url("");
  EXPECT_TRUE(ended(submit(), 2, "--to kattis or --to domjudge"));
  EXPECT_TRUE(ended(submit("--to domjudge"), 2, "SUBMITBASEURL"));
  environment["SUBMITBASEURL"] = replace_all(base_url, "//", "//team:s3cr3t%2B%2Ftoken@") + '/';
  contests = replace_all(contests, "false", "true");
  EXPECT_TRUE(ended(submit(), 2, "SUBMITCONTEST: there is past, demo"));
  environment["SUBMITCONTEST"] = "demo";
  EXPECT_TRUE(ended(submit(), 2, "has no problem 'hi'; name it with --problem: there is A, B"));
  polls = {reply(
      200,
      R"([{"judgement_type_id": "AC", "current": false}, {"simplified_judgement_type_id": "RE"}])")};
  const Outcome outcome = submit("--yes --problem b");
  EXPECT_TRUE(ended(outcome, 1, "Rejected (RE)"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("s3cr3t")));
}

TEST_F(DomjudgeEndToEnd, EachRefusalHasItsOwnMessage) {
  on_submission = reply(429, R"({"code": 429, "message": "Wait 12 seconds."})");
  EXPECT_TRUE(
      ended(submit(), 2, "rate limit is reached; wait, then submit again: Wait 12 seconds."));
  on_submission = reply(403, R"({"code": 403, "message": "The contest has not started."})");
  EXPECT_TRUE(ended(submit(), 2, "refused the submission: The contest has not started."));
  on_submission = reply(200, "<html>Sign in</html>");
  EXPECT_TRUE(ended(submit(), 2, "not sent again. Check " + base_url + "/team"));
  write("home/.netrc", "machine 127.0.0.1 login team password stale\n");
  EXPECT_TRUE(ended(submit(), 2, "rejects the credentials"));
  EXPECT_EQ(submissions, 3);
}

}  // namespace
}  // namespace judge
