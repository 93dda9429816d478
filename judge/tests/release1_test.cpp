// What release 1 (51bdb27) took and wrote must keep working. The kit, the settings and the reports
// are that release's own, and are never to be edited.

#include <csignal>

#include "tests/mock_judge.hpp"

namespace judge {
namespace {

// The later report has every field of the earlier one. Measured values need only keep their type.
void expect_same_fields(const nlohmann::json& earlier, const nlohmann::json& later) {
  const Words measured{
      "cpu_ms", "wall_ms", "memory_kib",       "ratio", "low", "high", "total", "old",
      "new",    "finding", "startup_dominates"};
  const nlohmann::json fields = later.flatten();
  const nlohmann::json promised = earlier.flatten();
  ASSERT_GT(promised.size(), 10);
  for (const auto& [field, value] : promised.items()) {
    ASSERT_TRUE(fields.contains(field)) << field;
    if (std::ranges::count(measured, field.substr(field.rfind('/') + 1)) > 0) {
      EXPECT_STREQ(fields[field].type_name(), value.type_name()) << field;
    } else {
      EXPECT_EQ(fields[field], value) << field;
    }
  }
}

class SlowRelease1 : public Playground {
 protected:
  SlowRelease1() {
    fs::copy(stored / "kit", path(), fs::copy_options::recursive);
    fs::copy(stored / "config", path("../config"), fs::copy_options::recursive);
  }

  void expect_as_listed(std::string line) {
    line = replace_all(line, "$FLAGS", "--flags -DX -I tools --debug");
    line = replace_all(line, "$RULES",
                       "--cases sum -t 5 -m 128 --output-limit 1 --compare lines --tolerance 1e-6");
    line = replace_all(line, "$WRONG", wrong);
    const int status = std::stoi(line);
    const std::size_t text = line.find(" | ") + 3;
    const std::string said = line.substr(text, line.rfind(" | ") - text);
    Child child = start_judge(line.substr(line.rfind(" | ") + 3));
    const bool waits = status == 130 && child.prints(said);
    EXPECT_TRUE(ended(waits ? child.end_with(SIGINT) : child.wait(), status, said)) << line;
  }

  const fs::path stored = source_folder() / "judge/tests/fixtures/release1";
  const std::string wrong = "cases/sum/submissions/wrong_answer/first.script";
};

TEST_F(SlowRelease1, EveryCommandAndOptionStillWorks) {
  httplib::Server kattis;
  kattis.Post("/login", reply(200, ""));
  kattis.Post("/submit", reply(200, "Submission ID: 1."));
  kattis.Get("/submissions/1", reply(200, R"({"status_id": 16})"));
  const Serving serving(kattis);
  write("../config/.kattisrc",
        replace_all("[user]\nusername: me\ntoken: t\n[kattis]\nloginurl: @/login\n"
                    "submissionurl: @/submit\nsubmissionsurl: @/submissions\n",
                    "@", serving.url()));
  environment["HOME"] = path("../config");
  environment["PATH"] = "/usr/bin:/bin";
  for (const std::string git :
       {"init -q", "add .", "-c user.name=t -c user.email=t@t.invalid commit -qm all"}) {
    ASSERT_TRUE(ended(run("git " + git), 0));
  }
  const std::string commands = read_file(stored / "commands.txt");
  ASSERT_GT(split_lines(commands).size(), 30);
  for (const std::string_view line : split_lines(commands)) {
    if (!line.starts_with('#')) expect_as_listed(std::string(line));
  }
}

TEST_F(SlowRelease1, ItsKitGivesTheSameReportsAndKeepsItsFiles) {
  const std::map<std::string, std::string> commands{
      {"test", "test sum " + wrong},
      {"verify", "verify"},
      {"compare", "compare sum sum --only sample --seconds 0 --threshold 900"}};
  for (const auto& [name, arguments] : commands) {
    const std::string report = read_file(stored / "reports" / (name + ".json"));
    write("report", report);  // A new report may replace an old one, whatever its name.
    judge(arguments + " --json report");
    ASSERT_NE(read("report"), report);
    expect_same_fields(nlohmann::json::parse(report), nlohmann::json::parse(read("report")));
  }
  for (const fs::path file : files_of(stored / "kit")) {
    EXPECT_EQ(read(file.lexically_relative(stored / "kit")), read_file(file)) << file;
  }
}

}  // namespace
}  // namespace judge
