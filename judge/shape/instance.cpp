#include "shape/instance.hpp"

#include <fmt/format.h>
#include <array>

#include "shape/shape_text.hpp"

namespace judge {
namespace {

class InstanceReader {
 public:
  InstanceReader(const Shape& shape, std::string_view text)
      : shape_(shape),
        text_(text),
        lines_(filled_lines(text)),
        scope_{Values(shape.fields.size())},
        places_(shape.fields.size()) {
    for (FieldId id = 0; id < shape.fields.size(); ++id) {
      const Words& symbols = shape.fields[id].symbols;
      places_[id].fill(-1);
      for (std::size_t place = 0; place < symbols.size(); ++place) {
        places_[id][static_cast<unsigned char>(symbols[place][0])] = static_cast<Value>(place);
      }
    }
  }

  ReadInput read() {
    bool fits = read_section();
    const Value tests = fits && shape_.tests ? scope_(*shape_.tests) : 0;
    if (tests < 0 || tests > std::ssize(lines_)) {
      fits = fail(fmt::format("there cannot be {} tests in so many lines", tests));
    }
    for (Value test = 0; fits && test < tests; ++test) fits = read_section();
    if (fits && !take_line().empty()) fail("the input goes on after the shape's last line");
    result_.offsets.push_back(offset_);
    return std::move(result_);
  }

 private:
  bool fail(std::string fault) {
    result_.fault = std::move(fault);
    return false;
  }

  bool fail_at_token(const Field& field) {
    const std::string found = token_ < tokens_.size()   ? '`' + shortened(tokens_[token_], 30) + '`'
                              : offset_ == text_.size() ? "the end of the input"
                                                        : "the end of the line";
    return fail(fmt::format("expected `{}`, not {}", field_text(shape_, field), found));
  }

  // It is empty at the end of the input.
  std::string_view take_line() {
    const std::string_view line =
        next_ < lines_.size() ? lines_[next_++] : text_.substr(text_.size());
    offset_ = line.data() - text_.data();
    return line;
  }

  bool read_section() {
    result_.instance.emplace_back(shape_);
    for (auto [block, end] = shape_.blocks_of(result_.instance.size() - 1); block < end; ++block) {
      if (!read_block(shape_.blocks[block], result_.instance.back().rows[block])) return false;
    }
    return true;
  }

  bool read_block(const Block& block, Values& kinds) {
    Value rows = 1;
    if (block.rows) {
      rows = block.rows->is_exact() ? scope_(block.rows->low)
                                    : static_cast<Value>(lines_.size() - next_);
    }
    if (rows < 0 || rows > most_values_in_input) {
      return fail(fmt::format("there cannot be {} lines", rows));
    }
    const Tokens parts = block.is_comma_list && rows > 0 ? split_at_commas(take_line()) : Tokens();
    if (block.is_comma_list && std::ssize(parts) != rows) {
      return fail(fmt::format("expected {} items between commas, not {}", rows, parts.size()));
    }
    for (Value row = 0; row < rows; ++row) {
      scope_.item = row + 1;
      const std::string_view line = parts.empty() ? next_line(block.kinds[0]) : parts[row];
      split_tokens(line, tokens_);
      const auto fits = [&](const LineKind& kind) {
        return block.kinds.size() == 1 ||
               (!tokens_.empty() && shape_.fields[kind[0]].symbols[0] == tokens_[0]);
      };
      const auto kind = std::ranges::find_if(block.kinds, fits);
      if (kind == block.kinds.end()) return fail("expected a line of one of the shape's kinds");
      if (!read_line(*kind, line)) return false;
      result_.offsets.push_back(offset_);
      kinds.push_back(kind - block.kinds.begin());
    }
    return true;
  }

  // An empty list or text has no line, or a blank one.
  std::string_view next_line(const LineKind& kind) {
    const std::optional<Range>& length = shape_.fields[kind[0]].length;
    const bool is_empty =
        kind.size() == 1 && length && length->is_exact() && scope_(length->low) == 0;
    return is_empty ? "" : take_line();
  }

