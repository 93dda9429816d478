#include "tests/playground.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_with(const std::map<std::string, std::string>& changes) {
  Words variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string text = *variable;
    if (!changes.contains(text.substr(0, text.find('=')))) variables.push_back(text);
  }
  for (const auto& [name, value] : changes) variables.push_back(join({name, value}, "="));
  return variables;
}

// The tests named Sandboxed.* are the ordinary ones again, with this variable set.
Words with_sandbox_if_asked(Words words) {
  const auto program = std::ranges::find(words, (build_folder() / "bin/judge").string());
  if (environment_variable("JUDGE_TEST_SANDBOX") && words.end() - program > 1 &&
      is_one_of(program[1], {"test", "run", "gen", "verify", "export", "stress", "shape", "worst",
                             "compare", "add"})) {
    words.insert(program + 2, "--sandbox");
  }
  return words;
}

}  // namespace

fs::path source_folder() {
  return SOURCE_FOLDER;
}

fs::path build_folder() {
  return BUILD_FOLDER;
}

std::string judge_program() {
  return shell_quote((build_folder() / "bin/judge").string());
}

std::string fixture(const std::string& name) {
  return shell_quote((source_folder() / "judge/tests/fixtures" / name).string());
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

nlohmann::json Outcome::json() const {
  nlohmann::json value = nlohmann::json::parse(out, nullptr, false);
  EXPECT_FALSE(value.is_discarded()) << all();
  return value;
}

Words Outcome::verdicts() const {
  Words verdicts;
  const nlohmann::json report = json();
  for (const nlohmann::json& test : report.at("runs").at(0).at("cases")) {
    verdicts.push_back(join({test.at("name"), test.at("verdict")}, " "));
  }
  return verdicts;
}

testing::AssertionResult ended(const Outcome& outcome, int status, const std::string& said) {
  if (outcome.status == status && contains(outcome.all(), said)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "wanted status " << status << " and '" << said
                                     << "', got status " << outcome.status << " and:\n"
                                     << outcome.all();
}

Child::Child(const Words& words, const fs::path& folder,
             const std::map<std::string, std::string>& environment, const std::string& input) {
  const Capture typed = Capture::of(input);
  const Descriptor in = open_for_reading(typed.path());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out_.descriptor().number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_.descriptor().number(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  Words arguments = words;
  Words variables = environment_with(environment);
  errno = posix_spawnp(&pid_, words[0].c_str(), &actions, nullptr, pointers_to(arguments).data(),
                       pointers_to(variables).data());
  if (errno != 0) throw_system_error("start " + words[0]);
  posix_spawn_file_actions_destroy(&actions);
}

Child::~Child() {
  if (pid_ > 0) end_with(SIGKILL);
}

bool Child::prints(const std::string& text, std::size_t times) const {
  return eventually([&] {
    const std::string all = printed();
    return all.size() - replace_all(all, text, "").size() >= times * text.size();
  });
}

Outcome Child::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out_.text(),
          err_.text()};
}

Outcome Child::end_with(int signal) {
  kill(pid_, signal);
  return wait();
}

Playground::Playground() {
  fs::create_directories(path());
  fs::create_directories(path("../tmp"));
  // The cache is shared, so that each fixture is compiled once.
  environment = {{"XDG_CACHE_HOME", build_folder() / "test-cache"},
                 {"XDG_CONFIG_HOME", path("../config")},
                 {"TMPDIR", path("../tmp")},
                 {"TERM", "xterm"},
                 {"NO_COLOR", ""},
                 {"no_proxy", "*"}};
}

void Playground::write(const std::string& name, const std::string& content) const {
  WritableFolder::around(path(name)).replace(path(name), content);
}

void Playground::write_case(const std::string& name, const std::string& input,
                            const std::string& answer) const {
  write(name + ".in", input);
  write(name + ".ans", answer);
}

void Playground::write_script(const std::string& name, const std::string& body) const {
  write(name, "#!/bin/sh\n" + body + '\n');
  fs::permissions(path(name), fs::perms::owner_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

void Playground::copy_kit() const {
  for (const char* folder : {"solutions", "cases"}) {
    for (const fs::path file : files_of(source_folder() / folder)) {
      const std::string name = file.lexically_relative(source_folder());
      if (!contains(name, "/generated/")) write(name, read_file(file));
    }
  }
}

Child Playground::start(const std::string& line, const std::string& input) const {
  return {with_sandbox_if_asked(split_words(line)), path(), environment, input};
}

Outcome Playground::run(const std::string& line, const std::string& input) const {
  return start(line, input).wait();
}

Child Playground::start_judge(const std::string& arguments) const {
  return start(judge_program() + ' ' + arguments);
}

Outcome Playground::judge(const std::string& arguments, const std::string& input) const {
  return run(judge_program() + ' ' + arguments, input);
}

Outcome Playground::on_terminal(const std::string& line, const std::string& typed) const {
  return run("script -qec " + shell_quote(line) + " /dev/null", typed);
}

}  // namespace judge
