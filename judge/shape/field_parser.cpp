#include "shape/shape_tokens.hpp"

#include "shape/traits.hpp"

namespace judge {
namespace {

Range upward_range(const ShapeTokens& line, const Expression& low, const Expression& high) {
  if (!low.field && !high.field && low.addend > high.addend) {
    line.reject_taken("a range must go upward");
  }
  return {low, high};
}

// Such as 1..n, or a single value.
Range take_range(ShapeTokens& line, const FieldNames& names) {
  const Expression low = take_expression(line, names);
  return upward_range(line, low, line.take_if("..") ? take_expression(line, names) : low);
}

// Reads one field, such as `a[n] in 1..9 sorted`: its name, its length, its values and its rules.
class FieldParser {
 public:
  FieldParser(ShapeTokens& line, FieldNames names, FieldPlace place)
      : line_(line), names_(std::move(names)), place_(place) {}

  Field parse() {
    if (line_.peek().starts_with('"')) {
      field_.set_symbols({line_.take_word()});
      if (line_.take_if("at least once")) field_.needed = {0};
      return field_;
    }
    if (line_.at_end() || !is_letter(line_.peek()[0]) || is_one_of(line_.peek(), {"i", "len"})) {
      line_.reject_next("a name, as in `n in 1..10`");
    }
    field_.name = line_.take();
    if (names_.ids.contains(field_.name)) {
      line_.reject_taken(field_.name + " is the name of an earlier field");
    }
    names_.has_item = place_.is_repeated;
    if (line_.take_if("[")) {
      field_.length = take_size(line_, names_);
      line_.expect("]");
      names_.has_item = true;
    }
    parse_values();
    while (!is_one_of(line_.peek(), {"", ",", ";"})) {
      if (!parse_value_rule() && !parse_run_rule()) parse_trait();
    }
    return field_;
  }

 private:
  bool is_table() const { return place_.is_repeated && field_.length; }

  // A second rule of one kind would take the place of the first, as `prime` would in `odd prime`.
  template <class Rule>
  void set_rule(Rule& own, const std::type_identity_t<Rule>& rule, const Rule& none = {}) {
    if (own != none && own != rule) line_.reject_taken("a field can have only one such rule");
    own = rule;
  }

  void parse_values() {
    if (line_.take_if("of")) {
      field_.type = Field::Type::text;
      if (!field_.length) field_.length = Range{{1}, {1}};
      return field_.set_symbols(line_.take_alphabet(place_.is_of_function));
    }
    if (line_.take_if("is")) {
      Words words{line_.take_word()};
      while (line_.take_if("or")) words.push_back(line_.take_word());
      return field_.set_symbols(words);
    }
    if (!line_.take_if("in")) line_.reject_next("`in`, `of` or `is`");
    field_.type = Field::Type::number;
    field_.decimals = line_.decimals_ahead();
    const Expression low = take_expression(line_, names_, field_.decimals);
    line_.expect("..");
    field_.range = upward_range(line_, low, take_expression(line_, names_, field_.decimals));
  }

  // These two return false if no such rule comes next.
  bool parse_value_rule() {
    if (field_.type != Field::Type::number) return false;
    const auto* numbers = std::find_if(names_of_numbers.begin() + 1, names_of_numbers.end(),
                                       [&](const char* name) { return line_.take_if(name); });
    if (numbers != names_of_numbers.end()) {
      set_rule(field_.numbers, static_cast<Field::Numbers>(numbers - names_of_numbers.begin()));
    } else if (line_.take_if("but not")) {
      field_.differs_from.push_back(take_expression(line_, names_, field_.decimals));
    } else if (line_.take_if("multiple of")) {
      set_rule(field_.divisor, take_expression(line_, names_, field_.decimals));
    } else {
      return false;
    }
    return true;
  }

  bool parse_run_rule() {
    if (!names_.has_item || field_.decimals > 0) return false;
    for (const auto& [name, member] : ranges_of_items) {
      if ((member == &Field::diagonal && !is_table()) || !line_.take_if(name)) continue;
      set_rule(field_.*member, field_.symbols.empty() ? take_range(line_, names_) : take_symbols());
      return true;
    }
    if (is_one_of(line_.peek(), {"one", "some"})) {
      Values& values = line_.take() == "one" ? field_.once : field_.needed;
      values.push_back(take_value());
      return true;
    }
    const bool has_sum = field_.type == Field::Type::number || is_table();
    if (!has_sum || !line_.take_if("sum")) return false;
    const Range any_sum{{-largest_value}, {largest_value}};
    Range& sum = field_.sum ? *field_.sum : field_.sum.emplace(any_sum);
    const bool is_most = line_.take_if("at most");
    const bool is_least = !is_most && line_.take_if("at least");
    FieldNames outer = names_;
    outer.has_item = false;
    std::erase_if(outer.ids,
                  [&](const auto& name) { return outer.repeated.contains(name.second); });
    const Expression bound = take_expression(line_, outer);
    if (!is_most) set_rule(sum.low.value, bound, any_sum.low.value);
    if (!is_least) set_rule(sum.high.value, bound, any_sum.high.value);
    return true;
  }

  Range take_symbols() {
    const Words& all = field_.symbols;
    const Words wanted = line_.take_alphabet(contains(all, " "));
    const Value first =
        std::search(all.begin(), all.end(), wanted.begin(), wanted.end()) - all.begin();
    if (first == std::ssize(all)) {
      line_.reject_taken("expected characters that stand together in the text's alphabet");
    }
    return {{first}, {first + std::ssize(wanted) - 1}};
  }

  Value take_value() {
    if (field_.symbols.empty()) {
      return line_.take_if("-") ? -line_.take_number(0) : line_.take_number(0);
    }
    const auto symbol = std::ranges::find(field_.symbols, line_.take_quoted());
    if (symbol == field_.symbols.end()) line_.reject_taken("expected one of the text's characters");
    return symbol - field_.symbols.begin();
  }

  void parse_trait() {
    const bool is_text = field_.type == Field::Type::text;
    if (line_.take_if("sorted")) {
      field_.order = Field::Order::ascending;
    } else if (line_.take_if("descending")) {
      field_.order = Field::Order::descending;
    } else if (line_.take_if("distinct")) {
      field_.is_distinct = true;
    } else if (line_.take_if("permutation")) {
      field_.is_permutation = true;
    } else if (field_.symbols.empty() && names_.has_item && line_.take_if("tree")) {
      field_.is_tree = true;
    } else if (is_table() && line_.take_if("symmetric")) {
      field_.is_symmetric = true;
    } else if (is_text && marked_symbols(field_).empty() && !field_.has_item_range() &&
               line_.take_if("first")) {
      field_.keep_first(take_expression(line_, names_));
    } else if (is_text && line_.take_if("as a number")) {
      field_.is_numeral = true;
    } else if (is_text && field_.symbols.size() == 2 && line_.take_if("balanced")) {
      field_.is_balanced = true;
    } else {
      line_.reject_next("a comma, or a trait such as `sorted` or `distinct`");
    }
  }

  ShapeTokens& line_;
  FieldNames names_;
  FieldPlace place_;
  Field field_{.type = Field::Type::word};
};

}  // namespace

Range take_size(ShapeTokens& line, const FieldNames& names) {
  Range size = take_range(line, names);
  if (!size.low.value.field && size.low.value.addend < 0) {
    line.reject_taken("a count cannot be negative");
  }
  return size;
}

Field take_field(ShapeTokens& line, const FieldNames& names, FieldPlace place) {
  return FieldParser(line, names, place).parse();
}

}  // namespace judge
