// What `judge worst` finds from uniform random cases: for the programs in victims/, and for the
// literal Rigid Rubble algorithm. Arguments name the parts to run.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <random>
#include <sstream>

#include "bench/stopwatch.hpp"
#include "cases/rigidrubble/submissions/accepted/reference.cpp"

namespace bench {
namespace {

class UniformInputs {
 public:
  std::string of(const std::string& victim) {
    if (victim == "string_search") return text(20'000, letters) + text(10'000, letters);
    if (victim == "union_find") return "20000 10000\n" + lines(10'000, {20'000, 20'000});
    if (victim == "spfa") return "10000 20000\n" + lines(20'000, {10'000, 10'000, 1'000'000});
    std::vector<std::size_t> numbers;
    for (std::size_t i = 1; i <= 10'000; ++i) {
      numbers.push_back(up_to(victim == "tree_walk" ? i : 1'000'000'000));
    }
    const std::string line = fmt::format("{}\n", fmt::join(numbers, " "));
    return victim == "tree_walk" ? "10001 10000\n" + line + lines(10'000, {10'001, 10'001})
                                 : "10000\n" + line;
  }

  // Each board has its own share of empty cells, and the others are uniform.
  std::string board() {
    const std::string cells = std::string(up_to(100), '.') + "#ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::string board = "30 30\n";
    for (int row = 0; row < 30; ++row) board += text(30, cells);
    return board;
  }

 private:
  static constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

  std::size_t up_to(std::size_t most) { return 1 + random_() % most; }

  std::string text(std::size_t length, std::string_view alphabet) {
    std::string line;
    while (line.size() < length) line += alphabet[up_to(alphabet.size()) - 1];
    return line + '\n';
  }

  std::string lines(int count, const std::vector<std::size_t>& bounds) {
    std::string all;
    for (int line = 0; line < count; ++line) {
      for (const std::size_t& most : bounds) {
        all += fmt::format("{}{}", up_to(most), &most == &bounds.back() ? '\n' : ' ');
      }
    }
    return all;
  }

  std::mt19937_64 random_{1};
};

std::string worst(const fs::path& source, const std::string& cases, const std::string& seconds) {
  // The limit is raised so that every input is counted to its end.
  return printed_by({JUDGE_PROGRAM, "worst", source, "--cases", cases, "-t", "60", "--seconds",
                     seconds, "--seed", "1", "--save", cases + "-worst"});
}

std::string words_between(const std::string& said, const std::string& start,
                          const std::string& end) {
  if (!judge::contains(said, start)) return "?";
  const std::size_t from = said.find(start) + start.size();
  return said.substr(from, said.find(end, from) - from);
}

void victims() {
  fmt::print("| Victim | Work over the costliest case | It grows |\n|---|--:|---|\n");
  for (const fs::path& source : judge::list_folder(SOURCE_FOLDER "/bench/victims")) {
    const std::string name = source.stem();
    UniformInputs inputs;
    for (int test = 0; test < 5; ++test) {
      ScratchFolder::write(fmt::format("{}/{}.in", name, test), inputs.of(name));
    }
    const std::string said = worst(source, name, "10");
    fmt::print("| {} | {}× | {} |\n", name, words_between(said, "steps: ", " times"),
               words_between(said, "the work grows ", ":"));
  }
}

int passes_on(const std::string& text) {
  std::istringstream input(text);
  literal_rubble::Board board(literal_rubble::read_rows(input));
  board.play();
  return board.work().passes;
}

void rubble() {
  UniformInputs inputs;
  int hardest = 0;
  for (int test = 0; test < 200; ++test) {
    const std::string board = inputs.board();
    hardest = std::max(hardest, passes_on(board));
    ScratchFolder::write(fmt::format("boards/{}.in", test), board);
  }
  const std::string said =
      worst(SOURCE_FOLDER "/cases/rigidrubble/submissions/accepted/reference.cpp", "boards", "60");
  const int found = passes_on(judge::read_file("boards-worst/worst-1.in"));
  fmt::print(
      "Rigid Rubble: {} marking passes on the hardest of 200 uniform boards, {} after {} runs: "
      "{:.1f}x\n",
      hardest, found, words_between(said, "--seed 1\n  ", " runs"),
      static_cast<double>(found) / hardest);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  return run_parts({argv + 1, argv + argc}, {{"rubble", rubble}, {"victims", victims}});
}
