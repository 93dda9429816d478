#include "shape/function/parameters.hpp"

#include <fmt/format.h>

namespace judge {
namespace {

constexpr std::size_t widest_tuple = 6;

bool see_all(std::vector<Parameter>& parameters, const Items& values, const Words& names) {
  for (std::size_t place = parameters.size(); place < values.size(); ++place) {
    const bool is_named = names.size() == values.size() && !names[place].empty();
    parameters.push_back({is_named ? names[place] : fmt::format("arg{}", place + 1)});
  }
  for (std::size_t place = 0; place < values.size(); ++place) parameters[place].see(values[place]);
  return parameters.size() == values.size();
}

bool see_calls(Parameters& parameters, const NamedValues& values,
               const std::vector<Mark>& declared) {
  const Items names = items_of(values[0].json);
  const Items lists = items_of(values[1].json);
  for (std::size_t step = 0; step < names.size(); ++step) {
    const std::string name = string_in(names[step]);
    const auto own = std::ranges::find(declared, name, [](const Mark& mark) { return mark[0]; });
    if (!see_all(step == 0 ? parameters.own : parameters.methods[name], items_of(lists[step]),
                 own == declared.end() ? Words() : split_words((*own)[1]))) {
      return false;
    }
  }
  return true;
}

// Takes the lengths out of the equations of a chain such as 1<=n=a.length<=9.
std::string tie_sizes(const std::string& formula, std::map<std::string, std::string>& sizes) {
  const auto is_length = [](const std::string& term) {
    const std::string name = replace_all(replace_all(term, "[i].length", ""), ".length", "");
    return name != term && std::ranges::all_of(name, is_word_character);
  };
  std::string result;
  bool is_relation = false;
  // The signs of the inequalities are parts of their own.
  for (const std::string& part : split_at(rewritten("inequalities", formula), "¦")) {
    Words terms = split_at(part, "=");
    if (part.find_first_of("<>!") != std::string::npos) terms = {part};
    const auto other = std::ranges::find_if_not(terms, is_length);
    const std::string shared = other == terms.end() ? terms[0] : *other;
    std::erase_if(terms, [&](const std::string& term) {
      return term != shared && is_length(term) && !contains_any(shared, {",", "_i"}) &&
             (!contains(shared, "[") || is_length(shared)) &&
             sizes.emplace(term, shared).first->second == shared;
    });
    is_relation = is_relation || terms.size() > 1 || !result.empty();
    result += join(terms, "=");
  }
  return is_relation ? result : "";
}

class ConstraintReader {
 public:
  ConstraintReader(const Page& page, const Parameters& parameters, bool ties_sizes)
      : ties_sizes_(ties_sizes),
        has_lost_powers_(!contains_any(page.input, {"‹", "^"})),
        found_{.story = rewritten("names", page.story)} {
    const std::vector<Mark> marks =
        marks_in(rewritten("layout", found_.story + rewritten("names", page.input)));
    for (const Parameter& parameter : parameters.own) note_nodes(parameter, marks);
    for (const std::string& quote : split_at(page.input, "\n")) {
      if (!trim(quote).empty()) add(quote);
    }
    for (const Mark& mark : marks) {
      if (mark.kind == "columns") found_.columns.emplace(mark[0], split_at(mark[1], ","));
      if (mark.kind == "size" && ties_sizes) found_.sizes.emplace(mark[0] + ".length", mark[1]);
      if (mark.kind == "rectangle") found_.has_rectangle = true;
      if (mark.kind != "search-tree") continue;
      for (const std::string& tree : found_.trees) {
        found_.lines.push_back({"‹" + tree + "› is strictly increasing", "a binary search tree"});
      }
    }
  }

  Constraints take() { return std::move(found_); }

