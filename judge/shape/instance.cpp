#include "shape/instance.hpp"

#include <array>

#include "shape/lines.hpp"

namespace judge {
namespace {

class InstanceReader {
 public:
  InstanceReader(const Shape& shape, std::string_view text)
      : shape_(shape),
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

  std::optional<Instance> read() {
    if (!read_section()) return std::nullopt;
    const Value tests = shape_.tests ? scope_(*shape_.tests) : 0;
    if (tests < 0 || tests > static_cast<Value>(lines_.size())) return std::nullopt;
    for (Value test = 0; test < tests; ++test) {
      if (!read_section()) return std::nullopt;
    }
    return next_ == lines_.size() ? std::optional(std::move(instance_)) : std::nullopt;
  }

 private:
  bool read_section() {
    instance_.emplace_back(shape_);
    for (auto [block, end] = shape_.blocks_of(instance_.size() - 1); block < end; ++block) {
      if (!read_block(shape_.blocks[block], instance_.back().rows[block])) return false;
    }
    return true;
  }

  bool read_block(const Block& block, Values& kinds) {
    Value rows = 1;
    if (block.rows) {
      rows = block.rows->is_exact() ? scope_(block.rows->low)
                                    : static_cast<Value>(lines_.size() - next_);
    }
    if (rows < 0 || rows > most_values_in_input) return false;
    std::vector<std::string_view> parts;
    if (block.is_comma_list && rows > 0) {
      if (next_ == lines_.size() ||
          static_cast<Value>((parts = split_at_commas(lines_[next_++])).size()) != rows) {
        return false;
      }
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
      if (kind == block.kinds.end() || !read_line(*kind, line)) return false;
      kinds.push_back(kind - block.kinds.begin());
    }
    return true;
  }

  // An empty list or text has no line, or a blank one.
  std::string_view next_line(const LineKind& kind) {
    const std::optional<AmountRange>& length = shape_.fields[kind[0]].length;
    const bool is_empty =
        kind.size() == 1 && length && length->is_exact() && scope_(length->low) == 0;
    return is_empty || next_ == lines_.size() ? "" : lines_[next_++];
  }

  bool read_line(const LineKind& kind, std::string_view line) {
    token_ = 0;
    if (kind.size() == 1 && places_[kind[0]][' '] >= 0) tokens_ = {line};
    for (const FieldId id : kind) {
      const Field& field = shape_.fields[id];
      Column& column = instance_.back().columns[id];
      Values& run = field.is_scalar() ? column[0] : column.emplace_back();
      const bool is_exact = field.length && field.length->is_exact();
      const Value stated = is_exact ? scope_(field.length->low) : 1;
      const Value count =
          field.length && !is_exact ? static_cast<Value>(tokens_.size() - token_) : stated;
      if (field.type == Field::Type::text ? stated != 0 && !read_text(id, run)
                                          : !read_tokens(field, count, run)) {
        return false;
      }
      scope_.values[id] = field.is_scalar() ? run.back() : static_cast<Value>(run.size());
      if (is_exact && scope_.values[id] != stated) return false;
    }
    return token_ == tokens_.size();
  }

  bool read_text(FieldId id, Values& run) {
    if (token_ == tokens_.size()) return false;
    run.reserve(tokens_[token_].size());
    for (const char c : tokens_[token_++]) {
      if (run.emplace_back(places_[id][static_cast<unsigned char>(c)]) < 0) return false;
    }
    return true;
  }

  bool read_tokens(const Field& field, Value count, Values& run) {
    if (count > static_cast<Value>(tokens_.size() - token_)) return false;
    for (Value i = 0; i < count; ++i) {
      const std::string_view token = tokens_[token_++];
      const auto word = std::ranges::find(field.symbols, token);
      const std::optional<Value> value = word != field.symbols.end()
                                             ? word - field.symbols.begin()
                                             : scaled_number(token, field.decimals);
      if (!value || (field.type == Field::Type::word && word == field.symbols.end())) return false;
      run.push_back(*value);
    }
    return true;
  }

  const Shape& shape_;
  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  Tokens tokens_;
  std::size_t token_ = 0;
  Scope scope_;
  std::vector<std::array<Value, 256>> places_;  // By field and byte: its place among the symbols.
  Instance instance_;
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

Section::Section(const Shape& shape) : columns(shape.fields.size()), rows(shape.blocks.size()) {
  for (FieldId id = 0; id < columns.size(); ++id) {
    columns[id].resize(shape.fields[id].is_scalar() ? 1 : 0);
  }
}

std::optional<Instance> read_instance(const Shape& shape, std::string_view text) {
  return InstanceReader(shape, text).read();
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
        scope.values[id] = amount_at(shape.fields[id], instance[index].columns[id], 0);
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
