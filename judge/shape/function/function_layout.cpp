#include <fmt/format.h>

#include "base/error.hpp"
#include "shape/function/arguments.hpp"
#include "shape/function/vocabulary.hpp"

namespace judge {
namespace {

using Leaf = Parameter::Leaf;

// Gives each argument its fields. Counts come first and lists last, since a bound can use only what
// comes before it. It throws an Error where no shape can hold an argument.
class FunctionLayout {
 public:
  FunctionLayout(const Parameters& parameters, Constraints constraints)
      : parameters_(parameters), constraints_(std::move(constraints)) {
    for (const Parameter& each : parameters.own) words_.key_for(each.name);
  }

  FunctionDraft lay_out() {
    const std::vector<Parameter>& own = parameters_.own;
    for (const Parameter& each : own) {
      if (is_one_of(each.name, {"n", "m"}) && each.depth == 0 && each.leaf == Leaf::number) {
        add_number(each.name);
      }
    }
    for (const Parameter& each : own) add_counts_of(each);
    for (const int stage : {0, 1, 2}) {
      for (const Parameter& each : own) {
        const int own_stage = each.depth > 0 ? 2 : each.leaf == Leaf::text ? 0 : 1;
        if (own_stage == stage && !arguments_.contains(each.name)) add_argument(each);
      }
    }
    if (!parameters_.class_name.empty()) add_calls();
    draft_.shape.signature = {
        mapped(own, [&](const Parameter& each) { return arguments_.at(each.name); }),
        parameters_.class_name, parameters_.is_bare && parameters_.class_name.empty()};
    return {draft_, words_.sentences_of(constraints_)};
  }

 private:
  bool is_tied(const std::string& term) const {
    return std::ranges::any_of(constraints_.sizes, [&](const auto& size) {
      return size.first == term || contains(size.second, term);
    });
  }

  bool has_characters(const Parameter& each) const {
    const std::string item = each.name + (each.depth == 1 ? "[i]" : "[i][j]");
    return each.depth > 0 && each.leaf == Leaf::text && each.text_lengths.low == 1 &&
           each.text_lengths.high == 1 && !constraints_.mention(item + ".length") &&
           !constraints_.columns.contains(each.name);
  }

  bool has_tuples(const Parameter& each) const {
    const auto size = constraints_.sizes.find(each.name + "[i].length");
    const bool is_fixed = size != constraints_.sizes.end() && parse_number<int>(size->second);
    return each.depth == 2 && each.widths.low == each.widths.high && each.widths.low > 1 &&
           each.widths.low == std::ssize(each.columns) && !has_characters(each) &&
           (is_fixed || each.leaf != Leaf::number || constraints_.columns.contains(each.name) ||
            constraints_.mention(each.name + "[i][0]"));
  }

  // Rows that are all as long are valid in any case, but words should not be kept to that.
  bool has_one_width(const Parameter& each) const {
    const std::string width = each.name + "[i].length";
    const bool has_rows =
        each.depth == 2 || (each.depth == 1 && each.leaf == Leaf::text && !has_characters(each));
    return has_rows && !has_tuples(each) && each.is_rectangular &&
           (each.depth == 2 || constraints_.has_rectangle || is_tied(width) ||
            !constraints_.mention(width));
  }

  void add_counts_of(const Parameter& each) {
    const std::string length = each.name + ".length";
    if (each.depth > 0 || (each.leaf == Leaf::text && is_tied(length))) add_count(length);
    if (has_one_width(each)) add_count(each.name + "[i].length");
  }

  // For a term such as edges.length, adds the numbers that its formula needs, or else one of its
  // own.
  void add_count(const std::string& term, int depth = 0) {
    if (words_.lengths.contains(term)) return;
    if (depth > 10) throw Error("the lengths depend on each other");
    const auto stated = constraints_.sizes.find(term);
    if (stated == constraints_.sizes.end()) {
      std::string name =
          replace_all(replace_all(term, "[i].length", "_width"), ".length", "_length");
      while (contains(parameters_.own, name, &Parameter::name)) name.insert(0, "the_");
      add_number(name);
      words_.lengths[term] = words_.key_for(name);
      return;
    }
    for (const Mark& mark : marks_in(rewritten("terms", stated->second))) {
      if (contains(mark[0], ".")) {
        add_count(mark[0], depth + 1);
      } else {
        add_number(mark[0]);
      }
    }
    words_.lengths[term] = words_.translated(stated->second);
  }

  // A parameter, or a count that the statement names.
  void add_number(const std::string& name) {
    if (contains(draft_.declared, words_.key_for(name), &Declared::key)) return;
    const auto own = std::ranges::find(parameters_.own, name, &Parameter::name);
    if (own != parameters_.own.end() && (own->depth > 0 || own->leaf != Leaf::number)) {
      throw Error("a length is no number");
    }
    start_block();
    const FieldId id = add_field({name, 0, Leaf::number});
    if (own != parameters_.own.end()) arguments_[name] = {name, {id}};
  }

  Range size_of(const std::string& term) const {
    const auto size =
        draft_.expression(rewritten("formula", words_.lengths.at(term)), draft_.declared.size());
    if (!size) throw Error("no shape can say that length");
    return stated_range(*size, *size);
  }

