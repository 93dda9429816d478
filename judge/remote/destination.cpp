#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "base/url.hpp"
#include "remote/accounts.hpp"

namespace judge {
namespace {

std::string page_to_paste_on(const PageAddress& page, const std::string& url) {
  const Words& path = page.path;
  if (page.is_on("atcoder.jp") && page.after("contests") && page.after("tasks")) {
    return fmt::format("https://{}/contests/{}/submit?taskScreenName={}", page.host,
                       *page.after("contests"), *page.after("tasks"));
  }
  if (!page.is_on("codeforces.com") || path.size() != 4) return url;
  if (path[0] == "problemset") {
    return fmt::format("https://{}/contest/{}/submit/{}", page.host, path[2], path[3]);
  }
  return path[2] == "problem"
             ? fmt::format("https://{}/{}/{}/submit/{}", page.host, path[0], path[1], path[3])
             : url;
}

}  // namespace

Destination destination_of(const std::string& problem_url) {
  using enum Destination::Kind;
  const PageAddress page(problem_url);
  if (page.host.empty()) return {};
  const std::string problem = page.after("problems").value_or("");
  if (page.is_on("kattis.com")) {
    return {kattis, problem, page.after("contests").value_or(""), page.host,
            page.after("assignments").value_or("")};
  }
  for (const char* mark : {"/team/problems", "/public/problems"}) {
    const std::size_t at = problem_url.find(mark);
    if (at != std::string::npos) return {domjudge, problem, "", problem_url.substr(0, at)};
  }
  return {browser, problem, "", page_to_paste_on(page, problem_url)};
}

bool is_problem_page(const std::string& url) {
  const PageAddress page(url);
  if (page.is_on("kattis.com")) return page.after("problems").has_value();
  for (std::size_t i = 0; i < page.path.size(); ++i) {
    const std::string part = lowercase(page.path[i]);
    const bool leads_to_one = contains_any(part, {"problem", "task", "challenge", "question"}) ||
                              is_one_of(part, {"p", "d"});
    if (leads_to_one && i + 1 < page.path.size()) return true;
  }
  return contains(url, "?") || page.is_on("codeforces.com") || page.is_on("atcoder.jp");
}

std::optional<std::string> size_warning(std::size_t bytes, const std::string& problem_url) {
  struct SizeLimit {
    const char* mark;  // Part of its addresses.
    const char* judge;
    std::size_t bytes;
  };
  constexpr std::array<SizeLimit, 6> limits{{{"atcoder.jp", "AtCoder", 512 << 10},
                                             {"kattis.com", "Kattis", 128 << 10},
                                             {"usaco.org", "USACO", 100'000},
                                             {"/team/problems", "DOMjudge", 256 << 10},
                                             {"/public/problems", "DOMjudge", 256 << 10},
                                             {"", "Codeforces", 65'535}}};
  const SizeLimit& limit = *std::ranges::find_if(
      limits, [&](const SizeLimit& each) { return contains(problem_url, each.mark); });
  if (bytes <= limit.bytes) return std::nullopt;
  return fmt::format("it has {} bytes, and {} takes {}; --strip makes C and C++ smaller", bytes,
                     limit.judge, limit.bytes);
}

}  // namespace judge
