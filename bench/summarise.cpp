// summarise RESULTS.json CHART.svg
//
// Puts each shipped solver beside its baseline and its short version in a table on standard output,
// and charts its speed over the baseline.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "bench/results.hpp"
#include "bench/stopwatch.hpp"
#include "platform/writable_folder.hpp"

namespace bench {
namespace {

struct Row {
  std::string name;
  double passes;
  double baseline;       // Zero if there is none.
  double short_version;  // Zero if there is none.
  double shipped;
};

// Each time is the median of its repetitions.
std::vector<Row> rows_of(const std::vector<Measurement>& measurements) {
  std::map<std::string, std::vector<double>> times;
  std::map<std::string, double> passes;
  for (const Measurement& measured : measurements) {
    times[measured.name].push_back(measured.microseconds);
    passes[measured.name] = measured.passes;
  }
  const auto median = [&](const std::string& name) {
    return times.contains(name) ? judge::median_of(times[name]) : 0;
  };
  std::vector<Row> rows;
  for (const auto& [name, pass_count] : passes) {
    if (judge::contains(name, "/parsing/")) rows.push_back({name, 0, 0, 0, median(name)});
    if (!judge::contains(name, "/shipped/")) continue;
    const char* baseline = name.starts_with("rigidrubble") ? "/literal/" : "/sweeping/";
    rows.push_back({judge::replace_all(name, "/shipped/", " "), pass_count,
                    median(judge::replace_all(name, "/shipped/", baseline)),
                    median(judge::replace_all(name, "/shipped/", "/short/")), median(name)});
  }
  std::ranges::sort(rows, judge::natural_less, &Row::name);
  return rows;
}

std::string time_text(double microseconds) {
  if (microseconds == 0) return "";
  if (microseconds >= 1e6) return fmt::format("{:.2f} s", microseconds / 1e6);
  return microseconds >= 999.5 ? fmt::format("{:.3g} ms", microseconds / 1e3)
                               : fmt::format("{:.3g} µs", microseconds);
}

void print_table(const std::vector<Row>& rows) {
  fmt::print("| {:<34} | {:>6} | {:>9} | {:>9} | {:>9} | {:>6} |\n|---|--:|--:|--:|--:|--:|\n",
             "Input", "Passes", "Baseline", "Short", "Shipped", "Faster");
  for (const auto& [name, passes, baseline, short_version, shipped] : rows) {
    fmt::print("| {:<34} | {:>6} | {:>9} | {:>9} | {:>9} | {:>6} |\n", name,
               passes > 0 ? fmt::format("{:.0f}", passes) : "", time_text(baseline),
               time_text(short_version), time_text(shipped),
               baseline > 0 ? fmt::format("{:.0f}×", baseline / shipped) : "");
  }
}

std::string chart_of(std::vector<Row> rows) {
  std::erase_if(rows, [](const Row& row) {
    return row.baseline == 0 || judge::contains(row.name, "growth");
  });
  std::ranges::sort(rows, std::greater(), [](const Row& row) {
    return std::pair(row.name[0], row.baseline / row.shipped);
  });
  const auto x_of = [](double ratio) { return 230 + 130 * std::log10(std::max(ratio, 1.0)); };
  const std::size_t height = 60 + 20 * rows.size();
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {0}" font-family="sans-serif" font-size="12">
<rect width="760" height="{0}" fill="white"/>
<text x="230" y="18" font-weight="bold">Times faster than the literal or sweeping version</text>
)",
      height);
  for (const int tick : {1, 10, 100, 1000}) {
    svg += fmt::format(
        R"(<path d="M{0:.0f} 44V{1}" stroke="#ddd"/><text x="{0:.0f}" y="40" text-anchor="middle" fill="#666">{2}×</text>)"
        "\n",
        x_of(tick), height - 8, tick);
  }
  int y = 30;
  for (const Row& row : rows) {
    const double ratio = row.baseline / row.shipped;
    y += 20;
    svg += fmt::format(
        R"(<text x="222" y="{0}" text-anchor="end">{1}</text><rect x="230" y="{2}" width="{3:.0f}" height="14" fill="{4}"/>)"
        R"(<text x="{5:.0f}" y="{0}">{6:.0f}×</text>)"
        "\n",
        y + 11, row.name, y, x_of(ratio) - 230, row.passes > 0 ? "#2f6fb3" : "#c9762b",
        x_of(ratio) + 5, ratio);
  }
  return svg + "</svg>\n";
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  return run_main([&] {
    if (argc != 3) throw judge::Error("usage: summarise RESULTS.json CHART.svg");
    const std::vector<Row> rows = rows_of(read_measurements(judge::read_file(argv[1])));
    print_table(rows);
    judge::WritableFolder::around(argv[2]).replace(judge::full_path(argv[2]), chart_of(rows));
    return 0;
  });
}
