#include "cli/run_reports.hpp"

#include "report/html.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"

namespace judge {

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
