// The judge's overhead, each figure beside its baseline. Arguments name the parts to run.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "base/text.hpp"
#include "bench/stopwatch.hpp"
#include "execution/core_pin.hpp"
#include "execution/execution.hpp"

namespace bench {
namespace {

constexpr const char* adder = R"(#include <stdio.h>
int main(void) { long a, b; return scanf("%ld %ld", &a, &b) != 2 || printf("%ld\n", a + b) < 0; }
)";

constexpr const char* contest_adder = R"(#include <bits/stdc++.h>
int main() {
  std::vector<long> numbers(2);
  for (long& number : numbers) std::cin >> number;
  std::sort(numbers.begin(), numbers.end());
  std::cout << numbers[0] + numbers[1] << '\n';
}
)";

void row(std::string_view work, const std::string& figure, const std::string& relation = "") {
  fmt::print("{:<52}{:>10}  {}\n", work, figure, relation);
}

std::string ms(double seconds) {
  return fmt::format("{:.0f} ms", seconds * 1000);
}

std::function<void()> judging(const std::string& arguments) {
  return [words = judge::Command{{JUDGE_PROGRAM}}.with(judge::split_words(arguments)).words] {
    printed_by(words);
  };
}

void write_cases(const std::string& folder, int count) {
  for (int i = 0; i < count; ++i) {
    ScratchFolder::write(fmt::format("{}/{}.in", folder, i), fmt::format("{} 1\n", i));
    ScratchFolder::write(fmt::format("{}/{}.out", folder, i), fmt::format("{}\n", i + 1));
  }
}

void compile_static(const std::string& name, const std::string& source) {
  ScratchFolder::write(name + ".c", source);
  printed_by({"gcc", "-O2", "-static", name + ".c", "-o", name});
}

void many_cases() {
  compile_static("add", adder);
  write_cases("thousand", 1000);
  const auto floor = [] {
    for (int i = 0; i < 1000; ++i) spawn({"./add"}, fmt::format("thousand/{}.in", i));
  };
  const auto shell = [] {
    printed_by({"sh", "-c", "for f in thousand/*.in; do ./add <$f | diff - ${f%.in}.out; done"});
  };
  const auto times = race(11, {floor, judging("test add --cases thousand -j 1"),
                               judging("test add --cases thousand -j 2"), shell});
  row("1,000 tiny cases: bare posix_spawn loop", ms(times[0]));
  row("  shell loop with diff", ms(times[3]),
      fmt::format("{:.2f}x the floor", times[3] / times[0]));
  row("  judge -j 1", ms(times[1]), fmt::format("{:.2f}x the floor", times[1] / times[0]));
  row("  judge -j 2", ms(times[2]), fmt::format("{:.2f}x faster than -j 1", times[1] / times[2]));
}

void growth() {
  compile_static("add", adder);
  write_cases("thousand", 1000);
  write_cases("many", 10000);
  const auto times =
      race(3, {judging("test add --cases thousand"), judging("test add --cases many")});
  row("10,000 tiny cases", ms(times[1]),
      fmt::format("{:.1f}x the time of 1,000", times[1] / times[0]));
  const auto peak = [](const Words& arguments) {
    return fmt::format(
        "{} MiB", spawn(judge::Command{{JUDGE_PROGRAM}}.with(arguments).words).peak_kib / 1024);
  };
  row("  peak memory, with a JSON report",
      peak({"test", "add", "--cases", "many", "--json", "r.json"}));
  row("  peak memory, when all fail",
      peak({"test", "/bin/cat", "--cases", "many", "--json", "r.json"}));
  ScratchFolder::write("huge/1.in", "");
  ScratchFolder::write("huge/1.out", "");
  ScratchFolder::write("talk", "#!/bin/sh\nyes 1234567 | head -c 1G\n");
  fs::permissions("talk", fs::perms::owner_all);
  spawn({"./talk"}, "/dev/null", "huge/1.out");
  judging("test talk --cases huge -t 60 --output-limit 2000")();
  row("1 GiB of output: peak memory",
      peak({"test", "talk", "--cases", "huge", "-t", "60", "--output-limit", "2000"}));
}

