// `judge grade` beside a shell loop of g++ and diff on as many cores, and its memory as the class
// grows. Arguments name the parts to run.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "bench/stopwatch.hpp"
#include "platform/machine.hpp"

namespace bench {
namespace {

constexpr int class_size = 100;
constexpr int case_count = 20;

void write_sums() {
  for (int i = 0; i < case_count; ++i) {
    ScratchFolder::write(fmt::format("tests/{}.in", i), fmt::format("2\n{} 1\n", i));
    ScratchFolder::write(fmt::format("tests/{}.ans", i), fmt::format("{}\n", i + 1));
  }
}

// Every fifth is wrong, and no two have the same text.
void write_class(const std::string& includes) {
  for (int i = 0; i < class_size; ++i) {
    ScratchFolder::write(fmt::format("class/{}.cpp", i),
                         fmt::format(R"(// Student {0}
{1}
int main() {{
  int n{0};
  std::cin >> n{0};
  std::vector<long> numbers(n{0});
  for (long& number : numbers) std::cin >> number;
  std::sort(numbers.begin(), numbers.end());
  long sum = {2};
  for (const long number : numbers) sum += number;
  std::cout << sum << '\n';
}}
)",
                                     i, includes, i % 5 == 0 ? 1 : 0));
  }
}

void race_shell_loop(std::string_view label, const std::string& includes) {
  write_sums();
  write_class(includes);
  ScratchFolder::write("one.sh", R"(g++ -std=gnu++20 -O2 "$1" -o "bin/${1#*/}" || exit
for f in tests/*.in; do "bin/${1#*/}" < $f | diff -q - ${f%.in}.ans > /dev/null && echo passed; done; true)");
  fs::create_directory("bin");
  const auto shell = [] {
    const std::string said = printed_by(
        {"sh", "-c",
         fmt::format("ls class/* | xargs -n 1 -P {} sh one.sh", judge::available_cores())});
    if (judge::split_lines(said).size() != class_size * case_count * 4 / 5) {
      throw judge::Error("the loop miscounted");
    }
  };
  const auto grade = [] {
    if (!judge::contains(printed_by({JUDGE_PROGRAM, "grade", "class", "--cases", "tests"}, 1),
                         "80 AC, 20 WA")) {
      throw judge::Error("the judge miscounted");
    }
  };
  const auto times = race(1, {shell, grade, grade});
  fmt::print(
      "{}: shell loop {:.1f} s, judge grade {:.1f} s: {:.2f}x; again, with its cache, {:.1f} s\n",
      label, times[0], times[1], times[1] / times[0], times[2]);
}

void with_contest_header() {
  race_shell_loop("<bits/stdc++.h>", "#include <bits/stdc++.h>");
}

void with_standard_headers() {
  race_shell_loop("Three standard headers",
                  "#include <iostream>\n#include <vector>\n#include <algorithm>");
}

// Scripts, since the peak of a compiler or a version manager would hide the judge's own.
void memory() {
  write_sums();
  ScratchFolder::write("class/0.sh", "echo 0");
  spawn({JUDGE_PROGRAM, "grade", "class", "--cases", "tests"});
  for (const int size : {100, 1000}) {
    for (int i = 0; i < size; ++i) {
      ScratchFolder::write(fmt::format("class/{}.sh", i),
                           fmt::format("read n; read a b; echo $((a + b + {}))", i % 2));
    }
    const Ended ended =
        spawn({JUDGE_PROGRAM, "grade", "class", "--cases", "tests", "--csv", "marks.csv"});
    if (ended.status != 1) throw judge::Error("the judge did not find the wrong ones");
    fmt::print("{} submissions: peak {:.1f} MiB\n", size,
               static_cast<double>(ended.peak_kib) / 1024);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  return run_parts(
      {argv + 1, argv + argc},
      {{"contest", with_contest_header}, {"memory", memory}, {"standard", with_standard_headers}});
}
