#include "judging/crash_site.hpp"

#include <array>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

struct ReportForm {
  std::string_view marker;  // The cause follows it,
  std::string_view end;     // up to this.
};

// A failed check also ends in a sanitizer's report on the abort, so the checks come first.
constexpr std::array<ReportForm, 10> report_forms{{{"\nError: ", "\n\n"},
                                                   {"  what():  ", "\n"},
                                                   {": Assertion ", "\n"},
                                                   {": runtime error: ", "\n"},
                                                   {"ERROR: AddressSanitizer: ", " on "},
                                                   {"Exception in thread \"", "\n"},
                                                   {" panicked at ", ""},
                                                   {"panic: ", "\n"},
                                                   {"fatal error: ", "\n"},
                                                   {"Error: ", "\n"}}};

std::string on_one_line(std::string_view text) {
  Words lines;
  for (const std::string_view line : split_lines(text.substr(0, 300))) {
    lines.emplace_back(trim(line));
  }
  const std::string joined = join(lines, " ");
  return joined.substr(0, joined.find_last_not_of('.') + 1);
}

// Where the line number is, for each mention of the file: "a.cpp:7", or Python's `a.py", line 7`.
std::vector<std::size_t> mentions_of(std::string_view report, const std::string& file) {
  const std::string name = file.substr(file.rfind('/') + 1);
  std::vector<std::size_t> mentions;
  for (const std::string& form : {name + ':', name + "\", line ", name + " on line "}) {
    for (std::size_t at = 0; (at = report.find(form, at)) != nowhere; at += form.size()) {
      const bool is_whole_name = at == 0 || !is_word_character(report[at - 1]);
      const std::size_t digits = at + form.size();
      if (is_whole_name && digits < report.size() && is_digit(report[digits])) {
        mentions.push_back(digits);
      }
    }
  }
  return mentions;
}

enum class Innermost { first, last };

std::optional<CrashSite> site_in(std::string_view report, const Words& files, Innermost innermost,
                                 std::string_view cause) {
  std::optional<CrashSite> site;
  std::size_t best = 0;
  for (const std::string& file : files) {
    for (const std::size_t at : mentions_of(report, file)) {
      if (site && (at < best) != (innermost == Innermost::first)) continue;
      best = at;
      site = {file, 0, on_one_line(cause)};
      std::from_chars(report.data() + at, report.data() + report.size(), site->line);
    }
  }
  return site;
}

}  // namespace

std::optional<CrashSite> find_crash_site(std::string_view errors, const Words& files) {
  if (const std::size_t at = errors.rfind("Traceback (most recent call last)"); at != nowhere) {
    return site_in(errors.substr(at), files, Innermost::last, split_lines(trim(errors)).back());
  }
  for (const auto& [marker, end] : report_forms) {
    const std::size_t at = errors.find(marker);
    if (at == nowhere) continue;
    // What comes before the report's own line is the solution's debug text.
    const std::string_view report = errors.substr(errors.rfind('\n', at) + 1);
    std::string_view cause = errors.substr(at + marker.size());
    if (marker.ends_with('"')) cause.remove_prefix(std::min(cause.find("\" ") + 2, cause.size()));
    // Rust gives it a line of its own, and before version 1.73 put it in quotes.
    const bool is_quoted = end.empty() && cause.starts_with('\'');
    if (end.empty()) cause.remove_prefix(is_quoted ? 1 : cause.find('\n') + 1);
    const std::string_view rusts_end = is_quoted ? "', " : "\n";
    cause = cause.substr(0, cause.find(end.empty() ? rusts_end : end));
    const std::string prefix = contains(marker, "Assertion") ? "assertion " : "";
    return site_in(report, files, Innermost::first, prefix + std::string(cause));
  }
  return std::nullopt;
}

}  // namespace judge
