#include "engine/selection.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "core/file_text.hpp"
#include "core/text.hpp"

namespace judge {
namespace {

void keep_where(std::vector<CaseRef>& cases, const std::function<bool(std::size_t)>& wanted) {
  std::vector<CaseRef> kept;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (wanted(i)) kept.push_back(std::move(cases[i]));
  }
  cases = std::move(kept);
}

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

std::optional<Shard> Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const std::size_t index = parse_number<std::size_t>(text.substr(0, slash)).value_or(0);
  const std::size_t count = parse_number<std::size_t>(text.substr(slash + 1)).value_or(0);
  return index >= 1 && index <= count ? std::optional(Shard{index, count}) : std::nullopt;
}

void keep_matching(std::vector<CaseRef>& cases, const Words& patterns) {
  if (patterns.empty()) return;
  std::vector<bool> matched(cases.size());
  for (const std::string& pattern : patterns) {
    for (const Matcher matches : matchers) {
      bool found = false;
      for (std::size_t i = 0; i < cases.size(); ++i) {
        if (matches(pattern, cases[i]->name)) matched[i] = found = true;
      }
      if (found) break;
    }
  }
  keep_where(cases, [&](std::size_t i) { return static_cast<bool>(matched[i]); });
}

void keep_shard(std::vector<CaseRef>& cases, const Shard& shard) {
  if (shard.count > 1) {
    keep_where(cases, [&](std::size_t i) { return i % shard.count == shard.index - 1; });
  }
}

CaseRef smallest_failure(const RunResult& run) {
  CaseRef smallest;
  for (const CaseResult& result : run.cases) {
    if (!is_failure(result.verdict) || result.verdict == Verdict::JE) continue;
    if (!smallest || fs::file_size(result.test->input) < fs::file_size(smallest->input))
      smallest = result.test;
  }
  return smallest;
}

}  // namespace judge
