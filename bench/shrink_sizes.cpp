// What `judge test --shrink` leaves of a large failing input, for every wrong solution of the kit
// and for the array, graph and string problems among the test fixtures.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "bench/stopwatch.hpp"
#include "execution/execution.hpp"

namespace bench {
namespace {

// Each recipe is a generator's arguments after the seed.
struct Subject {
  fs::path package;
  Words recipes;
};

std::string build(const fs::path& source) {
  printed_by({"g++", "-O2", source, "-o", source.stem()});
  return "./" + source.stem().string();
}

void shrink_from_large_input(const Subject& subject, const fs::path& wrong,
                             const std::string& generator, const std::string& reference) {
  const std::string solution = build(wrong);
  for (std::size_t seed = 1; seed <= 5000; ++seed) {
    const Words recipe = judge::split_words(subject.recipes[seed % subject.recipes.size()]);
    const std::string input =
        printed_by(judge::Command{{generator, std::to_string(seed)}}.with(recipe).words);
    ScratchFolder::write("large/1.in", input);
    for (const char* file : {"large/1.ans", "got"}) ScratchFolder::write(file, "");
    spawn({reference}, "large/1.in", "large/1.ans");
    spawn({solution}, "large/1.in", "got");
    if (judge::read_file("got") == judge::read_file("large/1.ans")) continue;

    fs::remove_all("small");
    const std::string said =
        printed_by({JUDGE_PROGRAM, "test", solution, "--cases", "large", "--shrink", "--save",
                    "small", "--reference", reference, "--validator",
                    subject.package / "input_validators/validate.cpp"},
                   1);
    const std::size_t time = said.find(" in ", said.find("shrunk from")) + 4;
    const std::string small(judge::trim(judge::read_file("small/counterexample-1.in")));
    fmt::print("| {} {} | {} | {} | {} |\n", subject.package.filename().string(),
               wrong.stem().string(), input.size(),
               small.size() > 60 ? fmt::format("{} bytes", small.size() + 1)
                                 : '`' + judge::replace_all(small, "\n", " / ") + '`',
               said.substr(time, said.find(" and ", time) - time));
    return;
  }
  fmt::print("| {} | no large input fails | | |\n", wrong.stem().string());
}

// The failure needs a tenth of the lines, so that the input stays large for long.
void measure_memory() {
  constexpr int lines = 250'000;
  std::string input = fmt::format("{} {}\n", 2 * lines, lines);
  for (int i = 1; i <= lines; ++i) {
    input += fmt::format("{} {} {}\n", lines + i, 2 * i - 1, 99'999 + i);
  }
  ScratchFolder::write("huge/1.in", input);
  ScratchFolder::write("huge/1.ans", "");
  ScratchFolder::write("wrong", "#!/bin/sh\n[ $(wc -l) -lt 25000 ] || echo wrong\n");
  fs::permissions("wrong", fs::perms::owner_all);
  const Ended ended = spawn({JUDGE_PROGRAM, "test", "wrong", "--cases", "huge", "--shrink",
                             "--save", "left", "--reference", "/bin/true"});
  fmt::print("\n{:.1f} MB in {} lines: peak {} MiB, {} bytes left\n",
             static_cast<double>(input.size()) / 1e6, lines, ended.peak_kib / 1024,
             fs::file_size("left/counterexample-1.in"));
}

}  // namespace
}  // namespace bench

int main() {
  using namespace bench;
  return run_main([] {
    const fs::path root = SOURCE_FOLDER;
    const ScratchFolder scratch;
    std::vector<Subject> subjects{
        {root / "cases/rigidrubble",
         {"scatter 30 30", "blobs 30 30", "cascade 30 30", "strata 30 30", "rings 30 30",
          "ledges 30 30"}},
        {root / "cases/matrixgame",
         {"four 200 low 10000", "cases 200 low 10000", "solid 400 low 10000"}}};
    for (const fs::path& package : judge::list_folder(root / "judge/tests/fixtures/shapes")) {
      subjects.push_back({package, {"100"}});
    }
    fmt::print(
        "| Wrong solution | Bytes at the start | What is left | Time |\n|---|--:|---|--:|\n");
    for (const Subject& subject : subjects) {
      const std::string generator = build(subject.package / "generators/gen.cpp");
      const std::string reference = build(subject.package / "submissions/accepted/reference.cpp");
      for (const fs::path& wrong :
           judge::list_folder(subject.package / "submissions/wrong_answer")) {
        shrink_from_large_input(subject, wrong, generator, reference);
      }
    }
    measure_memory();
    return 0;
  });
}
