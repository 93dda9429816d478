#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"
#include "execution/processor_counter.hpp"
#include "execution/sandbox.hpp"
#include "model/limits.hpp"
#include "platform/descriptor.hpp"

namespace judge {

// What the runtimes of languages print when something goes wrong that their exit status hides.
struct CrashWords {
  using List = std::vector<std::string_view>;

  List out_of_memory{};  // A runtime that refuses an allocation crashes with a low peak.
  List stack_overflow{};
  List crash{};      // An uncaught exception may exit with 1 or 2, as a checker's rejection does.
  List in_thread{};  // After one in any thread but the first, a program may even exit with 0.

  void add(const CrashWords& more) {
    for (const auto list : {&CrashWords::out_of_memory, &CrashWords::stack_overflow,
                            &CrashWords::crash, &CrashWords::in_thread}) {
      append(this->*list, more.*list);
    }
  }
};

// How to start a program as its own fork server: with `words` in place of those that it `replaces`
// at the start of its command.
struct ServerStart {
  Words replaces;
  Words words;
};

struct Command {
  Words words;        // The program's full path, then its arguments.
  Words environment;  // NAME=VALUE, for names that the user has not set.
  SandboxRef sandbox{};
  Words overrides{};  // NAME=VALUE, in place of the user's.
  std::shared_ptr<const CrashWords> crash_words{};
  std::shared_ptr<const ServerStart> server{};  // Null if it can only be run afresh.
  std::optional<CountedEvent> counted{};

  Command with(const Words& arguments) const {
    Command longer = *this;
    append(longer.words, arguments);
    return longer;
  }
};

// What was measured of one run. Ruling on it is a separate step.
struct Execution {
  Usage usage;
  Stop stop = Stop::none;
  int exit_status = 0;
  int signal = 0;
  std::string errors;  // Standard error; only its start and end if it is long.

  // These stay as they are until the next job has started.
  std::map<std::string, std::string> files;  // The paths of those in Job::out that it left.
  std::string folder;                        // Its scratch folder.

  std::string start_failure{};  // What it lacks, if its own code was never reached.
  std::shared_ptr<const CrashWords> crash_words{};

  // Whether its standard error holds one of those words.
  bool says(CrashWords::List CrashWords::*kind) const {
    return crash_words && std::ranges::any_of((*crash_words).*kind, [&](std::string_view words) {
             return contains(errors, words);
           });
  }

  bool exited() const { return stop == Stop::none && signal == 0; }
  bool succeeded() const { return exited() && exit_status == 0; }
};

struct Streams {
  const Descriptor* input = nullptr;   // Empty if null.
  const Descriptor* output = nullptr;  // Joins standard error if null.
  const Descriptor* errors = nullptr;  // Goes to Execution::errors if null.
};

struct StagedFile {
  fs::path source;     // A file, or a folder with all that it holds.
  std::string name{};  // What its copy is called. A folder without one is copied as its contents.
};

struct Job {
  Command command;
  Limits limits;
  Streams streams{};
  std::vector<StagedFile> in{};  // Copied into its folder before it starts.
  Words out{};                   // The files that it may leave there, for Execution::files.
  fs::path folder{};             // An empty scratch folder, unless this names another.
  bool has_wall_limit = true;  // Without one, its output is a pipe and the caller keeps the clock.
  // In a sandbox, the one folder whose files it may change, if that is not its scratch folder.
  fs::path writable{};
  std::shared_ptr<const Descriptor> own_input{};  // Keeps open an input that was made for it.
};

}  // namespace judge
