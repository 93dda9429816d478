#include <fmt/format.h>
#include <map>
#include <set>

#include "base/error.hpp"
#include "shape/function/arguments.hpp"
#include "shape/shape_tokens.hpp"
#include "shape/traits.hpp"

namespace judge {
namespace {

class ShapeParser {
 public:
  explicit ShapeParser(std::vector<ShapeTokens> lines) : lines_(std::move(lines)) {}

  Shape parse() {
    while (next_ < lines_.size()) {
      ShapeTokens& line = lines_[next_++];
      parse_statement(line);
      if (!line.at_end()) line.reject_next("a comma or the end of the line");
    }
    if (shape_.blocks.size() == shape_.first_of_test) {
      lines_.back().reject("the lines of the input must follow");
    }
    if (shape_.most_values == most_values_in_input) require_few_values();
    shape_.set_source(Source::written);
    return std::move(shape_);
  }

 private:
  void parse_statement(ShapeTokens& line) {
    // A text may be named sum, as in `sum of "01"`.
    if (!line.peek(2).starts_with('"') && line.take_if("sum of")) return parse_sum(line);
    if (line.take_if("at most")) {
      // The word after the number is no factor, even if a field is named values.
      FieldNames others = names_;
      others.ids.erase("values");
      const Expression most = take_expression(line, others);
      shape_.most_values = most.addend;
      if (most.field || most.addend < 0 || most.addend >= most_values_in_input) {
        line.reject_taken("expected a number of values under 50,000,000");
      }
      return line.expect("values");
    }
    if (shape_.signature) line.reject("the line of the arguments must come last");
    if (take_signature(line, shape_)) return;
    if (is_open_ended_) line.reject("nothing can follow lines whose number is not given");
    if (line.has("tests") && line.has(":")) {
      if (shape_.tests) line.reject("there can be only one line of tests");
      shape_.tests = take_expression(line, names_);
      shape_.first_of_test = shape_.blocks.size();
      return line.expect("tests :");
    }
    block_starts_.push_back(line);
    shape_.blocks.push_back(line.has(":") || line.has("lines")
                                ? parse_rows(line)
                                : Block{.kinds = {parse_line(line, true)}});
  }

  void parse_sum(ShapeTokens& line) {
    if (!shape_.tests) {
      line.reject("a sum goes over the tests, so a line such as `t tests:` must come first");
    }
    Sum& sum = shape_.sums.emplace_back(Sum{take_expression(line, names_), {}});
    line.expect("at most");
    sum.most.value = take_expression(line, names_);
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      if (shape_.is_in_test(id) && sum.most.value.uses(id)) {
        line.reject_taken("the bound of a sum cannot use a field of a test");
      }
    }
  }

  Block parse_rows(ShapeTokens& line) {
    Block block{.rows = parse_size(line)};
    block.is_comma_list = line.take_if("items between commas");
    is_open_ended_ = !block.rows->is_exact();
    if (is_open_ended_ && (shape_.tests || block.is_comma_list)) {
      line.reject_taken("here the count must be a number or a name, not a range");
    }
    if (!block.is_comma_list && !line.take_if("line")) line.expect("lines");
    if (!line.take_if(", each one of :")) {
      line.expect(":");
      block.kinds = {parse_line(line, false)};
      if (block.is_comma_list && std::ranges::any_of(block.kinds[0], [&](FieldId id) {
            return shape_.fields[id].starts_line;
          })) {
        line.reject("items between commas share one line");
      }
      if (!line.take_if(";")) return block;
      do {
        parse_pairs(line, block);
      } while (line.take_if(";") || line.take_if(","));
      return block;
    }
    parse_kinds(line, block);
    return block;
  }

