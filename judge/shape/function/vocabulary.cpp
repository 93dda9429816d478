#include "shape/function/vocabulary.hpp"

#include <fmt/format.h>

namespace judge {
namespace {

// A quote or a bracket that is not closed within so many bytes is taken for a stray one.
constexpr std::size_t longest_enclosed = 40;

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

std::string take_word(std::string_view& text) {
  std::string word(text.begin(), std::ranges::find_if_not(text, is_word_character));
  text.remove_prefix(word.size());
  return word;
}

bool has_subscript(std::string_view text) {
  take_word(text);
  return text.starts_with('[');
}

// Of the character or the string in quotes that starts the text, or 0.
std::size_t quoted_length(std::string_view text) {
  return text[0] == '"' || text[0] == '\'' ? text.substr(0, longest_enclosed).find(text[0], 1) + 1
                                           : 0;
}

}  // namespace

std::string Vocabulary::key_for(const std::string& name) {
  // It keeps its first letter, by which the reader knows a list of parents.
  std::string key{is_letter(name[0]) ? static_cast<char>(to_lower(name[0])) : 'z', 'q'};
  for (const char digit : std::to_string(keys_.size())) key += static_cast<char>(digit - '0' + 'q');
  return keys_.emplace(name, key).first->second;
}

Words Vocabulary::keys_of(const std::string& name, const Words& subscripts) const {
  if (const auto tuple = columns.find(name); tuple != columns.end()) {
    const Words& all = tuple->second;
    const std::size_t place =
        parse_number<std::size_t>(subscripts.size() == 2 ? subscripts[1] : "").value_or(all.size());
    const std::string row = subscripts.empty() ? "i" : subscripts[0];
    return mapped(place < all.size() ? Words{all[place]} : all,
                  [&](const std::string& column) { return keys_.at(column) + '[' + row + ']'; });
  }
  if (name.ends_with("_j") && keys_.contains(name.substr(0, name.size() - 1) + 'i')) {
    return {keys_.at(name.substr(0, name.size() - 1) + 'i') + "[j]"};
  }
  for (const std::string& known : {name, name + "_i"}) {
    if (!keys_.contains(known)) continue;
    const bool is_column = std::ranges::any_of(
        columns, [&](const auto& each) { return contains(each.second, known); });
    const std::string indexes = subscripts.empty() && is_column ? "i" : join(subscripts, "][");
    return {keys_.at(known) + (indexes.empty() ? "" : '[' + indexes + ']')};
  }
  return {};
}

std::optional<std::string> Vocabulary::take_symbol(std::string_view& text) const {
  std::string_view rest = text;
  const std::string name = take_word(rest);
  Words subscripts;
  for (std::size_t end = 0;
       rest.starts_with('[') &&
       (end = rest.substr(0, longest_enclosed).find(']')) != std::string_view::npos;
       rest.remove_prefix(end + 1)) {
    const std::string_view index = rest.substr(1, end - 1);
    subscripts.push_back(is_index_name(index) ? std::string(index) : translated(index));
  }
  const bool is_length = take(rest, ".length");
  if (take(rest, ".val")) subscripts = {"i"};
  Words keys = keys_of(name, subscripts);
  if (keys.empty()) return std::nullopt;
  text = rest;
  const auto count = lengths.find(name + (subscripts.empty() ? "" : "[i]") + ".length");
  if (is_length && count != lengths.end() && subscripts.size() < 2) {
    return '(' + count->second + ')';
  }
  for (std::string& key : keys) key = is_length ? fmt::format("|{}|", key) : key;
  return join(keys, ",");
}

std::string Vocabulary::translated(std::string_view text, Prose prose) const {
  std::string result;
  for (bool is_code = prose == Prose::none; !text.empty();) {
    if (text.starts_with("‹") || text.starts_with("›")) is_code = text.starts_with("‹");
    const bool is_article = !is_code && (text.starts_with("a ") || text.starts_with("A "));
    if (!is_word_character(text[0])) {
      const bool follows_word = !result.empty() && is_word_character(result.back());
      const std::size_t length = std::max<std::size_t>(follows_word ? 0 : quoted_length(text), 1);
      result += text.substr(0, length);
      text.remove_prefix(length);
    } else if (const auto symbol = (is_code || prose == Prose::has_names || has_subscript(text)) &&
                                           !is_article && !result.ends_with('\'')
                                       ? take_symbol(text)
                                       : std::nullopt) {
      result += is_code ? *symbol : "‹" + *symbol + "›";
    } else {
      result += take_word(text);
    }
  }
  return result;
}

Sentences Vocabulary::sentences_of(const Constraints& constraints) const {
  // The first is where the fields count as declared.
  Sentences all{{.is_story = true}};
  const Prose prose = contains(constraints.story, "‹") ? Prose::has_no_names : Prose::has_names;
  const auto add = [&](const std::string& text, bool is_story, const std::string& quote) {
    const std::string line = rewritten("keys", translated(text, prose));
    for (Sentence& sentence : sentences_in(line, is_story)) {
      sentence.quote = quote;
      all.push_back(std::move(sentence));
    }
  };
  // A sentence of the story that says what is given is read as strictly as a constraint.
  const Words story = split_at(rewritten("given", constraints.story), "\n");
  for (const bool is_given : {false, true}) {
    for (const std::string& line : story) {
      if (trim(line).empty() || line.starts_with('\t') != is_given) continue;
      add(line, !is_given, rewritten("example", std::string(trim(line))));
    }
  }
  for (const auto& [text, quote] : constraints.lines) add(text, false, quote);
  return all;
}

}  // namespace judge
