#include "authoring/scaffold.hpp"

#include "base/text.hpp"
#include "base/url.hpp"
#include "platform/encodings.hpp"

namespace judge {
namespace {

std::string letters_and_digits(std::string_view text) {
  std::string name = lowercase(text);
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  return name.substr(0, 40);
}

bool is_label(std::string_view word) {
  return word == "Ex" || (!word.empty() && word.size() <= 2 && word[0] >= 'A' && word[0] <= 'Z' &&
                          (word.size() == 1 || is_digit(word[1])));
}

struct Title {
  std::string label;
  std::string rest;
};

// Titles start like "B. ", "Problem 2. ", "C - ", "#17. " or "1150: ".
Title split_title(const std::string& title) {
  std::string_view rest = title;
  const bool says_problem = rest.starts_with("Problem ");
  if (says_problem) rest.remove_prefix(8);
  const bool has_hash = rest.starts_with('#');
  if (has_hash) rest = trim(rest.substr(1));
  const std::string word(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
  const bool is_number = !word.empty() && is_digit(word.back()) && (has_hash || is_digit(word[0]));
  rest.remove_prefix(word.size());
  for (const std::string_view mark : {".", ":", ")", " - ", " – ", "："}) {
    if (!rest.starts_with(mark) || !(is_label(word) || is_number)) continue;
    return {is_label(word) || says_problem ? lowercase(word) : "",
            std::string(rest.substr(mark.size()))};
  }
  return {"", title};
}

std::string first_number_in(const Words& parts) {
  const auto found = std::ranges::find_if(
      parts, [](const std::string& part) { return parse_number<unsigned>(part).has_value(); });
  return found == parts.end() ? "" : *found;
}

// For the judges whose problems are known by their ids.
std::string name_from_address(const ImportedProblem& problem) {
  const PageAddress page(problem.url);
  if (page.path.empty()) return {};
  const std::string label = contest_label(problem);
  const std::string number = first_number_in(page.path);
  if (contains(page.host, "codeforces.") && !number.empty()) {
    if (page.after("acmsguru")) return "sgu" + page.path.back();
    return (page.path[0] == "gym" ? "gym" : "cf") + number +
           (label.empty() && page.path.back() != number ? page.path.back() : label);
  }
  if (page.is_on("atcoder.jp") && page.after("contests")) {
    return label.empty() ? page.path.back() : *page.after("contests") + label;
  }
  if (page.is_on("kattis.com")) return page.after("problems").value_or("");
  if (page.is_on("acmicpc.net") && page.after("problem")) return "boj" + number;
  if (contains(page.host, "vjudge.") && page.after("problem")) {
    return replace_all(page.path.back(), "CodeForces", "cf");
  }
  for (const char* site : {"codechef.com", "spoj.com", "dmoj.ca", "yosupo.jp", "luogu.com.cn"}) {
    if (page.is_on(site) && page.path.size() > 1) return page.path.back();
  }
  return {};
}

// Such as uoj495, where the title gives no name.
std::string site_and_number(const ImportedProblem& problem) {
  Words parts = split_words(replace_all(PageAddress(problem.url).host, ".", " "));
  if (parts.empty()) return {};
  if (parts.size() > 1) parts.pop_back();
  while (parts.size() > 1 && is_one_of(parts.back(), {"ac", "edu", "com", "co", "org"})) {
    parts.pop_back();
  }
  const std::string site = letters_and_digits(parts.back());
  const std::string_view path =
      std::string_view(problem.url).substr(std::min(problem.url.find('/', 8), problem.url.size()));
  const std::size_t end = path.find_last_of("0123456789") + 1;
  const std::size_t start = end == 0 ? 0 : path.find_last_not_of("0123456789", end - 1) + 1;
  return site + std::string(path.substr(start, std::min<std::size_t>(end - start, 8))) +
         contest_label(problem);
}

}  // namespace

std::string contest_label(const ImportedProblem& problem) {
  if (std::string label = split_title(problem.title).label; !label.empty()) return label;
  const PageAddress page(problem.url);
  const std::string last = page.path.empty() ? "" : page.path.back();
  return page.path.size() > 2 && is_label(last) ? lowercase(last) : "";
}

std::string short_name(const ImportedProblem& problem) {
  if (std::string name = letters_and_digits(name_from_address(problem)); !name.empty()) {
    return name;
  }
  const std::string ascii = transliterated(replace_all(split_title(problem.title).rest, "?", ""));
  std::string name;
  const std::string words = replace_all(replace_all(ascii, "+", "plus"), " ", "\n");
  // Whole words, up to a length that is still easy to type.
  for (const std::string_view word : split_lines(words)) {
    const std::string part = letters_and_digits(word);
    if (name.size() >= 8 && name.size() + part.size() > 20) break;
    name += part;
  }
  const auto letters = std::ranges::count_if(name, is_letter);
  if (letters >= 3 && letters > std::ranges::count(ascii, '?')) return name.substr(0, 40);
  std::string numbered = site_and_number(problem);
  if (!numbered.empty()) return numbered;
  return name.empty() ? "problem" + contest_label(problem) : name;
}

std::string former_name(const ImportedProblem& problem) {
  const PageAddress page(problem.url);
  std::string stem =
      page.is_on("kattis.com") ? letters_and_digits(page.after("problems").value_or("")) : "";
  if (stem.empty()) stem = letters_and_digits(problem.title);
  if (stem.empty() && !page.path.empty()) stem = letters_and_digits(page.path.back());
  return stem.empty() ? "problem" : stem;
}

}  // namespace judge
