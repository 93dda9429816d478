#include <arpa/inet.h>
#include <httplib.h>

#include <csignal>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

using StartingEndToEnd = Playground;

TEST_F(StartingEndToEnd, ANewProblemCanBeJudgedAsSoonAsItHasASample) {
  write("../config/rubble-kit/template.c",
        "#include <stdio.h>\nint main(void) { puts(\"Mine\"); }\n");
  EXPECT_TRUE(ended(judge("new two-sum"), 0, "started a kit"));
  EXPECT_TRUE(exists("cases/two-sum/generators/gen.cpp"));
  EXPECT_TRUE(ended(judge("test two-sum"), 2, "judge add two-sum"));
  write("cases/two-sum/generators/gen.cpp", "half written");
  write("cases/two-sum/submissions/accepted/reference.cpp", "half written");
  write("answer", "Mine\r\n");
  EXPECT_TRUE(ended(judge("add two-sum - answer --sample", "1 2"), 0, "data/sample/1.in"));
  EXPECT_EQ(read("cases/two-sum/data/sample/1.in"), "1 2\n");
  EXPECT_THAT(judge("test two-sum --json -").verdicts(), ElementsAre("sample/1 AC"));
  write("cases/two-sum/data/sample/1.ans", "mine\n");
  EXPECT_TRUE(ended(judge("test"), 1));
}

TEST_F(StartingEndToEnd, NewNeverOverwritesOrLeavesTheKit) {
  ASSERT_TRUE(ended(judge("new a"), 0));
  write("solutions/a.cpp", "mine");
  write("solutions/b.py", "mine");
  EXPECT_TRUE(ended(judge("new a"), 2, "already has a"));
  EXPECT_TRUE(ended(run("env -C cases/a " + judge_program() + " new b"), 0, "kept"));
  EXPECT_EQ(read("solutions/a.cpp"), "mine");
  EXPECT_FALSE(exists("solutions/b.cpp"));
  for (const char* name : {"../out", "a/b", ".", "''", "'a b'"}) {
    EXPECT_TRUE(ended(judge(std::string("new ") + name), 2, "no name for a problem"));
  }
}

TEST_F(StartingEndToEnd, AddValidatesAnswersAndLosesNothing) {
  write("p/problem.yaml", "");
  write_script("p/input_validators/check", "read n; [ $n -lt 100 ] && exit 42");
  write_script("p/submissions/accepted/twice", "read n; echo $((2 * n))");
  EXPECT_TRUE(ended(judge("add p --name small", "\357\273\2774\r\n"), 0));
  EXPECT_EQ(read("p/data/secret/saved/small.ans"), "8\n");
  EXPECT_TRUE(ended(judge("add p --name small", "5\n"), 2, "already a case small"));
  EXPECT_TRUE(ended(judge("add p", "500\n"), 2, "is invalid"));
  EXPECT_EQ(read("pasted-2.txt"), "500\n");
  EXPECT_TRUE(ended(judge("add p pasted-2.txt --force"), 0, "saved/1.in"));
  EXPECT_TRUE(
      ended(on_terminal(judge_program() + " add p", "7\n\004typed\n\004"), 0, "Paste the answer"));
  EXPECT_EQ(read("p/data/secret/saved/2.ans"), "typed\n");
}

class ListenEndToEnd : public Playground {
 protected:
  void SetUp() override {
    ASSERT_TRUE(listening.prints("listening on port "));
    port = std::stoi(split_words(listening.printed())[3]);
  }

  void TearDown() override { EXPECT_EQ(listening.end_with(SIGINT).status, 130); }

  static nlohmann::json message(const std::string& title, const std::string& url) {
    return {
        {"name", title},
        {"group", "Judge - Round"},
        {"url", url},
        {"timeLimit", 1500},
        {"memoryLimit", 512},
        {"tests", {{{"input", "1\n"}, {"output", "2\n"}}, {{"input", "3\r\n"}, {"output", "4"}}}},
        {"input", {{"type", "stdin"}}},
        {"output", {{"type", "stdout"}}},
        {"batch", {{"id", "x"}, {"size", 2}}}};
  }

  int post(const std::string& body, const httplib::Headers& headers = {},
           const char* type = "application/json") const {
    const httplib::Result result =
        httplib::Client("127.0.0.1", port).Post("/", headers, body, type);
    return result ? result->status : 0;
  }