  std::optional<Range> size_if_counted(const std::string& term) const {
    return words_.lengths.contains(term) ? std::optional(size_of(term)) : std::nullopt;
  }

  void start_block(const std::optional<Range>& rows = {}) {
    draft_.shape.blocks.push_back({rows, {{}}});
  }

  std::string free_name(std::string name) const {
    if (name.ends_with("_i")) name.resize(name.size() - 2);
    if (!is_letter(name[0]) ||
        is_one_of(name, {"i", "len", "line", "lines", "sum", "tests", "min", "max"})) {
      name.insert(0, "the_");
    }
    const std::string stem = name;
    for (int number = 2; contains(draft_.shape.fields, name, &Field::name); ++number) {
      name = fmt::format("{}_{}", stem, number);
    }
    return name;
  }

  FieldId add_field(const Parameter& each, const std::optional<Range>& length = {}) {
    if (each.leaf == Leaf::mixed) throw Error("no shape holds values of several types");
    Field field = any_number(each.decimals);
    field.length = length;
    if (each.leaf == Leaf::text) {
      field = Field::any_text(length.value_or(Range{{0}, {most_values_in_input}}), true);
    }
    if (each.leaf == Leaf::truth) {
      field.type = Field::Type::word;
      field.set_symbols({"false", "true"});
      constraints_.lines.push_back({"‹" + each.name + "› is 'false' or 'true'", each.name});
    }
    field.name = free_name(each.name);
    const bool is_indexed = draft_.shape.blocks.back().rows || (length && each.leaf != Leaf::text);
    return draft_.add_field(
        field, {.key = words_.key_for(each.name), .is_indexed = is_indexed, .first_index = 0});
  }

  void add_argument(const Parameter& each) {
    const bool is_tree = contains(constraints_.trees, each.name);
    const int lists = each.depth + (each.leaf == Leaf::text && !has_characters(each) ? 1 : 0);
    if (lists > (has_tuples(each) ? 3 : 2) || (each.has_null && !is_tree)) {
      throw Error("no shape holds such lists");
    }
    Argument& argument = arguments_[each.name] = {each.name, {}};
    if (has_characters(each)) argument.form = Argument::Form::characters;
    const std::optional<Range> length = size_if_counted(each.name + ".length");
    start_block(lists > 1 ? length : std::nullopt);
    if (has_tuples(each)) return add_columns(each, argument);
    argument.fields = {add_field(each, lists > 1 ? row_length(each) : length)};
    if (!is_tree) return;
    const std::string children = each.name + "_children";
    start_block();
    argument.fields.push_back(add_field({children, 1, Leaf::number}, length));
    argument.form = Argument::Form::tree;
    constraints_.lines.push_back({"‹0<=" + children + "[i]<=3›", children});
  }

  // Lists of their own lengths have that first on their line.
  std::optional<Range> row_length(const Parameter& each) {
    const std::string term = each.name + "[i].length";
    if (words_.lengths.contains(term) || each.leaf == Leaf::text) return size_if_counted(term);
    const Expression count{0, add_field({each.name + "_width", 0, Leaf::number})};
    words_.lengths[term] = draft_.declared.back().key + "[i]";
    return stated_range(count, count);
  }

  void add_columns(const Parameter& each, Argument& argument) {
    const Words stated = constraints_.columns[each.name];
    for (std::size_t place = 0; place < each.columns.size(); ++place) {
      Parameter column = each.columns[place];
      const bool is_named = stated.size() == each.columns.size() &&
                            !contains(parameters_.own, stated[place], &Parameter::name);
      column.name = is_named ? stated[place] : fmt::format("{}_{}", each.name, place);
      words_.columns[each.name].push_back(column.name);
      argument.fields.push_back(add_field(column));
    }
  }

  void add_calls() {
    if (parameters_.methods.empty()) throw Error("the examples call no method");
    add_number("calls");
    const Expression count{0, draft_.declared.size() - 1};
    start_block(stated_range(count, count));
    draft_.shape.blocks.back().kinds.clear();
    for (const auto& [name, parameters] : parameters_.methods) {
      draft_.add_kind(name, {});
      for (const Parameter& each : parameters) {
        if (each.depth > 0 || each.has_null) throw Error("no shape holds a list in a call");
        add_field(each);
        draft_.declared.back().is_indexed = false;
      }
    }
  }

  const Parameters& parameters_;
  Constraints constraints_;
  Vocabulary words_;
  ShapeDraft draft_;
  std::map<std::string, Argument> arguments_;
};

}  // namespace

std::optional<FunctionDraft> draft_function(const Page& page, const Samples& examples) {
  const std::optional<Parameters> parameters = parameters_of(examples, page.story);
  constexpr std::size_t most_parameters = 50;
  if (!parameters || parameters->own.size() + parameters->methods.size() > most_parameters) {
    return std::nullopt;
  }
  for (const bool ties_sizes : {true, false}) {
    try {
      FunctionDraft found =
          FunctionLayout(*parameters, constraints_of(page, *parameters, ties_sizes)).lay_out();
      if (fault_in_signature(found.draft.shape).empty() && all_have(examples, found.draft.shape)) {
        return found;
      }
    } catch (const Error&) {
      // A length that is tied to another may be what no shape can say.
    }
  }
  return std::nullopt;
}

}  // namespace judge
