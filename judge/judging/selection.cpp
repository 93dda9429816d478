#include "judging/selection.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

std::vector<CaseRef> matching_cases(const std::vector<CaseRef>& cases, const Words& patterns) {
  if (patterns.empty()) return cases;
  std::set<CaseRef> matched;
  const auto add_if = [&](const auto& matches) {
    std::ranges::copy_if(cases, std::inserter(matched, matched.end()), matches, &TestCase::name);
    return std::ranges::any_of(cases, matches, &TestCase::name);
  };
  for (const std::string& pattern : patterns) {
    if (add_if([&](const std::string& name) { return name == pattern; })) continue;
    const std::string below = pattern + (pattern.ends_with('/') ? "*" : "/*");
    const auto by_path = [&](const std::string& name) {
      return glob_match(pattern, name) || glob_match(below, name);
    };
    if (add_if(by_path)) continue;
    add_if([&](const std::string& name) { return glob_match(pattern, last_part(name)); });
  }
  return filtered(cases, [&](const CaseRef& test) { return matched.contains(test); });
}

Words unmatched_patterns(const std::vector<CaseRef>& cases, const Words& patterns) {
  return filtered(patterns, [&](const std::string& pattern) {
    return matching_cases(cases, {pattern}).empty();
  });
}

Simplicity simplicity_of(const TestCase& test) {
  std::error_code absent;
  return {!test.is_sample && !test.name.starts_with("sample"), fs::file_size(test.input, absent)};
}

std::vector<CaseRef> simplest_first(const std::vector<CaseRef>& cases) {
  std::multimap<Simplicity, CaseRef> ranked;
  for (const CaseRef& test : cases) ranked.emplace(simplicity_of(*test), test);
  return mapped(ranked, [](const auto& entry) { return entry.second; });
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
