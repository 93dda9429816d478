#pragma once

#include <httplib.h>

#include <atomic>
#include <thread>

#include "base/text.hpp"
#include "tests/playground.hpp"

namespace judge {

// Serves on loopback for as long as it exists.
class Serving {
 public:
  explicit Serving(httplib::Server& server)
      : server_(server),
        port_(server.bind_to_any_port("127.0.0.1")),
        thread_([&] { server.listen_after_bind(); }) {
    EXPECT_TRUE(eventually([&] { return server.is_running(); }));
  }
  ~Serving() { server_.stop(); }

  std::string url(const std::string& scheme = "http") const {
    return scheme + "://127.0.0.1:" + std::to_string(port_);
  }

 private:
  httplib::Server& server_;
  int port_;
  std::jthread thread_;
};

inline httplib::Server::Handler reply(int status, const std::string& body) {
  return [=](const httplib::Request&, httplib::Response& response) {
    response.status = status;
    response.set_content(body, "text/plain");
  };
}

// A kit with one problem that passes, and a judge's side of a submission, which a test may replace.
class Submitting : public Playground {
 protected:
  Submitting() {
    environment.insert({{"HOME", path("home")},
                        {"SUBMITBASEURL", ""},
                        {"SUBMITCONTEST", ""},
                        {"NETRC", ""},
                        {"REQUESTS_CA_BUNDLE", ""},
                        {"CURL_CA_BUNDLE", ""}});
    write("solutions/hi.c", "#include \"../greeting.h\"\nint main(void) { puts(GREETING); }\n");
    write("greeting.h", "#include <stdio.h>\n#define GREETING \"hi\"\n");
    write_case("cases/hi/data/sample/1", "", "hi\n");
  }

  void set_url(const std::string& url, const std::string& title = "Hi") {
    write("cases/hi/problem.yaml", "name: " + title + "\nsource_url: " + url + '\n');
  }

  Outcome submit(const std::string& options = "--yes", const std::string& typed = "") {
    Outcome outcome = judge("submit hi " + options, typed);
    EXPECT_THAT(outcome.all(), Not(HasSubstr(secret)));
    return outcome;
  }

  // Each field as "NAME=VALUE", and a file as "NAME=FILE_NAME", once it is seen to be the bundle.
  static Words fields_of(const httplib::Request& request) {
    Words fields;
    for (const auto& [name, part] : request.files) {
      fields.push_back(name + '=' + (part.filename.empty() ? part.content : part.filename));
      if (part.filename.empty()) continue;
      EXPECT_THAT(part.content, HasSubstr("#define GREETING"));
      EXPECT_EQ(part.content_type, "application/octet-stream");
    }
    return fields;
  }

  // The replies to each request for the verdict. The last one repeats.
  void answer_poll(const httplib::Request& request, httplib::Response& response) {
    polls_answered = std::min(polls_answered + 1, polls.size());
    polls[polls_answered - 1](request, response);
  }

  const std::string secret = "s3cr3t+/token";
  httplib::Server server;
  httplib::Server::Handler on_submission;
  std::vector<httplib::Server::Handler> polls;
  std::size_t polls_answered = 0;
  std::atomic<int> submissions = 0;
};

}  // namespace judge
