#include "shape/statement/statement.hpp"

#include "shape/function/parameters.hpp"
#include "shape/learn/learn.hpp"
#include "shape/statement/mark_reader.hpp"

namespace judge {
namespace {

// Where the statement's variables fit no layout, the learner finds one. Its fields take their names
// in order, for as long as lists meet lists.
std::optional<ShapeDraft> learned_draft(const Declarations& declarations, const Samples& samples) {
  std::optional<Shape> shape = samples.empty() ? std::nullopt : learn_open_shape(samples);
  if (!shape) return std::nullopt;
  const std::vector<Declared> named = filtered(declarations.variables, [](const Declared& each) {
    return each.is_sure && each.type != Declared::Type::kinds;
  });
  ShapeDraft draft{*shape, std::vector<Declared>(shape->fields.size())};
  for (FieldId id = 0; id < std::min(named.size(), shape->fields.size()); ++id) {
    if (!draft.is_text(id) && named[id].is_list == shape->fields[id].is_scalar()) break;
    draft.declared[id] = named[id];
  }
  return draft;
}

// As in the statement, unless a shape cannot have that name there.
void name_fields_as_declared(ShapeDraft& draft) {
  std::set<std::string> taken{"i", "len", "line", "lines", "sum", "tests"};
  for (const Block& block : draft.shape.blocks) {
    for (const LineKind& kind : block.kinds) {
      std::set<std::string> used = taken;
      for (const FieldId id : kind) {
        std::string& name = draft.shape.fields[id].name = draft.declared[id].key;
        std::erase_if(name, std::not_fn(is_word_character));
        if (name.empty() || !is_letter(name[0])) name = draft.is_text(id) ? "text" : "value";
        const std::string stem = name;
        for (int number = 2; !used.insert(name).second; ++number) {
          name = stem + std::to_string(number);
        }
      }
      if (!block.rows) taken = used;
    }
  }
}

// The learner's bounds for the same layout.
Shape guessed_from(const Shape& open, const Samples& examples) {
  Observations seen(open);
  for (const std::string_view example : examples) {
    if (const auto instance = read_instance(open, example)) seen.add(open, *instance);
  }
  Shape guessed = constrained(open, seen);
  for (FieldId id = 0; id < guessed.fields.size(); ++id) {
    // A list of characters starts with every character for a choice.
    Field& field = guessed.fields[id];
    if (field.type != Field::Type::word || field.symbols.size() == 1) continue;
    Words used;
    for (std::size_t symbol = 0; symbol < field.symbols.size(); ++symbol) {
      if (seen.fields[id].symbol_counts[symbol].high > 0) used.push_back(field.symbols[symbol]);
    }
    field.set_symbols(used.empty() ? Words{"a"} : used);
  }
  return guessed;
}

double most_values_of(const Shape& shape) {
  double values = 0;
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    values += shape.greatest_count(id) / static_cast<double>(shape.block_of(id).kinds.size());
  }
  return values;
}

// Where the counts cannot all be at their greatest together, some sum that was not stated or not
// understood keeps the jury's inputs to a usual size.
void limit_values(ShapeDraft& draft, const Samples& samples) {
  constexpr double usual_values = 2'000'000;
  Shape one_test = draft.shape;
  if (one_test.tests) one_test.tests = Expression{1};
  const double in_all = most_values_of(draft.shape);
  const double in_one = most_values_of(one_test);
  const bool is_too_much =
      in_all >= most_values_in_input ||
      (draft.shape.sums.empty() && in_all > 5 * std::max(usual_values, in_one));
  if (!is_too_much && 2 * in_all <= most_values_in_input) return;
  double most = is_too_much ? std::max(usual_values, 1.01 * in_one) : most_values_in_input - 1;
  if (most >= most_values_in_input) most = usual_values;
  draft.adopt(samples, [&](Shape& shape) {
    shape.most_values = std::min(shape.most_values, static_cast<Value>(most));
  });
}

// Nothing unless the sentences state some bound.
std::optional<Shape> narrowed(ShapeDraft draft, const Sentences& sentences, const Samples& samples,
                              const Samples& examples) {
  const Shape guessed = guessed_from(draft.shape, examples);
  for (std::size_t index = 0; index < sentences.size(); ++index) {
    if (sentences[index].has("doubt")) draft.unread.insert(index);
  }
  draft.ends.resize(draft.shape.fields.size());
  for (const auto apply :
       {apply_fixed_items, apply_relations, apply_sums, settle_ranges, apply_other_items,
        apply_alphabets, apply_guarantees, apply_distinctness, apply_graphs}) {
    apply(draft, {sentences, samples, guessed});
  }
  Shape& shape = draft.shape;
  for (std::size_t index = 0; index < shape.blocks.size(); ++index) {
    std::optional<Range>& rows = shape.blocks[index].rows;
    if (rows && !rows->is_exact()) rows = guessed.blocks[index].rows;
  }
  limit_values(draft, samples);
  for (const std::size_t index : draft.unread) {
    if (!contains(shape.unread, sentences[index].quote)) {
      shape.unread.push_back(sentences[index].quote);
    }
  }
  const auto is_stated = [](const Field& field) {
    const Range& range = field.type == Field::Type::text ? field.measure() : field.range;
    return range.high.source == Source::stated && field.symbols.size() != 1;
  };
  return std::ranges::any_of(shape.fields, is_stated) ? std::optional(shape) : std::nullopt;
}

std::optional<Shape> shape_that_fits(const Sentences& sentences, const Declarations& declarations,
                                     const Samples& samples, const Samples& examples) {
  std::optional<ShapeDraft> draft = fit_layout(declarations, samples);
  if (!draft) draft = learned_draft(declarations, samples);
  if (!draft) return std::nullopt;
  name_fields_as_declared(*draft);
  return narrowed(std::move(*draft), sentences, samples, examples);
}

}  // namespace

