#include <fmt/format.h>
#include <set>

#include "base/error.hpp"
#include "shape/function/arguments.hpp"
#include "shape/shape_tokens.hpp"

namespace judge {
namespace {

// Reads the lines of a shape: its blocks, its tests, and the rules that go over many lines.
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
    Block block{.rows = take_size(line, names_)};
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
    if (line.take_if("distinct (")) {
      if (block.key.empty()) return parse_key(line, block);
      line.reject_taken(
          "there can be only one such list; for one number, write `distinct` after its range");
    }
    if (!shape_.has_pairs(block)) line.reject("this needs lines that start with two numbers");
    // Each of the first three implies those before it, so the strictest stands for all.
    if (line.take_if("distinct pairs")) {
      block.pairs = std::max(block.pairs, Block::Pairs::distinct);
    } else if (line.take_if("simple graph")) {
      block.pairs = std::max(block.pairs, Block::Pairs::simple);
    } else if (line.take_if("tree")) {
      block.pairs = Block::Pairs::tree;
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
      const bool starts_line = !stands_once && last != nullptr && line.take_if("then a line :");
      shape_.fields.push_back(take_field(
          line, names_, {.is_repeated = !stands_once, .is_of_function = is_of_function_}));
      Field& field = shape_.fields.back();
      field.starts_line = starts_line;
      kind.push_back(names_.ids[field.name] = shape_.fields.size() - 1);
      if (!stands_once) names_.repeated.insert(kind.back());
      if (stands_once && field.length) names_.runs[field.name] = kind.back();
    } while (line.take_if(","));
    if (!stands_once) {
      names_.ids = outer;
      for (const FieldId id : kind) names_.runs[shape_.fields[id].name] = id;
    }
    return kind;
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
