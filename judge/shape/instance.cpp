#include "shape/instance.hpp"

#include <numeric>

#include "shape/function/arguments.hpp"

namespace judge {
namespace {

// Each token is followed by a blank.
void write_field(const Field& field, const Column& column, std::size_t row, std::string& text) {
  const auto write = [&](Value value) {
    text +=
        field.type == Field::Type::word ? field.symbols[value] : scaled_text(value, field.decimals);
    text += ' ';
  };
  if (field.is_scalar()) return write(column[0][row]);
  if (field.type != Field::Type::text) {
    std::ranges::for_each(column[row], write);
    return;
  }
  for (const Value value : column[row]) text += field.symbols[value][0];
  text += ' ';
}

void write_block(const Shape& shape, const Section& section, std::size_t index, std::string& text) {
  const Block& block = shape.blocks[index];
  std::vector<std::size_t> written(block.kinds.size());
  for (const Value kind : section.rows[index]) {
    for (const FieldId id : block.kinds[kind]) {
      if (shape.fields[id].starts_line) text.back() = '\n';
      write_field(shape.fields[id], section.columns[id], written[kind], text);
    }
    ++written[kind];
    if (text.ends_with(' ')) text.pop_back();
    text += block.is_comma_list ? ',' : '\n';
  }
  if (block.is_comma_list && !section.rows[index].empty()) text.back() = '\n';
}

}  // namespace

std::vector<std::string_view> filled_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(without_bom(text));
  for (std::string_view& line : lines) line = trim(line);
  std::erase(lines, "");
  return lines;
}

void split_tokens(std::string_view line, Tokens& tokens) {
  tokens.clear();
  for (const auto* at = line.begin();
       (at = std::find_if_not(at, line.end(), is_blank)) != line.end(); at = tokens.back().end()) {
    tokens.emplace_back(at, std::find_if(at, line.end(), is_blank));
  }
}

std::vector<std::string_view> split_at_commas(std::string_view line) {
  std::vector<std::string_view> parts;
  for (std::size_t from = 0; from <= line.size(); from += parts.back().size() + 1) {
    parts.push_back(line.substr(from, line.find(',', from) - from));
  }
  return parts;
}

std::optional<Value> scaled_number(std::string_view token, int decimals) {
  const bool is_negative = token.starts_with('-');
  if (is_negative) token.remove_prefix(1);
  const std::size_t point = std::min(token.find('.'), token.size());
  const int given = point == token.size()
                        ? 0
                        : static_cast<int>(std::min<std::size_t>(token.size() - point - 1, 99));
  if (point == 0 || point + 1 == token.size() || (point > 1 && token[0] == '0') ||
      given > decimals) {
    return std::nullopt;
  }
  Value value = 0;
  for (std::size_t at = 0; at < token.size() + decimals - given; ++at) {
    if (at == point && given > 0) continue;
    const char digit = at < token.size() ? token[at] : '0';
    if (!is_digit(digit) || value > largest_value / 10 ||
        (value = value * 10 + (digit - '0')) > largest_value) {
      return std::nullopt;
    }
  }
  return is_negative ? -value : value;
}

std::string scaled_text(Value value, int decimals) {
  std::string digits = std::to_string(std::abs(value));
  if (decimals > 0) {
    digits.insert(0, std::max(0, decimals + 1 - static_cast<int>(digits.size())), '0');
    digits.insert(digits.size() - decimals, ".");
  }
  return value < 0 ? '-' + digits : digits;
}

Section::Section(const Shape& shape) : columns(shape.fields.size()), rows(shape.blocks.size()) {
  for (FieldId id = 0; id < columns.size(); ++id) {
    columns[id].resize(shape.fields[id].is_scalar() ? 1 : 0);
  }
}

std::string instance_text(const Shape& shape, const Instance& instance) {
  if (shape.signature) return arguments_text(shape, instance);
  std::string text;
  for (std::size_t index = 0; index < instance.size(); ++index) {
    for (auto [block, end] = shape.blocks_of(index); block < end; ++block) {
      write_block(shape, instance[index], block, text);
    }
  }
  return text;
}

Value sum_of(const Shape& shape, const Section& section, FieldId id) {
  const Column& column = section.columns[id];
  if (shape.fields[id].length && shape.block_of(id).rows) {
    return static_cast<Value>(count_values(column));
  }
  __int128_t sum = 0;
  for (const Values& run : column) sum = std::accumulate(run.begin(), run.end(), sum);
  return static_cast<Value>(std::clamp<__int128_t>(sum, -largest_value - 1, largest_value + 1));
}

void enter_run(const Shape& shape, const Section& section, FieldId id, Scope& scope) {
  const auto found = scope.runs.find(id);
  if (found == scope.runs.end()) return;
  found->second = {shape.block_of(id).rows ? Values() : section.columns[id][0],
                   sum_of(shape, section, id)};
}

Scope scope_of(const Shape& shape, const Instance& instance, std::size_t section) {
  Scope scope = shape.empty_scope();
  for (const std::size_t index : {std::size_t{0}, section}) {
    for (auto [block, end] = shape.blocks_of(index); block < end; ++block) {
      const Block& lines = shape.blocks[block];
      for (FieldId id = lines.first_field(); id <= lines.last_field(); ++id) {
        enter_run(shape, instance[index], id, scope);
        if (lines.rows) continue;
        scope.values[id] = measure_at(shape.fields[id], instance[index].columns[id], 0);
      }
    }
  }
  return scope;
}

void swap_lines(const Shape& shape, Section& section, const LineKind& kind, std::size_t first,
                std::size_t second) {
  for (const FieldId id : kind) {
    Column& column = section.columns[id];
    if (shape.fields[id].is_scalar()) {
      std::swap(column[0][first], column[0][second]);
    } else {
      column[first].swap(column[second]);
    }
  }
}

}  // namespace judge
