#include "shape/learn/learn.hpp"

#include <set>

namespace judge {
namespace {

std::optional<int> decimals_of(const Tokens& tokens) {
  std::size_t decimals = 0;
  for (const std::string_view token : tokens) {
    if (contains(token, ".")) {
      decimals = std::max(decimals, token.size() - token.find('.') - 1);
    }
  }
  const auto is_number = [&](std::string_view token) {
    return scaled_number(token, static_cast<int>(decimals)).has_value();
  };
  return decimals <= 15 && std::ranges::all_of(tokens, is_number) ? std::optional(decimals)
                                                                  : std::nullopt;
}

Words different_words(const Tokens& tokens) {
  const std::set<std::string_view> words(tokens.begin(), tokens.end());
  return {words.begin(), words.end()};
}

// Whether to choose among the words seen: they are few and recur, or they have a form such as
// 12:30, which random characters would miss.
bool are_choices(const Tokens& tokens, const Words& words) {
  const auto has_form = [](const std::string& word) {
    return std::ranges::any_of(word, is_digit) && word.find_first_of(":/-+.,") != std::string::npos;
  };
  const auto is_name = [](const std::string& word) { return std::ranges::all_of(word, is_letter); };
  if (words.size() <= 200 && std::ranges::all_of(words, has_form) &&
      std::ranges::all_of(words, [&](const std::string& word) { return word.size() <= 20; })) {
    return true;
  }
  const bool are_long =
      std::ranges::any_of(words, [](const std::string& word) { return word.size() > 1; });
  return are_long && words.size() <= 6 && tokens.size() >= 3 * words.size() &&
         std::ranges::all_of(words, is_name);
}

// Tokens such as 1011 and 110 are strings of bits. Powers of ten are likelier numbers, and so is
// one 10001, however often it recurs.
bool are_bits(const Tokens& tokens) {
  const auto is_binary = [](std::string_view token) {
    return token.find_first_not_of("01") == std::string_view::npos;
  };
  const auto is_telling = [](std::string_view token) {
    return token.size() > 2 && std::ranges::count(token, '1') > 1;
  };
  return std::ranges::all_of(tokens, is_binary) &&
         std::ranges::count_if(different_words(tokens), is_telling) > 1;
}

// Queries of several kinds may all have the same length. Edges must not be taken for them.
bool starts_with_tag(const std::vector<Tokens>& rows) {
  std::set<std::string_view> tags;
  bool goes_upward = true;
  Value greatest = 0;
  for (const Tokens& row : rows) {
    if (row.size() < 2) return false;
    tags.insert(row[0]);
    goes_upward = goes_upward && scaled_number(row[0]) < scaled_number(row[1]);
    greatest = std::max(greatest, scaled_number(row[1]).value_or(0));
  }
  if (tags.size() < 2 || tags.size() > 4 || rows.size() < 2 * tags.size()) return false;
  if (std::ranges::none_of(tags, [](std::string_view tag) { return is_digit(tag.back()); })) {
    return true;
  }
  const Words all(tags.begin(), tags.end());
  const bool are_first_numbers = is_one_of(join(all, ""), {"01", "12", "012", "123"});
  return are_first_numbers && rows[0].size() > 2 && !goes_upward &&
         greatest > scaled_number(all.back());
}

class FieldMaker {
 public:
  explicit FieldMaker(const Layout& layout) : layout_(layout) {}

  Shape make() {
    for (index_ = 0; index_ < layout_.blocks.size(); ++index_) {
      shape_.blocks.push_back(make_block(layout_.blocks[index_]));
    }
    if (layout_.has_tests) shape_.tests = Expression{.field = 0};
    shape_.first_of_test = layout_.has_tests ? 1 : 0;
    return std::move(shape_);
  }

 private:
  static Range any_size() { return {{1}, {most_values_in_input}}; }

  Range exactly(const Expression& size) const { return {translated(size), translated(size)}; }