 private:
  void note_nodes(const Parameter& parameter, const std::vector<Mark>& marks) {
    if (parameter.depth != 1) return;
    const std::vector<Mark> own = marks_in(rewritten("nodes", parameter.name));
    const auto is_a = [&](const char* kind) {
      return contains(own, kind, &Mark::kind) && contains(marks, kind, &Mark::kind);
    };
    if (parameter.has_null || is_a("binary-tree")) found_.trees.push_back(parameter.name);
    if (contains(found_.trees, parameter.name) || is_a("linked-list")) {
      nodes_.push_back(parameter.name);
    }
  }

  // What is said of "Node" holds for each tree or linked list.
  void add(const std::string& quote) {
    const std::string text = rewritten(
        "constraint", rewritten("names", has_lost_powers_ ? rewritten("powers", quote) : quote));
    const bool is_of_nodes = contains(text, "Node.") && !nodes_.empty();
    for (const std::string& nodes : is_of_nodes ? nodes_ : Words{"Node"}) {
      std::string line = replace_all(text, "Node.", nodes + '.');
      const std::vector<Mark> marks = marks_in(line);
      if (!marks.empty()) line = ties_sizes_ ? tie_sizes(marks[0][0], found_.sizes) : marks[0][0];
      if (line.empty()) continue;
      found_.lines.push_back(
          {marks.empty() ? line : "‹" + line + "›", rewritten("example", quote)});
    }
  }

  bool ties_sizes_;
  bool has_lost_powers_;  // Pasted text has 105 for 10^5.
  Constraints found_;
  Words nodes_;
};

}  // namespace

void Parameter::see(std::string_view json, int level) {
  if (is_list(json)) return see_list(items_of(json), level);
  if (json == "null") {
    has_null = true;
    return;
  }
  const Leaf own = is_string(json) ? Leaf::text : is_letter(json[0]) ? Leaf::truth : Leaf::number;
  leaf = leaf == Leaf::unseen || leaf == own ? own : Leaf::mixed;
  if (own == Leaf::text) text_lengths.add(std::ssize(string_in(json)));
  if (own == Leaf::number && contains(json, ".")) {
    decimals = std::clamp(static_cast<int>(json.size() - json.find('.') - 1), decimals, 9);
  }
}

void Parameter::see_list(const Items& items, int level) {
  depth = std::max(depth, level + 1);
  if (level == 0) {
    const auto lengths = mapped(items, [](std::string_view item) {
      return is_list(item) ? items_of(item).size() : item.size();
    });
    is_rectangular =
        is_rectangular && std::ranges::adjacent_find(lengths, std::not_equal_to()) == lengths.end();
  }
  if (level == 1) widths.add(std::ssize(items));
  for (std::size_t place = 0; place < items.size(); ++place) {
    see(items[place], level + 1);
    if (level != 1 || items.size() > widest_tuple) continue;
    columns.resize(std::max(columns.size(), items.size()));
    columns[place].see(items[place]);
  }
}

std::optional<Parameters> parameters_of(const Samples& examples, const std::string& story) {
  std::optional<Parameters> found;
  const std::vector<Mark> declared = marks_in(rewritten("signatures", story));
  for (const std::string_view example : examples) {
    const NamedValues values = try_read_values(example).value_or(NamedValues());
    if (values.empty()) return std::nullopt;
    if (!found) {
      const bool is_bare = values[0].name.empty();
      found = {.is_bare = is_bare, .class_name = is_bare ? called_class(values) : ""};
    }
    const Items all = in_order_of(values, mapped(found->own, &Parameter::name));
    if (found->class_name.empty()
            ? !see_all(found->own, all, mapped(values, &NamedValue::name))
            : called_class(values) != found->class_name || !see_calls(*found, values, declared)) {
      return std::nullopt;
    }
  }
  return found;
}

bool Constraints::mention(std::string_view text) const {
  return std::ranges::any_of(lines, [&](const Line& line) { return contains(line.text, text); });
}

Constraints constraints_of(const Page& page, const Parameters& parameters, bool ties_sizes) {
  return ConstraintReader(page, parameters, ties_sizes).take();
}

}  // namespace judge
