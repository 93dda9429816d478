#include "shape/function/arguments.hpp"

namespace judge {
namespace {

FieldId field_called(const std::string& name, const ShapeTokens& line, const Shape& shape) {
  if (name.empty() || std::ranges::count(shape.fields, name, &Field::name) != 1) {
    line.reject_taken("expected the name of just one field");
  }
  return std::ranges::find(shape.fields, name, &Field::name) - shape.fields.begin();
}

Argument take_argument(ShapeTokens& line, const Shape& shape) {
  if (line.at_end() || !is_word_character(line.peek()[0])) line.reject_next("an argument's name");
  Argument argument{line.take(), {}};
  if (!line.take_if("=")) return {argument.name, {field_called(argument.name, line, shape)}};
  if (line.take_if("tree (")) {
    argument.form = Argument::Form::tree;
  } else if (line.take_if("characters (")) {
    argument.form = Argument::Form::characters;
  }
  const std::string closer = argument.form != Argument::Form::plain ? ")"
                             : line.take_if("[")                    ? "]"
                                                                    : "";
  do {
    if (line.at_end()) line.reject_next("the name of a field");
    argument.fields.push_back(field_called(line.take(), line, shape));
  } while (!closer.empty() && line.take_if(","));
  if (!closer.empty()) line.expect(closer);
  return argument;
}

bool suits_its_fields(const Argument& argument, const Shape& shape) {
  const LineKind& ids = argument.fields;
  if (argument.form != Argument::Form::tree) {
    return std::ranges::all_of(
        ids, [&](FieldId id) { return &shape.block_of(id) == &shape.block_of(ids[0]); });
  }
  return ids.size() == 2 && std::ranges::all_of(ids, [&](FieldId id) {
           const Field& field = shape.fields[id];
           return field.length && field.type == Field::Type::number && !shape.block_of(id).rows;
         });
}

}  // namespace

bool is_given(const Shape& shape, FieldId id) {
  const Signature& signature = shape.signature.value();
  const bool is_of_call = !signature.class_name.empty() && id >= shape.blocks.back().first_field();
  return is_of_call || std::ranges::any_of(signature.arguments, [&](const Argument& argument) {
           return contains(argument.fields, id);
         });
}

std::string fault_in_signature(const Shape& shape) {
  const Signature& signature = shape.signature.value();
  if (shape.tests) return "a function has no line of tests";
  for (const Block& block : shape.blocks) {
    const bool has_calls = !signature.class_name.empty() && &block == &shape.blocks.back();
    const Field& first = shape.fields[block.first_field()];
    if (block.is_comma_list || (block.rows && !block.rows->is_exact()) ||
        (has_calls ? !block.rows || first.type != Field::Type::word || first.symbols.size() != 1
                   : block.kinds.size() > 1)) {
      return "here lines need a count, and only the calls of a class, which come last, have kinds";
    }
  }
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    const Field& field = shape.fields[id];
    if (field.starts_line) return "a function's arguments have no `then a line`";
    if (!is_given(shape, id) && !(field.is_scalar() && shape.is_count(id))) {
      return field.name + " is neither an argument nor a count";
    }
  }
  for (const Argument& argument : signature.arguments) {
    if (!suits_its_fields(argument, shape)) {
      return argument.name + " needs fields of one line, or for a tree two lists of numbers";
    }
  }
  return {};
}

bool take_signature(ShapeTokens& line, Shape& shape) {
  Signature signature;
  if (line.peek(1).starts_with('"') && line.take_if("class")) {
    signature.class_name = line.take_word();
    line.expect("with arguments :");
  } else if (line.take_if("bare arguments :")) {
    signature.is_bare = true;
  } else if (!line.take_if("arguments :")) {
    return false;
  }
  if (shape.blocks.empty()) line.reject_taken("the fields must come first");
  for (bool has_more = !line.at_end(); has_more; has_more = line.take_if(",")) {
    signature.arguments.push_back(take_argument(line, shape));
  }
  shape.signature = signature;
  if (const std::string fault = fault_in_signature(shape); !fault.empty()) line.reject(fault);
  return true;
}

}  // namespace judge
