#include "judging/output/values.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "base/notation.hpp"
#include "base/printable.hpp"
#include "judging/output/comparer.hpp"

namespace judge {
namespace {

struct Literal {
  std::string_view json;
  std::optional<long double> number{};
  std::vector<Literal> items{};

  static Literal of(std::string_view json) {
    if (is_list(json)) return {json, {}, mapped(items_of(json), of)};
    return {json, is_string(json) ? std::nullopt : parse_float(std::string(json))};
  }

  bool is_whole() const { return json.find_first_of(".eE") == std::string_view::npos; }
  std::string shown() const { return printable(shortened(json, 60)); }

  bool operator<(const Literal& other) const {
    if (is_list(json) != is_list(other.json)) return is_list(other.json);
    return is_list(json) ? std::lexicographical_compare(items.begin(), items.end(),
                                                        other.items.begin(), other.items.end())
                         : std::tie(number, json) < std::tie(other.number, other.json);
  }

  void sort_inner_lists() {
    for (Literal& item : items) {
      item.sort_inner_lists();
      std::sort(item.items.begin(), item.items.end());
    }
  }
};

// Whether two items that are spelled differently count as equal.
using ItemMatch = bool (*)(const Literal& answer, const Literal& output, const Comparison&);

bool values_match(const Literal& answer, const Literal& output, const Comparison& comparison) {
  if (!answer.number || !output.number) {
    return !comparison.case_sensitive && lowercase(answer.json) == lowercase(output.json);
  }
  if (answer.is_whole() && output.is_whole()) return answer.number == 0 && output.number == 0;
  Comparison allowed = comparison;
  if (!allowed.has_tolerance() && allowed.spacing != Comparison::Spacing::same) {
    allowed.absolute_tolerance = allowed.relative_tolerance = 1e-5L;
  }
  // A large count must not pass for being nearly right.
  if (answer.is_whole()) allowed.relative_tolerance.reset();
  return within_tolerance(*answer.number, *output.number, allowed);
}

// As in a fixed order, a token is a number only if there is a tolerance. So 00 is not 0.
bool tokens_match(const Literal& answer, const Literal& output, const Comparison& comparison) {
  return comparison.has_tolerance() && answer.number && output.number &&
         within_tolerance(*answer.number, *output.number, comparison);
}

class ValueComparer {
 public:
  ValueComparer(const Comparison& comparison, ItemMatch matches)
      : comparison_(comparison), matches_(matches) {}

  // `place` is such as [2][0].
  std::optional<std::string> in_order(const Literal& answer, const Literal& output,
                                      std::string& place) const {
    if (!is_list(answer.json) || !is_list(output.json)) {
      if (answer.json == output.json || matches_(answer, output, comparison_)) return std::nullopt;
      return fmt::format("expected {}, got {}", answer.shown(), output.shown());
    }
    for (std::size_t at = 0; at < std::min(answer.items.size(), output.items.size()); ++at) {
      if (auto found = in_order(answer.items[at], output.items[at], place)) {
        place.insert(0, fmt::format("[{}]", at));
        return found;
      }
    }
    if (answer.items.size() == output.items.size()) return std::nullopt;
    return fmt::format("expected {}, got {}", counted(answer.items.size(), "item"),
                       output.items.size());
  }

  std::optional<std::string> in_any_order(Literal answer, Literal output) const {
    std::sort(answer.items.begin(), answer.items.end());
    std::sort(output.items.begin(), output.items.end());
    const auto [wanted, got] = std::ranges::mismatch(answer.items, output.items,
                                                     [&](const Literal& one, const Literal& other) {
                                                       std::string place;
                                                       return !in_order(one, other, place);
                                                     });
    if (wanted != answer.items.end() && (got == output.items.end() || *wanted < *got)) {
      return "in any order, it lacks " + wanted->shown();
    }
    if (got == output.items.end()) return std::nullopt;
    return "in any order, it has an extra " + got->shown();
  }

 private:
  const Comparison& comparison_;
  ItemMatch matches_;
};

// As a list of permutations has. Its inner lists must be sorted, which leaves their texts alone.
bool has_lists_that_differ_in_order(Literal list) {
  std::sort(list.items.begin(), list.items.end());
  return std::ranges::adjacent_find(list.items, [](const Literal& one, const Literal& next) {
           return !(one < next) && one.json != next.json;
         }) != list.items.end();
}

std::optional<Difference> compare_json(std::string_view answer_json, std::string_view output_json,
                                       const Comparison& comparison, ItemMatch matches) {
  using enum Comparison::Order;
  if (answer_json == output_json) return std::nullopt;
  // Items that differ only in their case must sort alike.
  const bool folds = !comparison.case_sensitive && comparison.order != fixed;
  const std::string folded_answer = folds ? lowercase(answer_json) : "";
  const std::string folded_output = folds ? lowercase(output_json) : "";
  Literal answer = Literal::of(folds ? folded_answer : answer_json);
  Literal output = Literal::of(folds ? folded_output : output_json);
  const ValueComparer comparer(comparison, matches);
  std::string place;
  const std::optional<std::string> first = comparer.in_order(answer, output, place);
  if (!first) return std::nullopt;
  if (!is_list(answer_json) || !is_list(output_json)) return Difference{*first};
  if (comparison.order == fixed) {
    return Difference{(place.empty() ? "" : "at " + place + ": ") + *first +
                      (comparer.in_any_order(answer, output)
                           ? ""
                           : "; if any order is allowed, add --compare unordered")};
  }
  const std::optional<std::string> outer = comparer.in_any_order(answer, output);
  if (!outer) return std::nullopt;
  answer.sort_inner_lists();
  output.sort_inner_lists();
  const std::optional<std::string> inner = comparer.in_any_order(answer, output);
  if (comparison.order == any_inside) {
    return inner ? std::optional(Difference{*inner}) : std::nullopt;
  }
  return Difference{*outer, !inner && !has_lists_that_differ_in_order(answer)};
}

// A program's output as a list: of its lines, or of its tokens if the answer has just one line.
std::string plain_output_as_list(std::string_view text, bool is_one_line) {
  Words lines;
  for (std::string_view line : split_lines(without_bom(text))) {
    Words tokens;
    for (; !(line = trim(line)).empty(); line.remove_prefix(tokens.back().size())) {
      tokens.emplace_back(line.begin(), std::ranges::find_if(line, is_blank));
    }
    for (std::string& token : tokens) token = parse_float(token) ? token : json_string(token);
    if (is_one_line) append(lines, tokens);
    if (!is_one_line && !tokens.empty()) lines.push_back(list_of(tokens));
  }
  return list_of(lines);
}

}  // namespace

std::optional<Difference> compare_values(std::string_view answer, std::string_view output,
                                         const Comparison& comparison) {
  return compare_json(answer, output, comparison, values_match);
}

std::optional<Difference> compare_unordered(std::string_view answer, std::string_view output,
                                            const Comparison& comparison) {
  const bool is_one_line = !contains(trim(answer), "\n");
  return compare_json(plain_output_as_list(answer, is_one_line),
                      plain_output_as_list(output, is_one_line), comparison, tokens_match);
}

std::string result_in(std::string_view text) {
  const NamedValues values = read_values(text);
  if (values.empty()) throw Error("it is empty");
  if (values.size() == 1) return values[0].json;
  if (!values.back().name.empty()) throw Error("it also names {}", values.back().name);
  return list_of(mapped(values, &NamedValue::json));
}

}  // namespace judge
