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
    server.Get("/dj/api/contests/5/languages",
               behind_login([&](const auto& request, auto& response) {
                 reply(200, languages)(request, response);
               }));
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

  std::string contests = R"([{"id": "5", "shortname": "demo", "allow_submit": true}])";
  const std::string two_contests =
      R"([{"id": "4", "shortname": "real", "allow_submit": false}, {"id": "5", "shortname": "demo"}])";
  std::string languages =
      R"([{"id": "cpp", "name": "C++", "extensions": ["cpp"]}, {"id": "c", "name": "C", "extensions": ["c"]}])";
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
  contests = two_contests;
  EXPECT_TRUE(ended(submit(), 2, "SUBMITCONTEST: there is real, demo"));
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

TEST_F(DomjudgeEndToEnd, APausedContestIsNeverPassedOver) {
  contests = replace_all(contests, "true", "false");
  EXPECT_TRUE(ended(submit(), 2, "demo is paused"));
  contests = two_contests;
  EXPECT_TRUE(ended(submit(), 2, "--contest"));
  EXPECT_TRUE(ended(submit("--yes --contest real"), 2, "real is paused"));
  EXPECT_EQ(submissions, 0);
}

TEST_F(DomjudgeEndToEnd, TheLanguageAndTheProblemAreNeverGuessed) {
  languages =
      R"([{"id": "py2", "name": "Python 2", "extensions": ["py"]}, {"id": "c", "name": "C", "extensions": ["c"]},
                  {"id": "py3", "name": "Python3", "extensions": ["py"]}, {"id": "cpp", "name": "C++17", "extensions": ["cpp"]},
                  {"id": "cpp20", "name": "C++20", "extensions": ["cpp"]}])";
  const auto plan = [&](const std::string& file, const std::string& options) {
    write(file, file.ends_with('C') ? "int main() {}" : "");
    return judge("submit " + file + " --cases hi --force " + options);
  };
  EXPECT_TRUE(ended(plan("a.py", ""), 2, "Python3 for problem"));
  EXPECT_TRUE(ended(plan("a.py3", ""), 2, "Python3 for problem"));
  EXPECT_TRUE(ended(plan("a.py", "--language py2"), 2, "Python 2 for problem"));
  EXPECT_TRUE(ended(plan("a.C", ""), 2, "choose with --language: there is cpp, cpp20"));
  EXPECT_TRUE(ended(plan("a.C", "--language c++20"), 2, "C++20 for problem"));
  set_url(base_url + "/team/problems/p1", "B. Say Hi");
  EXPECT_TRUE(ended(submit(), 2, "fit several problems"));
  EXPECT_EQ(submissions, 0);
}

TEST_F(DomjudgeEndToEnd, ItDoesNotWaitForAVerdictThatCannotCome) {
  polls = {reply(200, R"([{"judgement_type_id": "AC", "score": "37.500"}])"), reply(403, "no")};
  EXPECT_TRUE(ended(submit(), 0, "Accepted, score 37.5"));
  EXPECT_TRUE(ended(submit(), 2, "no verdict can be had: no list from DOMjudge"));
  polls = {reply(200, "[]")};
  contests = R"([{"id": "5", "shortname": "demo", "end_time": "2020-01-01T01:00:00.000+01:00"}])";
  EXPECT_TRUE(ended(submit(), 2, "no verdict can be had: the contest has ended"));
  contests = replace_all(contests, "2020", "2999");
  on_submission = reply(200, R"({"id": "9", "time": "2999-01-01T00:00:00Z"})");
  EXPECT_TRUE(ended(submit(), 2, "the contest has ended"));
  on_submission = reply(200, R"({"id": "9", "time": "2998-12-31T23:59:59Z"})");
  EXPECT_TRUE(ended(submit("--yes --wait 0"), 2, "(waiting)"));
}

TEST_F(DomjudgeEndToEnd, TheLoginIsFoundAsTheOfficialClientFindsIt) {
  write("home/.netrc", "");
  environment["NETRC"] = path("other");
  for (const std::string entry : {"# machine 127.0.0.1 login x\nmachine 127.0.0.1 user team",
                                  "machine a login b password it's\ndefault login team"}) {
    write("other", join({entry, " password \"", secret, "\""}, ""));
    EXPECT_TRUE(ended(submit(), 0));
  }
}

TEST_F(DomjudgeEndToEnd, AContestsHomePageSendsNobodyToABrowser) {
  environment["SUBMITBASEURL"] = base_url;
  set_url("https://contest.example/2025/", "Say Hi");
  EXPECT_TRUE(ended(submit(), 0));
  set_url("https://judge.example/problemset/task/1068", "Say Hi");
  EXPECT_TRUE(ended(submit(), 2, "only in a browser"));
  write("cases/hi/problem.yaml", "name: 'B: Say Hi'\nsource: DOMjudge");
  write("home/.kattisrc", "[user]");
  EXPECT_TRUE(ended(submit(), 0));
}

}  // namespace
}  // namespace judge