  // A layout's expressions refer to places, and a shape's to fields.
  Expression translated(Expression size) const {
    if (size.operation) {
      const auto& [sign, left, right] = *size.operation;
      return Expression::of(
          Operator::plus, Expression::of(sign, translated(left), translated(right)), {size.addend});
    }
    if (size.field && size.field != item_number) size.field = fields_.at(*size.field);
    return size;
  }

  bool gives_size(FieldId place) const {
    const auto uses = [&](const LayoutBlock& block) { return block.uses(place); };
    return (layout_.has_tests && place == 0) || std::ranges::any_of(layout_.blocks, uses);
  }

  Block make_block(const LayoutBlock& plan) {
    using enum LayoutBlock::Rows;
    Block block{.is_comma_list = plan.rows == between_commas};
    if (plan.rows != one) block.rows = plan.rows == to_the_end ? any_size() : exactly(plan.count);
    const Tokens& lines = layout_.lines[index_];
    std::vector<Tokens> rows(lines.size());
    for (std::size_t row = 0; row < rows.size(); ++row) split_tokens(lines[row], rows[row]);
    const bool may_be_tagged =
        plan.rows != one && plan.form == LayoutBlock::Form::tuple && plan.count.addend == 0;
    const bool is_tagged =
        plan.form == LayoutBlock::Form::tagged || (may_be_tagged && starts_with_tag(rows));
    std::map<std::string_view, std::vector<Tokens>> rows_by_tag;
    for (Tokens& row : rows) rows_by_tag[is_tagged ? row[0] : ""].push_back(std::move(row));
    if (rows.empty()) rows_by_tag[""] = {};
    for (const auto& [tag, own] : rows_by_tag) block.kinds.push_back(make_kind(plan, tag, own));
    return block;
  }

  LineKind make_kind(const LayoutBlock& plan, std::string_view tag,
                     const std::vector<Tokens>& rows) {
    const std::size_t scalars = tag.empty() ? plan.scalars : rows[0].size();
    LineKind kind;
    for (std::size_t column = 0; column < scalars + (plan.form == LayoutBlock::Form::list ? 1 : 0);
         ++column) {
      Tokens tokens;
      for (const Tokens& row : rows) {
        const auto first = static_cast<Value>(column);
        tokens.insert(tokens.end(), row.begin() + first,
                      column < scalars ? row.begin() + first + 1 : row.end());
      }
      if (column == 0 && !tag.empty()) {
        shape_.fields.push_back(word_field({std::string(tag)}));
      } else {
        shape_.fields.push_back(column < scalars ? token_field(plan, tokens, column)
                                                 : list_field(plan, tokens));
      }
      kind.push_back(fields_[place_of(index_, column)] = shape_.fields.size() - 1);
    }
    return kind;
  }

  static Field word_field(const Words& words) {
    Field field{.type = Field::Type::word};
    field.set_symbols(words);
    return field;
  }

  static Field number_field(int decimals) {
    return {.range = {{-largest_value}, {largest_value}}, .decimals = decimals};
  }

  Field list_field(const LayoutBlock& plan, const Tokens& tokens) const {
    const std::optional<int> decimals = decimals_of(tokens);
    Field field = decimals ? number_field(*decimals) : word_field(different_words(tokens));
    field.length = plan.length ? exactly(*plan.length) : any_size();
    return field;
  }

  Field token_field(const LayoutBlock& plan, const Tokens& tokens, std::size_t column) const {
    if (plan.width) return Field::any_text(exactly({.field = plan.width}), false);
    const bool is_size = gives_size(place_of(index_, column));
    const std::optional<int> decimals = decimals_of(tokens);
    if (decimals && (is_size ? decimals == 0 : !are_bits(tokens))) return number_field(*decimals);
    const Words words = different_words(tokens);
    return !is_size && are_choices(tokens, words) ? word_field(words)
                                                  : Field::any_text(any_size(), false);
  }

  const Layout& layout_;
  Shape shape_;
  std::size_t index_ = 0;
  std::map<FieldId, FieldId> fields_;  // By their places in the layout.
};

}  // namespace

Shape shape_with_fields(const Layout& layout) {
  return FieldMaker(layout).make();
}

}  // namespace judge