  void parse_kinds(const ShapeTokens& line, Block& block) {
    std::set<std::string_view> tags;
    while (next_ < lines_.size() && lines_[next_].indent() > line.indent()) {
      ShapeTokens& kind = lines_[next_++];
      if (!kind.peek().starts_with('"') || !tags.insert(kind.peek()).second) {
        kind.reject_next("a word of its own, in quotes");
      }
      block.kinds.push_back(parse_line(kind, false));
      if (!kind.at_end()) kind.reject_next("a comma or the end of the line");
      const auto counts_lines = [&](FieldId id) {
        const Field& field = shape_.fields[id];
        return field.diagonal || (field.is_scalar() && (field.start || field.end || field.is_tree));
      };
      if (std::ranges::any_of(block.kinds.back(), counts_lines)) {
        kind.reject("a trait that goes by the line's number needs lines of one kind");
      }
    }
    if (block.kinds.empty()) line.reject("the kinds of line must follow, indented");
  }

  void parse_key(ShapeTokens& line, Block& block) const {
    do {
      const auto found = std::ranges::find(block.kinds[0], line.peek(),
                                           [&](FieldId id) { return shape_.fields[id].name; });
      if (found == block.kinds[0].end() || line.at_end()) {
        line.reject_next("the name of a field of these lines");
      }
      line.take();
      block.key.push_back(*found);
    } while (line.take_if(","));
    line.expect(")");
  }

  void parse_pairs(ShapeTokens& line, Block& block) const {
    if (block.key.empty() && line.take_if("distinct (")) return parse_key(line, block);
    if (line.take_if("distinct (")) {
      line.reject_taken(
          "there can be only one such list; for one number, write `distinct` after its range");
    }
    if (!shape_.has_pairs(block)) line.reject("this needs lines that start with two numbers");
    const std::map<std::string, Block::Pairs> traits{{"distinct pairs", Block::Pairs::distinct},
                                                     {"simple graph", Block::Pairs::simple},
                                                     {"tree", Block::Pairs::tree}};
    const auto trait =
        std::ranges::find_if(traits, [&](const auto& entry) { return line.take_if(entry.first); });
    if (trait != traits.end()) {
      block.pairs = trait->second;
    } else if (line.take_if("connected")) {
      block.is_connected = true;
    } else if (line.take_if("acyclic")) {
      block.is_acyclic = true;
    } else {
      line.reject_next(
          "`tree`, `simple graph`, `connected`, `acyclic`, `distinct pairs` or `distinct (x, y)`");
    }
  }

  // Later lines can use the names on a line only if that line is not repeated.
  LineKind parse_line(ShapeTokens& line, bool stands_once) {
    const auto outer = names_.ids;
    LineKind kind;
    do {
      const Field* last = kind.empty() ? nullptr : &shape_.fields.back();
      if (last != nullptr && last->type != Field::Type::text && last->length &&
          !last->length->is_exact()) {
        line.reject("nothing can follow a list whose length is not given");
      }
      if (shape_.fields.size() == 1000) line.reject("a shape can have at most 1000 fields");
      names_.has_item = is_repeated_ = !stands_once;
      const bool starts_line = !stands_once && last != nullptr && line.take_if("then a line :");
      shape_.fields.push_back(parse_field(line));
      shape_.fields.back().starts_line = starts_line;
      kind.push_back(names_.ids[shape_.fields.back().name] = shape_.fields.size() - 1);
      if (!stands_once) names_.repeated.insert(kind.back());
      if (stands_once && shape_.fields.back().length) {
        names_.runs[shape_.fields.back().name] = kind.back();
      }
    } while (line.take_if(","));
    if (!stands_once) {
      names_.ids = outer;
      for (const FieldId id : kind) names_.runs[shape_.fields[id].name] = id;
    }
    names_.has_item = false;
    return kind;
  }

