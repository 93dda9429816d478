#include "shape/function/arguments.hpp"

#include "base/error.hpp"
#include "base/notation.hpp"
#include "shape/function/trees.hpp"

namespace judge {
namespace {

// Words are strings, unless all of the field's are numbers or truth values.
bool has_strings(const Field& field) {
  return field.type == Field::Type::text ||
         !std::ranges::all_of(field.symbols, [](const std::string& word) {
           return is_one_of(word, {"true", "false"}) || scaled_number(word, 9);
         });
}

std::string item_json(const Field& field, Value value) {
  if (field.type == Field::Type::number) return scaled_text(value, field.decimals);
  return has_strings(field) ? json_string(field.symbols[value]) : field.symbols[value];
}

Words items_json(const Field& field, const Values& run) {
  return mapped(run, [&](Value value) { return item_json(field, value); });
}

std::string field_json(const Field& field, const Column& column, std::size_t row,
                       Argument::Form form) {
  if (field.is_scalar()) return item_json(field, column[0][row]);
  if (field.type != Field::Type::text || form == Argument::Form::characters) {
    return list_of(items_json(field, column[row]));
  }
  std::string text;
  for (const Value value : column[row]) text += field.symbols[value];
  return json_string(text);
}

std::string argument_json(const Shape& shape, const Section& section, const Argument& argument) {
  const LineKind& ids = argument.fields;
  if (argument.form == Argument::Form::tree) {
    return tree_json(
        {items_json(shape.fields[ids[0]], section.columns[ids[0]][0]), section.columns[ids[1]][0]});
  }
  const Block& block = shape.block_of(ids[0]);
  Words rows(section.rows[&block - shape.blocks.data()].size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Words parts = mapped(ids, [&](FieldId id) {
      return field_json(shape.fields[id], section.columns[id], row, argument.form);
    });
    rows[row] = ids.size() == 1 ? parts[0] : list_of(parts);
  }
  return block.rows ? list_of(rows) : rows[0];
}

std::string calls_text(const Shape& shape, const Section& section, const Words& first_arguments) {
  const std::vector<LineKind>& kinds = shape.blocks.back().kinds;
  Words names{json_string(shape.signature.value().class_name)};
  Words lists{list_of(first_arguments)};
  std::vector<std::size_t> written(kinds.size());
  for (const Value kind : section.rows.back()) {
    const Words parts = mapped(kinds[kind], [&](FieldId id) {
      return field_json(shape.fields[id], section.columns[id], written[kind],
                        Argument::Form::plain);
    });
    names.push_back(parts[0]);
    lists.push_back(list_of({parts.begin() + 1, parts.end()}));
    ++written[kind];
  }
  return list_of(names) + '\n' + list_of(lists) + '\n';
}

class LineMaker {
 public:
  explicit LineMaker(const Shape& shape)
      : shape_(shape), tokens_(shape.fields.size()), rows_(shape.blocks.size()) {}

  std::string lines_of(const NamedValues& values) {
    const auto& [arguments, class_name, is_bare] = shape_.signature.value();
    if (!class_name.empty() && called_class(values) != class_name) {
      throw Error("expected a list of calls that starts with \"{}\"", class_name);
    }
    take_arguments(class_name.empty() ? in_order_of(values, mapped(arguments, &Argument::name))
                                      : items_of(items_of(values[1].json)[0]));
    if (!class_name.empty()) take_calls(items_of(values[0].json), items_of(values[1].json));
    std::string lines;
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      const Block& block = shape_.blocks[index];
      if (!block.rows) rows_[index] = {0};
      std::vector<std::size_t> written(block.kinds.size());
      for (const std::size_t kind : rows_[index]) {
        lines += '[';
        for (const FieldId id : block.kinds[kind]) lines += tokens_at(id, written[kind]);
        ++written[kind];
        lines += '\n';
      }
    }
    return lines;
  }

 private:
  // A count that nothing shows, such as the width of no rows, is the least that it may be.
  std::string tokens_at(FieldId id, std::size_t row) const {
    if (row < tokens_[id].size()) return tokens_[id][row];
    return token_start +
           std::to_string(std::max<Value>(shape_.fields[id].range.low.value.addend, 0));
  }

  static Items list_in(std::string_view json, std::optional<std::size_t> size = {}) {
    Items items = is_list(json) ? items_of(json) : Items();
    if (is_list(json) && items.size() == size.value_or(items.size())) return items;
    throw Error("expected a list{}, not {}", size ? " of " + counted(*size, "value") : "",
                shortened(json, 30));
  }

