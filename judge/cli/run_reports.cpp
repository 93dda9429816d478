#include "cli/run_reports.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/descriptor.hpp"
#include "platform/writable_folder.hpp"
#include "report/exports.hpp"

namespace judge {
namespace {

struct ReportKind {
  const char* option;
  const char* help;
  const char* start;  // Of every such report, of any release.
};

// In the order of RunReports::Kind.
constexpr std::array<ReportKind, 4> report_kinds{
    {{"--json", "Write the results as JSON (- is standard output)", R"({"format":1,)"},
     {"--junit", "Write the results as JUnit XML",
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"},
     {"--html", "Write one self-contained web page",
      "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Rubble Kit: "},
     {"--csv", "Write a row for each solution, for a spreadsheet", "submission,verdict,"}}};

// Such as /dev/stdout or a pipe, which a rename would replace instead of feeding.
bool is_stream(const std::string& file) {
  std::error_code absent;
  return file.starts_with("/dev/fd/") || file.starts_with("/dev/std") || fs::is_other(file, absent);
}

// The same for all names of one file, and "-" for standard output.
std::string place_of(const std::string& file) {
  if (is_one_of(file, {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"})) return "-";
  std::error_code unwritable;
  const fs::path real = fs::weakly_canonical(full_path(file), unwritable);
  return is_stream(file) || unwritable ? file : real.string();
}

void require_replaceable(const std::string& file, const ReportKind& kind) {
  if (fs::is_directory(file)) {
    throw Error("{} needs a file, and {} is a folder", kind.option, file);
  }
  WritableFolder::around(file).require_writable(full_path(file));
  // `judge test --json a.cpp` must not cost anyone their solution, nor `--csv` a list of students.
  if (!fs::exists(file) || fs::file_size(file) == 0) return;
  if (!without_bom(read_start(file, 512)).starts_with(kind.start)) {
    throw Error(
        "{} would overwrite {}, which is no report of that kind; delete it, or name another file",
        kind.option, file);
  }
  // Teachers go on to work in the table.
  if (&kind == &report_kinds[RunReports::csv] && !is_unedited_csv(read_file(file))) {
    throw Error("--csv would overwrite {}, which has been edited; delete it, or name another file",
                file);
  }
}

}  // namespace

RunReports::RunReports(CLI::App& parser, std::initializer_list<Kind> kinds) {
  for (const Kind kind : kinds) {
    add_option(parser, report_kinds[kind].option, files_[kind], "FILE", report_kinds[kind].help)
        ->group("Reports");
  }
}

bool RunReports::take_standard_output() const {
  return std::ranges::any_of(files_, [](const auto& report) {
    return !report.second.empty() && place_of(report.second) == "-";
  });
}

bool RunReports::go_to(const fs::path& file) const {
  return std::ranges::any_of(files_, [&](const auto& report) {
    return !report.second.empty() && full_path(report.second) == file;
  });
}

void RunReports::prepare(Console& console) const {
  std::map<std::string, const char*> options_by_place;
  for (const auto& [kind, file] : files_) {
    if (file.empty()) continue;
    const char* option = report_kinds[kind].option;
    const std::string place = place_of(file);
    if (const auto [first, is_new] = options_by_place.emplace(place, option); !is_new) {
      throw Error("two reports cannot both go to {}: {} and {}", file, first->second, option);
    }
    if (place == "-") console.yield_standard_output();
    if (file != "-" && !is_stream(file)) require_replaceable(file, report_kinds[kind]);
  }
}

void RunReports::write(Console& console, Kind kind,
                       const std::function<std::string()>& render) const {
  const std::string& file = files_.at(kind);
  if (file.empty()) return;
  try {
    if (file == "-") {
      console.print_raw(render());
    } else if (is_stream(file)) {
      feed_stream(file, render());
    } else {
      WritableFolder::around(file).replace(full_path(file), render());
    }
  } catch (const std::runtime_error& failure) {
    console.fail_later(failure.what());
  }
}

void RunReports::write(Console& console, const Report& report) const {
  if (report.is_grades) {
    return write_grades(console, report, {report.runs.begin(), report.runs.end()});
  }
  write(console, json, [&] { return report_as_json(report); });
  write(console, junit, [&] { return runs_as_junit(report.runs); });
  write(console, html, [&] { return runs_as_html(report.runs); });
  write(console, csv, [&] { return grades_as_csv({report.runs.begin(), report.runs.end()}); });
}

void RunReports::write_grades(Console& console, const Report& report,
                              const std::vector<GradeRow>& rows) const {
  // The files come first, since a closed pipe would end the judge at the table.
  write(console, csv, [&] { return grades_as_csv(rows); });
  write(console, json, [&] { return report_as_json(report); });
  write(console, junit, [&] { return runs_as_junit(report.runs); });
  write(console, html, [&] { return grades_as_html(rows); });
  console.print(grades_as_text(rows, console.screen()));
}

}  // namespace judge
