#include "shape/learn/learn.hpp"
#include "shape/statement/draft.hpp"

namespace judge {
namespace {

// What it costs to depart from the statement. The cheapest layout that the samples fit wins.
namespace departures {
constexpr int line_break = 1, joined_lines = 2, unused_rows = 2;
constexpr int likely_type = 1, other_type = 3;
constexpr int passing_mention = 2, left_out = 3, left_out_with_bounds = 7;
constexpr int unnamed_size = 2, unhinted_size = 5, unusual_size = 2, size_used_again = 1;
constexpr int tests_as_rows = 1, unannounced_tests = 2, lines_in_place_of_tests = 3;
constexpr int most_for_sure = 4, most = 11;
}  // namespace departures

struct Partial {
  ShapeDraft draft;
  std::size_t next = 0;      // Of the variables.
  bool breaks_line = false;  // The next field is repeated with the last, but on a line of its own.
};

using PartialRef = std::shared_ptr<const Partial>;

struct Size {
  Range range;
  int cost;
};

int most_decimals(const Samples& samples) {
  std::size_t most = 0;
  Tokens tokens;
  for (const std::string_view sample : samples) {
    split_tokens(sample, tokens);
    for (const std::string_view token : tokens) {
      if (contains(token, ".") && scaled_number(token, 9)) {
        most = std::max(most, token.size() - token.find('.') - 1);
      }
    }
  }
  return static_cast<int>(most);
}

// Of each list and each run of lines.
std::vector<Range*> sizes_in(Shape& shape) {
  std::vector<Range*> sizes;
  for (Block& block : shape.blocks) {
    if (block.rows) sizes.push_back(&*block.rows);
  }
  for (Field& field : shape.fields) {
    if (field.length && field.type != Field::Type::text) sizes.push_back(&*field.length);
  }
  return sizes;
}

// The size that the formula gives, and at a cost the others that the learner would try. `at` is the
// field that will have it.
std::vector<Size> likely_sizes(const ShapeDraft& draft, const std::string& formula,
                               bool is_expected, FieldId at) {
  using namespace departures;
  const Shape& shape = draft.shape;
  std::vector<Size> found;
  if (const auto stated = draft.expression(formula, at)) {
    found.push_back({stated_range(*stated, *stated), 0});
  }
  const int cost = is_expected && found.empty() ? unnamed_size : unhinted_size;
  for (FieldId id = 0; id < shape.fields.size(); ++id) {
    const Field& field = shape.fields[id];
    if (!draft.sees(at, id) || field.length || !draft.is_number(id) || field.decimals > 0) continue;
    for (const auto& [factor, addend, rarity] : std::span(costs::linear_sizes).first(4)) {
      const Expression size = Expression::linear(factor, id, addend);
      found.push_back(
          {{size, size},
           cost + (rarity > 0 ? unusual_size : 0) + (shape.is_count(id) ? size_used_again : 0)});
    }
  }
  return found;
}

// A story quotes other things too. A kind that no sample shows must look like one.
std::vector<Declarations::Kind> likely_kinds(const Declarations& declarations,
                                             const Samples& samples) {
  return filtered(declarations.kinds, [&](const Declarations::Kind& kind) {
    const auto is_its_line = [&](std::string_view line) { return line.starts_with(kind.tag); };
    const auto shows_it = [&](std::string_view sample) {
      return std::ranges::any_of(filled_lines(sample), is_its_line);
    };
    const auto is_name = [](const Declared& each) {
      return each.is_bounded || each.key.size() == 1;
    };
    return !is_letter(kind.tag[0]) || std::ranges::all_of(kind.variables, is_name) ||
           std::ranges::any_of(samples, shows_it);
  });
}

class Fitter {
 public:
  Fitter(const Declarations& declarations, const Samples& samples)
      : variables_(declarations.variables),
        kinds_(likely_kinds(declarations, samples)),
        samples_(samples),
        decimals_(most_decimals(samples)) {}

