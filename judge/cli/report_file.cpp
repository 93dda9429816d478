#include "cli/report_file.hpp"

#include <array>
#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/files.hpp"

namespace judge {
namespace {

struct ReportKind {
  const char* option;
  const char* help;
  const char* extension;
  const char* signature;
};

const ReportKind& facts_of(ReportFile::Kind kind) {
  static constexpr std::array<ReportKind, 4> kinds{
      {{"--json", "Write the results as JSON (- is standard output)", ".json", "\"format\""},
       {"--junit", "Write the results as JUnit XML", ".xml", "<testsuites"},
       {"--html", "Write one self-contained web page", ".html", "Rubble Kit"},
       {"--csv", "Write a row for each solution, for a spreadsheet", ".csv",
        "submission,verdict"}}};
  return kinds.at(static_cast<std::size_t>(kind));
}

// Such as /dev/stdout or a pipe, which a rename would replace instead of feeding.
bool is_stream(const std::string& file) {
  return file.starts_with("/dev/fd/") || file.starts_with("/dev/std") || fs::is_other(file);
}

}  // namespace

ReportFile::ReportFile(CLI::App& parser, Kind kind) : kind_(kind) {
  add_option(parser, facts_of(kind).option, file_, "FILE", facts_of(kind).help)->group("Reports");
}

void ReportFile::prepare(Console& console, std::initializer_list<const ReportFile*> reports) {
  std::set<std::string> taken;
  for (const ReportFile* report : reports) {
    const std::string& file = report->file_;
    const ReportKind& kind = facts_of(report->kind_);
    if (file.empty()) continue;
    if (!taken.insert(file).second) throw Error("two reports cannot both go to " + file);
    if (file == "-" || file == "/dev/stdout") console.yield_standard_output();
    if (file == "-" || is_stream(file) || !fs::exists(file)) continue;
    if (fs::is_directory(file)) {
      throw Error(std::string(kind.option) + " needs a file, and " + file + " is a folder");
    }
    // `judge test --json a.cpp` must not cost anyone their solution.
    const std::string start = read_start(file, 512);
    if (!start.empty() && !contains(start, kind.signature) && !file.ends_with(kind.extension)) {
      throw Error(std::string(kind.option) + " would overwrite " + file + ", which is no report");
    }
  }
}

void ReportFile::write(Console& console, const std::function<std::string()>& render) const {
  if (file_.empty()) return;
  if (file_ == "-") {
    console.print_raw(render());
  } else if (!is_stream(file_)) {
    replace_file(fs::weakly_canonical(full_path(file_)), render());
  } else if (!(std::ofstream(file_, std::ios::app) << render() << std::flush)) {
    throw_system_error("write " + file_);
  }
}

}  // namespace judge
