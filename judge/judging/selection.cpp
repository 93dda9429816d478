#include "judging/selection.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using Matcher = bool (*)(const std::string& pattern, const std::string& name);

constexpr std::array<Matcher, 3> matchers{
    [](const std::string& pattern, const std::string& name) { return pattern == name; },
    [](const std::string& pattern, const std::string& name) {
      return glob_match(pattern, name) ||
             glob_match(pattern + (pattern.ends_with('/') ? "*" : "/*"), name);
    },
    [](const std::string& pattern, const std::string& name) {
      return glob_match(pattern, name.substr(name.rfind('/') + 1));
    }};

}  // namespace

std::vector<CaseRef> matching_cases(const std::vector<CaseRef>& cases, const Words& patterns) {
  std::set<CaseRef> matched;
  for (const std::string& pattern : patterns) {
    for (const Matcher matches : matchers) {
      const auto is_match = [&](const CaseRef& test) { return matches(pattern, test->name); };
      std::ranges::copy_if(cases, std::inserter(matched, matched.end()), is_match);
      if (std::ranges::any_of(cases, is_match)) break;
    }
  }
  std::vector<CaseRef> kept = cases;
  std::erase_if(kept,
                [&](const CaseRef& test) { return !patterns.empty() && !matched.contains(test); });
  return kept;
}

Simplicity simplicity_of(const TestCase& test) {
  std::error_code absent;
  return {!test.is_sample && !test.name.starts_with("sample"), fs::file_size(test.input, absent)};
}

std::vector<CaseRef> simplest_first(const std::vector<CaseRef>& cases) {
  std::multimap<Simplicity, CaseRef> ranked;
  for (const CaseRef& test : cases) ranked.emplace(simplicity_of(*test), test);
  std::vector<CaseRef> sorted(cases.size());
  std::ranges::transform(ranked, sorted.begin(), [](const auto& entry) { return entry.second; });
  return sorted;
}

const CaseResult* smallest_failure(std::span<const CaseResult> results) {
  const CaseResult* smallest = nullptr;
  for (const CaseResult& result : results) {
    if (!is_failure(result.verdict) || result.verdict == Verdict::JE) continue;
    if (smallest == nullptr || simplicity_of(*result.test) < simplicity_of(*smallest->test)) {
      smallest = &result;
    }
  }
  return smallest;
}

}  // namespace judge