  std::optional<ShapeDraft> run() {
    constexpr int most_steps = 4000;
    go_on({});
    for (int step = 0; step < most_steps && !queue_.empty() && queue_.begin()->first <= most_cost_;
         ++step) {
      auto entry = queue_.extract(queue_.begin());
      cost_ = entry.key();
      entry.mapped()();
    }
    if (wholes_.empty()) return std::nullopt;
    // A size that the statement does not name is sure enough if the samples allow no rival.
    const auto values_of = [](ShapeDraft& draft) {
      return mapped(sizes_in(draft.shape), [](const Range* size) { return size->low.value; });
    };
    const auto is_rival = [&](ShapeDraft& other) {
      return values_of(other) != values_of(wholes_[0]);
    };
    if (most_cost_ <= departures::most_for_sure && std::ranges::none_of(wholes_, is_rival)) {
      for (Range* size : sizes_in(wholes_[0].shape)) {
        size->low.source = size->high.source = Source::stated;
      }
    }
    return wholes_[0];
  }

 private:
  // Most steps are never reached, so none is made before its turn.
  void later(int cost, std::function<void()> step) {
    queue_.emplace(cost_ + cost, std::move(step));
  }

  bool fits(const Shape& shape) const {
    return std::ranges::all_of(samples_, [&](std::string_view sample) {
      return read_instance(shape, sample).has_value();
    });
  }

  // Whether the samples start like the shape. Of their tests, only the first is looked at.
  bool fits_start(Shape shape) const {
    shape.tests.reset();
    shape.blocks.push_back({Range{{0}, {most_values_in_input}}, {{shape.fields.size()}}});
    shape.fields.push_back(any_line_);
    return fits(shape);
  }

  void go_on(Partial reached) {
    const Shape& shape = reached.draft.shape;
    if (reached.draft.is_line_open && fits_start(shape)) end_line(reached);
    if (reached.next < variables_.size()) {
      extend(std::make_shared<Partial>(std::move(reached)));
    } else if (!reached.draft.is_line_open && shape.blocks.size() > shape.first_of_test &&
               fits(shape)) {
      wholes_.push_back(reached.draft);
      most_cost_ = cost_;
    }
  }

  void end_line(Partial partial) {
    partial.draft.is_line_open = false;
    go_on(std::move(partial));
  }

  void leave_out(const PartialRef& partial, const Declared& variable) {
    using namespace departures;
    const bool is_missed = variable.is_sure && variable.type != Declared::Type::kinds;
    const bool is_likely =
        variable.is_bounded || (variable.type == Declared::Type::kinds && kinds_.size() > 1);
    later(is_missed ? (variable.is_bounded ? left_out_with_bounds : left_out) : (is_likely ? 1 : 0),
          [=, this, &variable] {
            Partial without{partial->draft, partial->next + 1};
            if (is_missed && variable.is_bounded) without.draft.unread.insert(variable.sentence);
            without.next < variables_.size() ? extend(std::make_shared<Partial>(std::move(without)))
                                             : go_on(std::move(without));
          });
  }

  void extend(const PartialRef& partial) {
    using namespace departures;
    const Declared& variable = variables_[partial->next];
    const ShapeDraft& draft = partial->draft;
    const bool is_kinds = variable.type == Declared::Type::kinds;
    const bool shares_line = !draft.declared.empty() && draft.declared.back().line == variable.line;
    const int cost = variable.is_sure || variable.is_bounded || is_kinds ? 0 : passing_mention;
    if (!draft.is_line_open && (!is_kinds || kinds_.size() > 1)) {
      later(cost + (shares_line ? line_break : 0),
            [=, this, &variable] { start_line(partial, variable); });
    } else if (!is_kinds) {
      later(cost + (shares_line ? 0 : joined_lines),
            [=, this, &variable] { add_field(partial, variable); });
      if (!shares_line && draft.shape.blocks.back().rows &&
          (variable.is_indexed || variable.is_list)) {
        later(cost + (draft.shape.tests ? line_break : lines_in_place_of_tests),
              [=, this, &variable] {
                const auto broken = std::make_shared<Partial>(*partial);
                broken->breaks_line = true;
                add_field(broken, variable);
              });
      }
    }
    leave_out(partial, variable);
  }