  bool read_line(const LineKind& kind, std::string_view line) {
    token_ = 0;
    if (kind.size() == 1 && places_[kind[0]][' '] >= 0) tokens_ = {line};
    for (const FieldId id : kind) {
      const Field& field = shape_.fields[id];
      Column& column = result_.instance.back().columns[id];
      Values& run = field.is_scalar() ? column[0] : column.emplace_back();
      const bool is_exact = field.length && field.length->is_exact();
      const Value stated = is_exact ? scope_(field.length->low) : 1;
      const Value count =
          field.length && !is_exact ? static_cast<Value>(tokens_.size() - token_) : stated;
      if (field.type == Field::Type::text ? stated != 0 && !read_text(id, run)
                                          : !read_tokens(field, count, run)) {
        return fail_at_token(field);
      }
      scope_.values[id] = field.is_scalar() ? run.back() : static_cast<Value>(run.size());
      if (is_exact && scope_.values[id] != stated) {
        return fail(fmt::format("len({}) is {}, not {}", field.name, run.size(), stated));
      }
    }
    return token_ == tokens_.size() ||
           fail("expected the end of the line, not `" + shortened(tokens_[token_], 30) + '`');
  }

  bool read_text(FieldId id, Values& run) {
    if (token_ == tokens_.size()) return false;
    run.reserve(tokens_[token_].size());
    for (const char c : tokens_[token_]) {
      if (run.emplace_back(places_[id][static_cast<unsigned char>(c)]) < 0) return false;
    }
    ++token_;
    return true;
  }

  bool read_tokens(const Field& field, Value count, Values& run) {
    for (; count > 0; --count, ++token_) {
      if (token_ == tokens_.size()) return false;
      const auto word = std::ranges::find(field.symbols, tokens_[token_]);
      const std::optional<Value> value = word != field.symbols.end()
                                             ? word - field.symbols.begin()
                                             : scaled_number(tokens_[token_], field.decimals);
      if (!value || (field.type == Field::Type::word && word == field.symbols.end())) return false;
      run.push_back(*value);
    }
    return true;
  }

  const Shape& shape_;
  std::string_view text_;
  std::size_t offset_ = 0;  // Of the line that was taken last.
  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  Tokens tokens_;
  std::size_t token_ = 0;
  Scope scope_;
  std::vector<std::array<Value, 256>> places_;  // By field and byte: its place among the symbols.
  ReadInput result_;
};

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

ReadInput read_input(const Shape& shape, std::string_view text) {
  return InstanceReader(shape, text).read();
}

std::optional<Instance> read_instance(const Shape& shape, std::string_view text) {
  ReadInput read = read_input(shape, text);
  return read.fault.empty() ? std::optional(std::move(read.instance)) : std::nullopt;
}

std::string instance_text(const Shape& shape, const Instance& instance) {
  std::string text;
  for (std::size_t index = 0; index < instance.size(); ++index) {
    for (auto [block, end] = shape.blocks_of(index); block < end; ++block) {
      write_block(shape, instance[index], block, text);
    }
  }
  return text;
}

Scope scope_of(const Shape& shape, const Instance& instance, std::size_t section) {
  Scope scope{Values(shape.fields.size())};
  for (const std::size_t index : {std::size_t{0}, section}) {
    for (auto [block, end] = shape.blocks_of(index); block < end; ++block) {
      if (shape.blocks[block].rows) continue;
      for (const FieldId id : shape.blocks[block].kinds[0]) {
        scope.values[id] = measure_at(shape.fields[id], instance[index].columns[id], 0);
      }
    }
  }
  return scope;
}

void erase_rows(const Shape& shape, Section& section, std::size_t block,
                const std::vector<bool>& erases) {
  Values& kinds = section.rows[block];
  const auto erase_from = [&](auto& items, std::optional<std::size_t> kind) {
    std::remove_reference_t<decltype(items)> kept;
    for (std::size_t row = 0, item = 0; row < kinds.size(); ++row) {
      if (kind && kinds[row] != static_cast<Value>(*kind)) continue;
      if (!erases[row]) kept.push_back(std::move(items[item]));
      ++item;
    }
    items = std::move(kept);
  };
  for (std::size_t kind = 0; kind < shape.blocks[block].kinds.size(); ++kind) {
    for (const FieldId id : shape.blocks[block].kinds[kind]) {
      if (shape.fields[id].is_scalar()) {
        erase_from(section.columns[id][0], kind);
      } else {
        erase_from(section.columns[id], kind);
      }
    }
  }
  erase_from(kinds, std::nullopt);
}

}  // namespace judge