void wait_for_precompiled_header() {
  const auto is_draft = [](const fs::path& entry) { return entry.string().ends_with("-draft"); };
  while (std::ranges::any_of(judge::list_folder("cache/rubble-kit"), is_draft)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

struct StartingLoop {
  std::string label;
  Words solution;
  Words reference;
};

void stress_against(const std::string& reference, const std::vector<StartingLoop>& loops,
                    int runs) {
  const auto stress = judging(fmt::format(
      "stress a.cpp --reference {} --shape pair.shape --runs {}", reference, 20 * runs));
  stress();
  wait_for_precompiled_header();
  std::vector<std::function<void()>> racers{stress};
  for (const StartingLoop& loop : loops) {
    racers.emplace_back([=] {
      for (int run = 0; run < runs; ++run) {
        spawn(loop.solution, "test/0.in");
        spawn(loop.reference, "test/0.in");
      }
    });
  }
  const auto times = race(3, racers);
  row("Stress on one core, a.cpp against " + reference,
      fmt::format("{:.0f}/s", 20 * runs / times[0]));
  for (std::size_t i = 0; i < loops.size(); ++i) {
    row("  starting both afresh, " + loops[i].label, fmt::format("{:.0f}/s", runs / times[i + 1]),
        fmt::format("judge is {:.2f}x faster", 20 * times[i + 1] / times[0]));
  }
}

// The loops make no input and compare nothing. Static programs start quickest, and so does the
// interpreter itself, without the wrapper that `python3` may be.
void stress_rate() {
  write_cases("test", 1);
  ScratchFolder::write("pair.shape", "a in 1..1000, b in 1..1000\n");
  ScratchFolder::write("a.cpp", contest_adder);
  ScratchFolder::write("b.cpp", contest_adder);
  ScratchFolder::write("b.py", "print(sum(map(int, input().split())))\n");
  printed_by({"g++", "-std=gnu++20", "-O2", "a.cpp", "-o", "plain"});
  printed_by({"g++", "-std=gnu++20", "-O2", "-static", "a.cpp", "-o", "static"});
  const std::string python(
      judge::trim(printed_by({"python3", "-c", "import sys; print(sys.executable)"})));
  judge::CorePin one_core;
  one_core.move_to(sched_getcpu());
  stress_against(
      "b.cpp",
      {{"built by plain g++", {"./plain"}, {"./plain"}}, {"static", {"./static"}, {"./static"}}},
      1000);
  stress_against("b.py", {{"static", {"./static"}, {python, "-B", "b.py"}}}, 200);
}

void edit_to_verdict() {
  write_cases("test", 1);
  int edits = 0;
  const auto edit = [&] {
    ScratchFolder::write("a.cpp", fmt::format("{}// {}\n", contest_adder, ++edits));
  };
  const auto plain = [&] {
    edit();
    printed_by({"g++", "-std=gnu++20", "-O2", "a.cpp", "-o", "a"});
    spawn({"./a"}, "test/0.in");
  };
  const auto forget = [] {
    wait_for_precompiled_header();
    fs::remove_all("cache");
  };
  const auto first = race(5, {forget, plain, judging("test a.cpp")});
  wait_for_precompiled_header();
  const auto later = race(7, {plain, judging("test a.cpp")});
  row("Edit to verdict, <bits/stdc++.h>: plain g++", ms(later[0]));
  row("  judge, with an empty cache", ms(first[2]),
      fmt::format("{:.2f}x plain g++", first[2] / first[1]));
  row("  judge, from then on", ms(later[1]), fmt::format("{:.2f}x faster", later[0] / later[1]));
}

void one_case() {
  write_cases("test", 1);
  ScratchFolder::write("a.cpp", contest_adder);
  printed_by({"g++", "-std=gnu++20", "-O2", "-static", "a.cpp", "-o", "bare"});
  const auto bare = [] { spawn({"./bare"}, "test/0.in"); };
  judging("test a.cpp")();
  wait_for_precompiled_header();
  const auto times = race(201, {bare, judging("test a.cpp")});
  row("One case: a bare run of the program", fmt::format("{:.1f} ms", times[0] * 1000));
  row("  judge, source unchanged", fmt::format("{:.1f} ms", times[1] * 1000),
      fmt::format("{:.1f} ms more", (times[1] - times[0]) * 1000));
}

// A function that sums a list, and the same with a main that reads the list in the usual way.
void functions() {
  const std::vector<Words> languages{
      {"cpp",
       "class Solution { public: long sum(vector<int>& a) { return reduce(a.begin(), a.end(), 0L); "
       "} };\n",
       "#include <bits/stdc++.h>\nusing namespace std;\n",
       "int main() { ios::sync_with_stdio(false); int n; cin >> n; vector<int> a(n);\n"
       "for (int& x : a) cin >> x;\ncout << Solution().sum(a) << endl; }\n"},
      {"py", "class Solution:\n  def sum(self, a: list[int]) -> int: return sum(a)\n", "",
       "input()\nprint(Solution().sum(list(map(int, input().split()))))\n"},
      {"java",
       "class Solution { long sum(int[] a) { long s = 0; for (int x : a) s += x; return s; } }\n",
       "import java.io.*;\n",
       "class Main { public static void main(String[] words) throws IOException {\n"
       "var in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));\n"
       "in.nextToken(); int[] a = new int[(int) in.nval];\n"
       "for (int i = 0; i < a.length; ++i) { in.nextToken(); a[i] = (int) in.nval; }\n"
       "System.out.println(new Solution().sum(a)); } }\n"}};
  for (const int size : {4, 100'000}) {
    const Words items(size, "123456");
    ScratchFolder::write("called/1.in", fmt::format("a = [{}]\n", judge::join(items, ",")));
    ScratchFolder::write("read/1.in", fmt::format("{}\n{}\n", size, judge::join(items, " ")));
    for (const char* answer : {"called/1.out", "read/1.out"}) {
      ScratchFolder::write(answer, fmt::format("{}\n", 123456L * size));
    }
    for (const Words& parts : languages) {
      ScratchFolder::write("function." + parts[0], parts[1]);
      ScratchFolder::write("program." + parts[0], parts[2] + parts[1] + parts[3]);
      const auto called = judging("test function." + parts[0] + " --cases called");
      const auto read = judging("test program." + parts[0] + " --cases read");
      called();
      read();
      wait_for_precompiled_header();
      const auto times = race(41, {read, called});
      row(fmt::format("A function of {} numbers, in .{}", size, parts[0]),
          fmt::format("{:.1f} ms", times[1] * 1000),
          fmt::format("{:.2f}x that with a main", times[1] / times[0]));
    }
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  return run_parts({argv + 1, argv + argc}, {{"cases", many_cases},
                                             {"edit", edit_to_verdict},
                                             {"function", functions},
                                             {"growth", growth},
                                             {"one", one_case},
                                             {"stress", stress_rate}});
}