  void start_line(const PartialRef& partial, const Declared& variable) {
    const ShapeDraft& draft = partial->draft;
    const auto counter = std::ranges::find(draft.declared, true, &Declared::counts_tests);
    const bool awaits_tests = counter != draft.declared.end() && !draft.shape.tests;
    later(awaits_tests ? departures::tests_as_rows : 0,
          [=, this, &variable] { add_block(partial, variable); });
    if (draft.shape.tests) return;
    for (const Size& size : likely_sizes(draft, awaits_tests ? counter->key : variable.rows, true,
                                         draft.declared.size())) {
      if (!size.range.low.value.field) continue;
      later(size.cost + (awaits_tests ? 0 : departures::unannounced_tests), [=, this, &variable] {
        const auto tests = std::make_shared<Partial>(*partial);
        tests->draft.shape.tests = size.range.low.value;
        tests->draft.shape.first_of_test = tests->draft.shape.blocks.size();
        add_block(tests, variable);
      });
    }
  }

  void add_block(const PartialRef& partial, const Declared& variable) {
    const ShapeDraft& draft = partial->draft;
    const FieldId at = draft.declared.size();
    const auto add = [&](const std::optional<Range>& rows, const Declared& as, int cost) {
      later(cost, [=, this] {
        const auto opened = std::make_shared<Partial>(*partial);
        opened->draft.shape.blocks.push_back({rows, {{}}});
        as.type == Declared::Type::kinds ? add_kinds(*opened) : add_field(opened, as);
      });
    };
    const std::optional<Expression> hinted = draft.expression(variable.rows, at);
    const bool are_rows_done =
        variable.rows.empty() || (draft.shape.tests && (!hinted || hinted == draft.shape.tests));
    const int as_single =
        hinted && !hinted->field ? departures::line_break : departures::unused_rows;
    if (variable.type != Declared::Type::kinds) {
      add(std::nullopt, variable, are_rows_done ? 0 : as_single);
    }
    for (const auto& [range, cost] :
         likely_sizes(draft, variable.rows,
                      !are_rows_done || (variable.is_indexed && !variable.is_list), at)) {
      if (range.low.value != draft.shape.tests) add(range, variable, cost);
    }
    // A list may come one item a line.
    if (const auto length =
            variable.is_list ? draft.expression(variable.length, at) : std::nullopt) {
      Declared item = variable;
      item.is_list = false;
      item.length.clear();
      add(stated_range(*length, *length), item, departures::likely_type);
    }
  }

  bool has_text_at(const Declarations::Kind& kind, std::size_t column) const {
    Tokens tokens;
    const auto shows_text = [&](std::string_view line) {
      split_tokens(line, tokens);
      return tokens.size() == kind.variables.size() + 1 && tokens[0] == kind.tag &&
             !scaled_number(tokens[column]);
    };
    return std::ranges::any_of(samples_, [&](std::string_view sample) {
      return std::ranges::any_of(filled_lines(sample), shows_text);
    });
  }

  // The kinds' variables may be declared in prose too, so what else these rows have is passed over.
  void add_kinds(Partial partial) {
    const Declared& place = variables_[partial.next];
    ShapeDraft& draft = partial.draft;
    draft.shape.blocks.back().kinds.clear();
    const bool names_tag =
        partial.next + 1 < variables_.size() && variables_[partial.next + 1].rows == place.rows &&
        !contains(kinds_[0].variables, variables_[partial.next + 1].key, &Declared::key);
    const std::string tag_name = names_tag ? variables_[partial.next + 1].key : "";
    for (const Declarations::Kind& kind : kinds_) {
      draft.add_kind(kind.tag, {.key = tag_name, .sentence = place.sentence});
      for (std::size_t column = 1; column <= kind.variables.size(); ++column) {
        draft.add_field(has_text_at(kind, column) ? any_text_ : any_number(),
                        kind.variables[column - 1]);
        draft.declared.back().first_index = place.first_index;
      }
    }
    const auto is_rest = [&](const Declared& each) {
      return each.rows == place.rows || !each.is_sure;
    };
    while (partial.next < variables_.size() && is_rest(variables_[partial.next])) ++partial.next;
    if (fits_start(draft.shape)) end_line(std::move(partial));
  }