  Field parse_field(ShapeTokens& line) {
    Field field{.type = Field::Type::word};
    if (line.peek().starts_with('"')) {
      field.set_symbols({line.take_word()});
      if (line.take_if("at least once")) field.needed = {0};
      return field;
    }
    if (line.at_end() || !is_letter(line.peek()[0]) || is_one_of(line.peek(), {"i", "len"})) {
      line.reject_next("a name, as in `n in 1..10`");
    }
    field.name = line.take();
    if (names_.ids.contains(field.name)) {
      line.reject_taken(field.name + " is the name of an earlier field");
    }
    if (line.take_if("[")) {
      field.length = parse_size(line);
      line.expect("]");
    }
    names_.has_item = names_.has_item || field.length;
    parse_values(line, field);
    while (!is_one_of(line.peek(), {"", ",", ";"})) {
      if (!parse_value_rule(line, field) && !parse_run_rule(line, field)) parse_trait(line, field);
    }
    return field;
  }

  void parse_values(ShapeTokens& line, Field& field) {
    if (line.take_if("of")) {
      field.type = Field::Type::text;
      if (!field.length) field.length = Range{{1}, {1}};
      return field.set_symbols(line.take_alphabet(is_of_function_));
    }
    if (line.take_if("is")) {
      Words words{line.take_word()};
      while (line.take_if("or")) words.push_back(line.take_word());
      return field.set_symbols(words);
    }
    if (!line.take_if("in")) line.reject_next("`in`, `of` or `is`");
    field.type = Field::Type::number;
    field.decimals = line.decimals_ahead();
    const Expression low = take_expression(line, names_, field.decimals);
    line.expect("..");
    field.range = upward(line, low, take_expression(line, names_, field.decimals));
  }

  // These two return false if no such rule comes next.
  bool parse_value_rule(ShapeTokens& line, Field& field) const {
    if (field.type != Field::Type::number) return false;
    const auto* numbers = std::find_if(names_of_numbers.begin() + 1, names_of_numbers.end(),
                                       [&](const char* name) { return line.take_if(name); });
    if (numbers != names_of_numbers.end()) {
      field.numbers = static_cast<Field::Numbers>(numbers - names_of_numbers.begin());
    } else if (line.take_if("but not")) {
      field.differs_from.push_back(take_expression(line, names_, field.decimals));
    } else if (line.take_if("multiple of")) {
      field.divisor = take_expression(line, names_, field.decimals);
    } else {
      return false;
    }
    return true;
  }

  bool parse_run_rule(ShapeTokens& line, Field& field) {
    if (!names_.has_item || field.decimals > 0) return false;
    for (const auto& [name, member] : ranges_of_items) {
      if ((member == &Field::diagonal && !(is_repeated_ && field.length)) || !line.take_if(name)) {
        continue;
      }
      field.*member = field.symbols.empty() ? parse_range(line) : take_symbols(line, field);
      return true;
    }
    if (is_one_of(line.peek(), {"one", "some"})) {
      Values& values = line.take() == "one" ? field.once : field.needed;
      values.push_back(take_value(line, field));
      return true;
    }
    const bool has_sum = field.type == Field::Type::number || (is_repeated_ && field.length);
    if (!has_sum || !line.take_if("sum")) return false;
    Range& sum = field.sum.emplace(field.sum.value_or(Range{{-largest_value}, {largest_value}}));
    const bool is_most = line.take_if("at most");
    const bool is_least = !is_most && line.take_if("at least");
    FieldNames outer = names_;
    outer.has_item = false;
    std::erase_if(outer.ids,
                  [&](const auto& name) { return outer.repeated.contains(name.second); });
    const Expression bound = take_expression(line, outer);
    if (!is_most) sum.low.value = bound;
    if (!is_least) sum.high.value = bound;
    return true;
  }

  Range parse_range(ShapeTokens& line) const {
    const Expression low = take_expression(line, names_);
    return upward(line, low, line.take_if("..") ? take_expression(line, names_) : low);
  }

