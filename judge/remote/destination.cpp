#include "remote/destination.hpp"

#include <fmt/core.h>

#include "base/url.hpp"

namespace judge {
namespace {

std::string page_to_paste_on(const PageAddress& page, const std::string& url) {
  const std::vector<std::string>& path = page.path;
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
  if (page.is_on("kattis.com")) return {kattis, problem, page.after("contests").value_or("")};
  for (const char* mark : {"/team/problems", "/public/problems"}) {
    const std::size_t at = problem_url.find(mark);
    if (at != std::string::npos) return {domjudge, problem, "", problem_url.substr(0, at)};
  }
  return {browser, problem, "", page_to_paste_on(page, problem_url)};
}

}  // namespace judge