  // Sends the bytes, and says whether it could connect.
  bool send_raw(const char* address, const std::string& bytes) const {
    const Descriptor connection(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in peer{AF_INET, htons(static_cast<std::uint16_t>(port)), {inet_addr(address)}};
    if (connect(connection.number(), reinterpret_cast<const sockaddr*>(&peer), sizeof peer) != 0) {
      return false;
    }
    send(connection.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    std::array<char, 256> reply{};
    while (recv(connection.number(), reply.data(), reply.size(), 0) > 0) {
    }
    return true;
  }

  Words problems() const {
    Words names;
    for (const fs::path& folder : list_folder(path("cases"))) names.push_back(folder.filename());
    return names;
  }

  Child listening = start_judge("listen --port 0");
  int port = 0;
};

TEST_F(ListenEndToEnd, AProblemArrivesWithSamplesLimitsAndUrl) {
  const std::string body =
      message("A. Add: \"one\" #1", "https://open.kattis.com/problems/addone").dump();
  EXPECT_EQ(post(body, {{"Origin", "chrome-extension://abc"}}), 200);
  write("solutions/addone.cpp",
        "#include <cstdio>\nint main() { std::printf(\"%c\", std::getchar() + 1); }");
  EXPECT_EQ(post(body, {{"Origin", "moz-extension://abc"}}), 200);
  EXPECT_TRUE(listening.prints("kept solutions/addone.cpp"));
  const Outcome outcome = judge("test addone --json -");
  EXPECT_THAT(outcome.verdicts(), ElementsAre("sample/1 AC", "sample/2 AC"));
  EXPECT_TRUE(ended(outcome, 0, "1.5 s, 512 MiB"));
  EXPECT_THAT(listening.printed(), Not(HasSubstr("the page")));
  EXPECT_EQ(post(replace_all(replace_all(body, "1500", "3000"), "\"4\"", "\"5\"")), 200);
  EXPECT_TRUE(
      listening.prints("time limit is 3 s; the one here is left as it is\n    the page has another "
                       "answer for sample/2"));
  EXPECT_THAT(read("cases/addone/problem.yaml"),
              HasSubstr("url: https://open.kattis.com/problems/addone"));
}

TEST_F(ListenEndToEnd, TitlesInAnyScriptBecomeSafeDistinctNames) {
  const Words titles{"A. Арбуз", "A. 西瓜",       "../../..",
                     "西瓜",     "\033[2J\n: [x", std::string(5000, 'z')};
  for (int again = 0; again < 2; ++again) {
    std::vector<std::jthread> contest;
    for (const std::string& title : titles) {
      contest.emplace_back(
          [&] { EXPECT_EQ(post(message(title, "https://judge.invalid/").dump()), 200); });
    }
  }
  EXPECT_EQ(problems().size(), titles.size());
  EXPECT_THAT(problems(), testing::Each(testing::MatchesRegex("[a-z0-9]{5,40}")));
  EXPECT_THAT(listening.printed(), Not(HasSubstr("\033")));
}

TEST_F(ListenEndToEnd, LettersAndPrefixesFindAProblem) {
  const auto import = [&](const char* title, const std::string& url, const char* contest) {
    nlohmann::json problem = message(title, "https://" + url);
    problem["group"] = contest;
    EXPECT_EQ(post(problem.dump()), 200);
  };
  const auto found = [&](const std::string& word) { return judge("gen " + word).all(); };
  import("B. Present from Lena", "codeforces.com/contest/118/problem/B", "CF");
  import("Ação e Reação", "judge.invalid/1", "Other");
  import("B - Same Map", "atcoder.jp/contests/abc300/tasks/abc300_b", "ABC");
  import("C - Cross", "atcoder.jp/contests/abc300/tasks/abc300_c", "ABC");
  EXPECT_THAT(problems(), ElementsAre("abc300b", "abc300c", "acaoereacao", "cf118b"));
  for (const auto& [word, name] : {std::pair{"b", "abc300b"}, {"C", "abc300c"}, {"cf", "cf118b"}}) {
    EXPECT_THAT(found(word), HasSubstr(name));
  }
  EXPECT_THAT(found("bpresentfromlena"), HasSubstr("neither a folder nor a problem"));
  EXPECT_EQ(found("ab"), "judge: 'ab' could be abc300b, abc300c\n");

  import("B. Present from Lena", "codeforces.com/problemset/problem/118/B", "CF");
  import("B. Present from Lena", "m1.codeforces.com/contest/118/problem/B?locale=en", "CF");
  EXPECT_EQ(problems().size(), 4);

  // As release 1 left it.
  fs::rename(path("cases/cf118b"), path("cases/bpresentfromlena"));
  import("B. Present from Lena", "codeforces.com/contest/118/problem/B", "CF");
  EXPECT_EQ(problems().size(), 4);
  EXPECT_THAT(found("b"), HasSubstr("bpresentfromlena"));
}

TEST_F(ListenEndToEnd, ItSaysWhenAProblemIsInteractiveOrUsesFiles) {
  nlohmann::json odd = message("Odd", "");
  odd["interactive"] = true;
  odd["input"] = {{"type", "file"}, {"fileName", "cow.in"}};
  EXPECT_EQ(post(odd.dump()), 200);
  EXPECT_TRUE(listening.prints("it is interactive"));
  EXPECT_TRUE(listening.prints("named files (cow.in)"));
  write("solutions/odd.sh", "cat cow.in");
  EXPECT_EQ(judge("run odd sample/1").out, "1\n");
}

TEST_F(ListenEndToEnd, WebPagesAreRefused) {
  const std::string body = message("Evil", "").dump();
  for (const char* origin :
       {"https://evil.invalid", "null", "http://localhost", "https://x-extension://"}) {
    EXPECT_EQ(post(body, {{"Origin", origin}}), 403);
  }
  EXPECT_EQ(post(body, {{"Host", "evil.invalid"}}), 403);
  EXPECT_EQ(post(body, {}, "text/plain"), 415);
  const auto request = [](const std::string& headers, const std::string& content) {
    return "POST / HTTP/1.1\r\nHost: localhost\r\n" + headers +
           "\r\nContent-Length: " + std::to_string(content.size()) + "\r\n\r\n" + content;
  };
  EXPECT_TRUE(send_raw("127.0.0.1", request("Origin: https://evil.invalid",
                                            request("Content-Type: application/json", body))));
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_FALSE(send_raw("127.0.0.2", ""));
}

TEST_F(ListenEndToEnd, ItOutlivesMalformedAndOversizedRequests) {
  for (const std::string& body :
       Words{"", "{", "[]", R"({"name": 1, "tests": []})", R"({"name": "x", "tests": [5]})",
             std::string(100000, '[')}) {
    EXPECT_EQ(post(body), 400) << body.substr(0, 40);
  }
  const std::string start =
      "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
  send_raw("127.0.0.1", "\xFF nonsense\r\n\r\n");
  send_raw("127.0.0.1", start + "Content-Length: 99999999999\r\n\r\n");
  send_raw("127.0.0.1",
           start + "Transfer-Encoding: chunked\r\n\r\n1100000\r\n" + std::string(17 << 20, ' '));
  EXPECT_TRUE(listening.prints("larger than 16 MiB", 2));
  EXPECT_EQ(post(message("Fine", "").dump()), 200);
  EXPECT_THAT(problems(), ElementsAre("fine"));
}

TEST_F(ListenEndToEnd, ATakenPortIsNamed) {
  const Outcome second = judge("listen --port " + std::to_string(port));
  EXPECT_TRUE(ended(second, 2, "port " + std::to_string(port)));
  EXPECT_TRUE(ended(second, 2, "--port"));
}

TEST_F(ListenEndToEnd, DomjudgesProblemsAreToldApartByTheirSamples) {
  nlohmann::json problem = message("A: Hello", "");
  problem["group"] = "DOMjudge";
  problem["memoryLimit"] = 1;
  for (const char* input : {"first", "second", "first"}) {
    problem["tests"] = {{{"input", input}, {"output", ""}}};
    EXPECT_EQ(post(problem.dump()), 200);
  }
  EXPECT_THAT(problems(), ElementsAre("hello", "hello2"));
  EXPECT_THAT(read("cases/hello/problem.yaml"), HasSubstr("source: DOMjudge"));
  EXPECT_THAT(read("cases/hello/problem.yaml"), HasSubstr("memory: 256"));
  EXPECT_TRUE(listening.prints("a memory limit of 1 MiB is not plausible"));
}

}  // namespace
}  // namespace judge
