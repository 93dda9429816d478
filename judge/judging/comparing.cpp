#include "judging/pass.hpp"

#include <fmt/format.h>

#include "base/notation.hpp"
#include "judging/output/comparer.hpp"
#include "judging/output/values.hpp"
#include "judging/solution.hpp"

namespace judge {
namespace {

// The end of a WA's message, if an option would make the comparison accept the output.
std::string comparison_hint(const Pass& pass, const TestCase& test) {
  const auto accepts = [&](const Comparison& comparison) {
    return !compare_files(test.answer, pass.output.path(), comparison);
  };
  Comparison looser = test.settings->comparison;
  if (std::exchange(looser.case_sensitive, false) && accepts(looser)) {
    return "; --ignore-case would accept it";
  }
  looser = test.settings->comparison;
  if (!pass.mismatch.value().is_of_fractions || looser.spacing == Comparison::Spacing::same ||
      looser.has_tolerance()) {
    return {};
  }
  for (const char* tolerance : {"1e-9", "1e-6", "1e-4"}) {
    looser.absolute_tolerance = looser.relative_tolerance = parse_float(tolerance);
    if (accepts(looser)) return fmt::format("; --tolerance {} would accept it", tolerance);
  }
  return {};
}

std::size_t count_lines_among(const Words& lowercase_lines, const fs::path& file) {
  const std::string text = lowercase(read_file(file, helper_limits.output_bytes));
  return std::ranges::count_if(split_lines(text), [&](std::string_view line) {
    return contains(lowercase_lines, trim(line));
  });
}

Ruling another_answer(const Compared& compared) {
  return {Verdict::RAN,
          fmt::format("not the answer, but the statement says \"{}\"; only a --checker can tell",
                      compared.several_answers)};
}

// Each of a list of calls has a result of its own, so the list itself is never in any order.
std::optional<Difference> compare_calls(const Pass& pass, std::string_view answer,
                                        std::string_view result, const Comparison& comparison) {
  const NamedValues values =
      try_read_values(read_file(pass.input.path(), helper_limits.output_bytes))
          .value_or(NamedValues());
  if (called_class(values).empty() || !is_list(answer) || !is_list(result)) {
    return compare_values(answer, result, comparison);
  }
  const std::array lists{items_of(values[0].json), items_of(values[1].json), items_of(answer),
                         items_of(result)};
  const auto& [names, arguments, expected, got] = lists;
  if (expected.size() != names.size() || got.size() != names.size()) {
    return compare_values(answer, result, comparison);
  }
  std::optional<Difference> found;
  for (std::size_t step = 0; step < names.size(); ++step) {
    std::optional<Difference> own = compare_values(expected[step], got[step], comparison);
    if (!own) continue;
    const std::string call = fmt::format("{}({})", string_in(names[step]),
                                         arguments[step].substr(1, arguments[step].size() - 2));
    own->message = fmt::format("call {}, {}: {}", step + 1, shortened(call, 60), own->message);
    if (!own->is_of_inner_order) return own;
    found = own;
  }
  return found;
}

}  // namespace

Ruling compare_output(Pass& pass, const TestCase& test, const Compared& compared,
                      bool asks_for_function) {
  if (asks_for_function && try_read_values(text_as_given(test.answer, *test.settings))) {
    if (pass.output.size() > 0) return compare_result(pass, test, compared);
    return {Verdict::JE,
            "printed nothing; if it is only a function, those are called in C++, Python and Java"};
  }
  if (test.settings->comparison.order != Comparison::Order::fixed) {
    const std::optional<Difference> difference = compare_unordered(
        text_as_given(test.answer, *test.settings), pass.output.text(), test.settings->comparison);
    return difference ? Ruling{Verdict::WA, difference->message} : Ruling{};
  }
  pass.mismatch = compare_files(test.answer, pass.output.path(), test.settings->comparison);
  if (!pass.mismatch) return {};
  if (!compared.several_answers.empty() &&
      count_lines_among(compared.refusals, test.answer) ==
          count_lines_among(compared.refusals, pass.output.path())) {
    return another_answer(compared);
  }
  name_inner_test(*pass.mismatch, pass.input.path(), test.answer);
  return {Verdict::WA, pass.mismatch->message + comparison_hint(pass, test)};
}

Ruling compare_result(const Pass& pass, const TestCase& test, const Compared& compared) {
  std::string answer;
  std::string result;
  try {
    answer = result_in(text_as_given(test.answer, *test.settings));
    if (pass.output.size() == 0) return {Verdict::RTE, "it exited before it returned"};
    result = result_in(pass.output.text());
  } catch (const Error& error) {
    return answer.empty()
               ? Ruling{Verdict::JE,
                        fmt::format("the answer is not one value, so only a --checker can rule: {}",
                                    error.what())}
               : Ruling{Verdict::WA, fmt::format("the result is not one value: {}", error.what())};
  }
  if (answer == result) return {};
  const std::optional<Difference> difference =
      compare_calls(pass, answer, result, test.settings->comparison);
  if (!difference) return {};
  if (!compared.several_answers.empty() &&
      contains(compared.refusals, answer) == contains(compared.refusals, result)) {
    return another_answer(compared);
  }
  if (!difference->is_of_inner_order) return {Verdict::WA, difference->message};
  return {Verdict::RAN,
          "right only if the inner lists may be in any order too; --compare sets allows that, or a "
          "--checker can tell"};
}

}  // namespace judge
