#include "cli/run_reports.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/descriptor.hpp"
#include "platform/writable_folder.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"

namespace judge {
namespace {

struct ReportKind {
  const char* option;
  const char* help;
  const char* start;  // Of every such report, of any release.
};

const ReportKind& facts_of(ReportFile::Kind kind) {
  static constexpr std::array<ReportKind, 4> kinds{
      {{"--json", "Write the results as JSON (- is standard output)", R"({"format":1,)"},
       {"--junit", "Write the results as JUnit XML",
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"},
       {"--html", "Write one self-contained web page",
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Rubble Kit: "},
       {"--csv", "Write a row for each solution, for a spreadsheet", "submission,verdict,"}}};
  return kinds.at(static_cast<std::size_t>(kind));
}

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

}  // namespace

ReportFile::ReportFile(CLI::App& parser, Kind kind) : kind_(kind) {
  add_option(parser, facts_of(kind).option, file_, "FILE", facts_of(kind).help)->group("Reports");
}

void ReportFile::prepare(Console& console, std::initializer_list<const ReportFile*> reports) {
  std::map<std::string, const char*> options_by_place;
  for (const ReportFile* report : reports) {
    const std::string& file = report->file_;
    if (file.empty()) continue;
    const char* option = facts_of(report->kind_).option;
    const std::string place = place_of(file);
    if (const auto [first, is_new] = options_by_place.emplace(place, option); !is_new) {
      throw Error(
          fmt::format("two reports cannot both go to {}: {} and {}", file, first->second, option));
    }
    if (place == "-") console.yield_standard_output();
    if (file != "-" && !is_stream(file)) report->require_replaceable();
  }
}

void ReportFile::require_replaceable() const {
  const ReportKind& kind = facts_of(kind_);
  if (fs::is_directory(file_)) {
    throw Error(fmt::format("{} needs a file, and {} is a folder", kind.option, file_));
  }
  WritableFolder::around(file_).require_writable(full_path(file_));
  // `judge test --json a.cpp` must not cost anyone their solution, nor `--csv` a list of students.
  if (!fs::exists(file_) || fs::file_size(file_) == 0) return;
  if (!without_bom(read_start(file_, 512)).starts_with(kind.start)) {
    throw Error(fmt::format(
        "{} would overwrite {}, which is no report of that kind; delete it, or name another file",
        kind.option, file_));
  }
  // Teachers go on to work in the table.
  if (kind_ == Kind::csv && !is_unedited_csv(read_file(file_))) {
    throw Error(fmt::format(
        "--csv would overwrite {}, which has been edited; delete it, or name another file", file_));
  }
}

void ReportFile::write(Console& console, const std::function<std::string()>& render) const {
  if (file_.empty()) return;
  try {
    if (file_ == "-") {
      console.print_raw(render());
    } else if (is_stream(file_)) {
      feed_stream(file_, render());
    } else {
      WritableFolder::around(file_).replace(full_path(file_), render());
    }
  } catch (const std::runtime_error& failure) {
    console.fail_later(failure.what());
  }
}

RunReports::RunReports(CLI::App& parser)
    : json_(parser, ReportFile::Kind::json),
      junit_(parser, ReportFile::Kind::junit),
      html_(parser, ReportFile::Kind::html),
      csv_(parser, ReportFile::Kind::csv) {}

void RunReports::write(Console& console, const Report& report) const {
  if (report.is_grades) {
    return write_grades(console, report, {report.runs.begin(), report.runs.end()});
  }
  json_.write(console, [&] { return report_as_json(report); });
  junit_.write(console, [&] { return runs_as_junit(report.runs); });
  html_.write(console, [&] { return runs_as_html(report.runs); });
  csv_.write(console, [&] { return grades_as_csv({report.runs.begin(), report.runs.end()}); });
}

void RunReports::write_grades(Console& console, const Report& report,
                              const std::vector<GradeRow>& rows) const {
  // The files come first, since a closed pipe would end the judge at the table.
  csv_.write(console, [&] { return grades_as_csv(rows); });
  json_.write(console, [&] { return report_as_json(report); });
  junit_.write(console, [&] { return runs_as_junit(report.runs); });
  html_.write(console, [&] { return grades_as_html(rows); });
  console.print(grades_as_text(rows, console.screen()));
}

}  // namespace judge