  static Range take_symbols(ShapeTokens& line, const Field& field) {
    const Words& all = field.symbols;
    const Words wanted = line.take_alphabet(contains(all, " "));
    const Value first =
        std::search(all.begin(), all.end(), wanted.begin(), wanted.end()) - all.begin();
    if (first == std::ssize(all)) {
      line.reject_taken("expected characters that stand together in the text's alphabet");
    }
    return {{first}, {first + std::ssize(wanted) - 1}};
  }

  static Value take_value(ShapeTokens& line, const Field& field) {
    if (field.symbols.empty()) {
      return line.take_if("-") ? -line.take_number(0) : line.take_number(0);
    }
    const auto symbol = std::ranges::find(field.symbols, line.take_quoted());
    if (symbol == field.symbols.end()) line.reject_taken("expected one of the text's characters");
    return symbol - field.symbols.begin();
  }

  void parse_trait(ShapeTokens& line, Field& field) {
    const bool is_text = field.type == Field::Type::text;
    if (line.take_if("sorted")) {
      field.order = Field::Order::ascending;
    } else if (line.take_if("descending")) {
      field.order = Field::Order::descending;
    } else if (line.take_if("distinct")) {
      field.is_distinct = true;
    } else if (line.take_if("permutation")) {
      field.is_permutation = true;
    } else if (field.symbols.empty() && names_.has_item && line.take_if("tree")) {
      field.is_tree = true;
    } else if (is_repeated_ && field.length && line.take_if("symmetric")) {
      field.is_symmetric = true;
    } else if (is_text && marked_symbols(field).empty() && !field.start && !field.end &&
               !field.diagonal && line.take_if("first")) {
      field.keep_first(take_expression(line, names_));
    } else if (is_text && line.take_if("as a number")) {
      field.is_numeral = true;
    } else if (is_text && field.symbols.size() == 2 && line.take_if("balanced")) {
      field.is_balanced = true;
    } else {
      line.reject_next("a comma, or a trait such as `sorted` or `distinct`");
    }
  }

  static Range upward(const ShapeTokens& line, const Expression& low, const Expression& high) {
    if (!low.field && !high.field && low.addend > high.addend) {
      line.reject_taken("a range must go upward");
    }
    return {low, high};
  }

  Range parse_size(ShapeTokens& line) const {
    Range size = parse_range(line);
    if (!size.low.value.field && size.low.value.addend < 0) {
      line.reject_taken("a count cannot be negative");
    }
    return size;
  }

  void require_few_values() const {
    double values = 0;
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      double in_block = 0;
      for (const LineKind& kind : shape_.blocks[index].kinds) {
        double in_kind = 0;
        for (const FieldId id : kind) in_kind += shape_.greatest_count(id);
        in_block = std::max(in_block, in_kind);
      }
      if ((values += in_block) <= most_values_in_input) continue;
      block_starts_[index].reject(
          "with this line an input could have over 50,000,000 values; lower a bound, or add a line "
          "`sum of NAME at most N` or `at most N values`");
    }
  }

  std::vector<ShapeTokens> lines_;
  bool is_of_function_ = std::ranges::any_of(
      lines_, [](const ShapeTokens& line) { return line.has("arguments") && line.has(":"); });
  std::size_t next_ = 0;
  Shape shape_;
  FieldNames names_{shape_.fields};
  bool is_open_ended_ = false;
  bool is_repeated_ = false;  // The line that is being parsed.
  std::vector<ShapeTokens> block_starts_;
};

}  // namespace

Shape parse_shape(std::string_view text, const std::string& file) {
  if (text.size() > 65536) throw Error("{} is larger than 64 KiB, and so no shape", file);
  std::vector<ShapeTokens> lines;
  std::size_t number = 0;
  for (const std::string_view line : split_lines(without_bom(text))) {
    if (lines.emplace_back(line, fmt::format("{}:{}", file, ++number)).at_end()) lines.pop_back();
  }
  if (lines.empty()) throw Error("{}:1:1: the shape has no line", file);
  return ShapeParser(std::move(lines)).parse();
}

}  // namespace judge
