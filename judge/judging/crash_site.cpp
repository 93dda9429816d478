#include "judging/crash_site.hpp"

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string on_one_line(std::string_view text) {
  Words lines;
  for (const std::string_view line : split_lines(text.substr(0, 300))) {
    lines.emplace_back(trim(line));
  }
  const std::string joined = join(lines, " ");
  return joined.substr(0, joined.find_last_not_of('.') + 1);
}

// Where the line number is, for each mention of the file: `a:7`, `a", line 7` or `a on line 7`.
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

}  // namespace

std::optional<CrashSite> find_crash_site(const CrashReport& report, const Words& files) {
  std::optional<CrashSite> site;
  std::size_t best = 0;
  const std::string_view trace = report.trace;
  for (const std::string& file : files) {
    for (const std::size_t at : mentions_of(trace, file)) {
      if (site && (at < best) == report.innermost_comes_last) continue;
      best = at;
      site = {file, 0, on_one_line(report.cause)};
      std::from_chars(trace.data() + at, trace.data() + trace.size(), site->line);
    }
  }
  return site;
}

}  // namespace judge