std::optional<Shape> learn_function_shape(const std::vector<std::string_view>& examples) {
  const std::optional<FunctionDraft> found = draft_function({}, examples);
  if (!found) return std::nullopt;
  Shape shape = guessed_from(found->draft.shape, examples);
  shape.set_source(Source::guessed);
  return shape;
}

std::optional<Shape> read_shape(const Page& page, std::vector<std::string_view> examples) {
  if (page.asks_for_function) {
    const std::optional<FunctionDraft> found = draft_function(page, examples);
    if (!found) return std::nullopt;
    const std::optional<Shape> shape = narrowed(found->draft, found->sentences, examples, examples);
    return shape && all_have(examples, *shape) ? shape : std::nullopt;
  }
  constexpr std::size_t most_variables = 100;
  constexpr std::size_t few = 6;
  constexpr std::size_t small_bytes = 10'000;
  constexpr std::size_t most_rounds = 12;
  const Sentences sentences = sentences_of(page);
  const Declarations declarations = declarations_in(sentences);
  if (declarations.variables.size() > most_variables) return std::nullopt;
  // Each step is checked against a few small examples. Any other that the result breaks joins them.
  std::ranges::stable_sort(examples, {}, &std::string_view::size);
  Samples samples(examples.begin(), examples.begin() + std::min<Value>(few, std::ssize(examples)));
  while (samples.size() > 1 && samples.back().size() > small_bytes) samples.pop_back();
  for (std::size_t round = 0; round < most_rounds; ++round) {
    std::optional<Shape> shape = shape_that_fits(sentences, declarations, samples, examples);
    if (!shape) break;
    const auto misfit = std::ranges::find_if(
        examples, [&](std::string_view example) { return !check(*shape, example).empty(); });
    if (misfit == examples.end()) return shape;
    if (contains(samples, *misfit)) break;
    samples.push_back(*misfit);
  }
  return std::nullopt;
}

}  // namespace judge