  void take_arguments(const Items& values) {
    const std::vector<Argument>& arguments = shape_.signature.value().arguments;
    if (values.size() != arguments.size()) {
      throw Error("expected {}, not {}", counted(arguments.size(), "argument"), values.size());
    }
    for (std::size_t place = 0; place < values.size(); ++place) {
      try {
        take_argument(arguments[place], values[place]);
      } catch (const Error& misfit) {
        throw Error("in {}, {}", arguments[place].name, misfit.what());
      }
    }
  }

  void take_argument(const Argument& argument, std::string_view json) {
    const LineKind& ids = argument.fields;
    if (argument.form == Argument::Form::tree) {
      list_in(json);
      const auto [values, children] = tree_lists(json);
      take_field(ids[0], list_of(values));
      return take_field(ids[1],
                        list_of(mapped(children, [](Value each) { return std::to_string(each); })));
    }
    const Block& block = shape_.block_of(ids[0]);
    const Items rows = block.rows ? list_in(json) : Items{json};
    if (block.rows) take_rows(block, std::vector<std::size_t>(rows.size()));
    for (const std::string_view row : rows) {
      const Items parts = ids.size() == 1 ? Items{row} : list_in(row, ids.size());
      for (std::size_t part = 0; part < ids.size(); ++part) {
        take_field(ids[part], parts[part], argument.form);
      }
    }
  }

  void take_calls(const Items& names, const Items& lists) {
    const Block& block = shape_.blocks.back();
    std::vector<std::size_t> kinds;
    for (std::size_t step = 1; step < names.size(); ++step) {
      const auto kind = std::ranges::find(
          block.kinds, string_in(names[step]),
          [&](const LineKind& each) { return shape_.fields[each[0]].symbols[0]; });
      if (kind == block.kinds.end()) throw Error("the shape has no call {}", names[step]);
      kinds.push_back(kind - block.kinds.begin());
      Items parts = list_in(lists[step], kind->size() - 1);
      parts.insert(parts.begin(), names[step]);
      for (std::size_t part = 0; part < parts.size(); ++part) {
        take_field((*kind)[part], parts[part]);
      }
    }
    take_rows(block, std::move(kinds));
  }

  void take_rows(const Block& block, std::vector<std::size_t> kinds) {
    take_size(block.rows.value(), kinds.size(), 0);
    rows_[&block - shape_.blocks.data()] = std::move(kinds);
  }

  void take_field(FieldId id, std::string_view json, Argument::Form form = Argument::Form::plain) {
    const Field& field = shape_.fields[id];
    const bool is_text = field.type == Field::Type::text;
    const bool has_items = is_text ? form == Argument::Form::characters : !field.is_scalar();
    const Items items = has_items ? list_in(json) : Items{json};
    std::string tokens(is_text ? 1 : 0, token_start);
    for (const std::string_view item : items) {
      const std::string token = is_string(item) ? string_in(item) : std::string(item);
      if (is_string(item) != has_strings(field) || (is_text && has_items && token.size() != 1) ||
          token.find_first_of("\n\r\x1F") != std::string::npos) {
        throw Error("expected `{}`, not {}", field_text(shape_, field), shortened(item, 30));
      }
      tokens += is_text ? token : token_start + token;
    }
    if (field.length) {
      take_size(*field.length, is_text ? tokens.size() - 1 : items.size(), tokens_[id].size());
    }
    tokens_[id].push_back(std::move(tokens));
  }

  // Gives its value to the count in the size, if that is no argument and has none yet.
  void take_size(const Range& size, std::size_t actual, std::size_t row) {
    const Expression& stated = size.low.value;
    if (!size.is_exact() || stated.factor() == 0 || stated.field == item_number) return;
    const FieldId count = stated.field.value();
    if (is_given(shape_, count) ||
        tokens_[count].size() > (shape_.block_of(count).rows ? row : 0)) {
      return;
    }
    tokens_[count].push_back(
        token_start +
        std::to_string((static_cast<Value>(actual) - stated.addend) / stated.factor()));
  }

  const Shape& shape_;
  std::vector<Words> tokens_;                   // By field and row.
  std::vector<std::vector<std::size_t>> rows_;  // By block: the kind of each row.
};

}  // namespace

std::string arguments_text(const Shape& shape, const Instance& instance) {
  const auto& [arguments, class_name, is_bare] = shape.signature.value();
  Words values;
  for (const Argument& argument : arguments) {
    values.push_back((is_bare || !class_name.empty() ? "" : argument.name + " = ") +
                     argument_json(shape, instance[0], argument));
  }
  if (!class_name.empty()) return calls_text(shape, instance[0], values);
  return join(values, is_bare ? "\n" : ", ") + '\n';
}

std::string arguments_as_lines(const Shape& shape, std::string_view text) {
  return LineMaker(shape).lines_of(read_values(text));
}

}  // namespace judge