  void add_as(const PartialRef& partial, const Declared& variable, const Field& field,
              const std::optional<Range>& length, int cost) {
    later(cost, [=, this, &field] {
      Partial longer{partial->draft, partial->next + 1};
      const Shape& shape = longer.draft.shape;
      longer.draft.add_field(field, variable);
      longer.draft.is_line_open = true;
      if (length) longer.draft.shape.fields.back().length = length;
      longer.draft.shape.fields.back().starts_line = partial->breaks_line;
      // The samples may show only one of what has a subscript.
      if (variable.is_indexed && !shape.fields.back().length && !shape.tests &&
          !shape.blocks.back().rows) {
        longer.draft.unread.insert(variable.sentence);
      }
      go_on(std::move(longer));
    });
  }

  // As a number, a list, a text, or a list of characters.
  void add_field(const PartialRef& partial, const Declared& variable) {
    using enum Declared::Type;
    using namespace departures;
    const bool is_textual = variable.type == text || variable.type == character;
    const bool is_list = variable.is_list || (variable.is_indexed && variable.rows.empty());
    // Of what has no name and no type, the learner finds the layout better.
    const bool is_unknown = variable.key.empty() && variable.type == unknown && !is_list;
    const std::vector<Size> lengths =
        is_unknown ? std::vector<Size>()
                   : likely_sizes(partial->draft, variable.is_list ? variable.length : "", is_list,
                                  partial->draft.declared.size());
    const int as_single = variable.length.empty() ? passing_mention : left_out_with_bounds;
    const auto add_numbers = [&](const Field& number, int cost) {
      add_as(partial, variable, number, std::nullopt, cost + (variable.is_list ? as_single : 0));
      for (const auto& [range, more] : lengths) {
        add_as(partial, variable, number, range, cost + more);
      }
    };
    const int as_number = is_textual ? other_type : 0;
    add_numbers(whole_number_, as_number);
    if (decimals_ > 0) {
      add_numbers(real_number_, as_number + (variable.type == real ? 0 : likely_type));
    }
    int as_text = variable.type == unknown || variable.is_list ? likely_type : other_type;
    if (is_textual) as_text = 0;
    if (!variable.is_list || lengths.empty()) {
      return add_as(partial, variable, any_text_, std::nullopt, as_text);
    }
    add_as(partial, variable, any_text_,
           is_textual ? std::nullopt : std::optional(lengths[0].range),
           variable.type == text ? other_type : as_text);
    add_as(partial, variable, any_character_, lengths[0].range,
           as_text + likely_type + lengths[0].cost);
  }

  const std::vector<Declared>& variables_;
  std::vector<Declarations::Kind> kinds_;
  const Samples& samples_;
  int decimals_;
  Field whole_number_ = any_number();
  Field real_number_ = any_number(decimals_);
  Field any_line_ = Field::any_text({{0}, {most_values_in_input}}, true);
  Field any_text_ = Field::any_text({{1}, {most_values_in_input}}, false);
  Field any_character_{
      .type = Field::Type::word, .range = any_text_.range, .symbols = any_text_.symbols};
  std::multimap<int, std::function<void()>> queue_;  // By cost, and then in the order of coming.
  int cost_ = 0;                                     // Of the step that is being made.
  int most_cost_ = departures::most;
  std::vector<ShapeDraft> wholes_;  // All of the least cost.
};

}  // namespace

std::optional<ShapeDraft> fit_layout(const Declarations& declarations, const Samples& samples) {
  return Fitter(declarations, samples).run();
}

}  // namespace judge
