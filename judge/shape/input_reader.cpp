#include <fmt/format.h>
#include <array>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "shape/edges.hpp"
#include "shape/function/arguments.hpp"
#include "shape/traits.hpp"

namespace judge {
namespace {

// Takes an input apart by its shape, and notes each rule that its values break.
class InputReader {
 public:
  InputReader(const Shape& shape, std::string_view text)
      : shape_(shape),
        text_(text),
        lines_(filled_lines(text)),
        scope_(shape.empty_scope()),
        places_(shape.fields.size()) {
    for (FieldId id = 0; id < shape.fields.size(); ++id) {
      const Words& symbols = shape.fields[id].symbols;
      places_[id].fill(-1);
      for (std::size_t place = 0; place < symbols.size(); ++place) {
        places_[id][static_cast<unsigned char>(symbols[place][0])] = static_cast<Value>(place);
      }
    }
  }

  std::optional<Instance> read() try {
    if (shape_.signature) {
      lines_ = split_lines(text_ = translated_ = arguments_as_lines(shape_, text_));
    }
    read_section();
    if (shape_.tests) read_tests(scope_(*shape_.tests));
    if (values_ > shape_.most_values) {
      // No statement bounds the number of values.
      const bool is_written = shape_.fields[0].range.high.source == Source::written;
      report(line_, fmt::format("the input has {} values", values_),
             {{}, is_written ? Source::written : Source::guessed},
             fmt::format("at most {}", shape_.most_values));
    }
    if (!take_line().empty()) throw Error("the input goes on after the shape's last line");
    std::ranges::stable_sort(violations, {}, &Violation::line);
    return std::move(instance_);
  } catch (const Error& misfit) {
    violations = {{number_of(line_), misfit.what()}};
    return std::nullopt;
  }

  std::vector<Violation> violations;
  LeastGaps* gaps = nullptr;

 private:
  // It points into the text, and so tells its own number. It is empty at the end of the input.
  using Line = std::string_view;

  Line next_line() const {
    return next_ < lines_.size() ? lines_[next_] : text_.substr(text_.size());
  }

  Line take_line() {
    line_ = next_line();
    next_ = std::min(next_ + 1, lines_.size());
    unread_ = std::min(text_.find('\n', offset_of(line_) + line_.size()), text_.size()) + 1;
    return line_;
  }

  std::size_t offset_of(Line line) const { return line.data() - text_.data(); }

  std::size_t number_of(Line line) const {
    return shape_.signature ? 1 : 1 + std::count(text_.data(), line.data(), '\n');
  }

  void split_row(std::string_view row) {
    token_ = 0;
    if (!shape_.signature) return split_tokens(row, tokens_);
    tokens_.clear();
    for (std::size_t at = row.find(token_start); at < row.size(); at += tokens_.back().size() + 1) {
      tokens_.push_back(row.substr(at + 1, row.find(token_start, at + 1) - at - 1));
    }
  }

  void read_tests(Value count) {
    if (count < 0 || count > std::ssize(lines_)) {
      throw Error("there cannot be {} tests in so many lines", count);
    }
    // Each sum so far, and the start of the test that takes it past its bound.
    std::vector<std::pair<Value, Line>> totals(shape_.sums.size(), {0, line_});
    for (; count > 0; --count) {
      const Line start = next_line();
      read_section();
      for (std::size_t each = 0; each < totals.size(); ++each) {
        auto& [total, line] = totals[each];
        if (total <= scope_(shape_.sums[each].most)) line = start;
        total = calculate(Operator::plus, total, scope_(shape_.sums[each].term));
      }
    }
    for (std::size_t each = 0; each < totals.size(); ++each) {
      const auto& [term, most] = shape_.sums[each];
      const auto& [total, line] = totals[each];
      note_gap(most, scope_(most) - total);
      if (total <= scope_(most)) continue;
      report_beyond(line, "the sum of " + expression_text(shape_, term), total, most);
    }
  }

  void read_section() {
    instance_.emplace_back(shape_);
    for (auto [block, end] = shape_.blocks_of(instance_.size() - 1); block < end; ++block) {
      read_block(shape_.blocks[block], instance_.back().rows[block]);
    }
  }

  Value count_rows(const Block& block) {
    if (!block.rows) return 1;
    const Value rows = block.rows->is_exact() ? scope_(block.rows->low)
                                              : static_cast<Value>(lines_.size() - next_);
    if (rows < 0 || rows > most_values_in_input) {
      throw Error("there cannot be {} lines", rows);
    }
    check_range(next_line(), "the number of lines", rows, *block.rows);
    return rows;
  }

  void read_block(const Block& block, Values& kinds) {
    const Value rows = rows_ = count_rows(block);
    const Tokens parts = block.is_comma_list && rows > 0 ? split_at_commas(take_line()) : Tokens();
    if (block.is_comma_list && std::ssize(parts) != rows) {
      throw Error("expected {} items between commas, not {}", rows, parts.size());
    }
    std::vector<std::vector<Line>> lines_of_kind(block.kinds.size());
    for (Value row = 0; row < rows; ++row) {
      scope_.item = row + 1;
      kinds.push_back(read_row(block, parts.empty() ? take_row(block.kinds[0]) : parts[row]));
      lines_of_kind[kinds.back()].push_back(line_);
    }
    for (std::size_t kind = 0; kind < block.kinds.size(); ++kind) {
      for (const FieldId id : block.kinds[kind]) {
        check_column(block.kinds[kind][0], id, lines_of_kind[kind]);
      }
    }
    if (block.has_pair_rule()) check_pairs(block, lines_of_kind[0]);
    for (const std::size_t row : repeated_lines(shape_, instance_.back(), block)) {
      report(lines_of_kind[0][row], "this line repeats an earlier one",
             shape_.fields[block.key[0]].range.high, key_text(shape_, block));
    }
  }

  // Blank lines count for nothing, but where a list or a text may be empty. One that must be empty
  // needs no line.
  std::string_view take_row(const LineKind& kind) {
    const std::optional<Range>& length = shape_.fields[kind[0]].length;
    if (kind.size() > 1 || !length || scope_(length->low) != 0 || shape_.signature) {
      return take_line();
    }
    const std::optional<Range>& rows = shape_.block_of(kind[0]).rows;
    const bool has_blank_line = (!rows || rows->is_exact()) && take_blank_line();
    return has_blank_line || length->is_exact() ? "" : take_line();
  }

  bool take_blank_line() {
    const std::size_t end = text_.find('\n', unread_);
    if (end >= offset_of(next_line())) return false;
    unread_ = end + 1;
    return true;
  }

  // Returns the kind of the row.
  Value read_row(const Block& block, std::string_view row) {
    split_row(row);
    const auto kind = std::ranges::find_if(block.kinds, [&](const LineKind& each) {
      return block.kinds.size() == 1 ||
             (!tokens_.empty() && shape_.fields[each[0]].symbols[0] == tokens_[0]);
    });
    if (kind == block.kinds.end()) throw Error("expected a line of one of the shape's kinds");
    const bool may_have_spaces = kind->size() == 1 && places_[kind->front()][' '] >= 0;
    if (may_have_spaces && !row.empty() && !shape_.signature) tokens_ = {row};
    for (const FieldId id : *kind) {
      if (shape_.fields[id].starts_line) {
        require_end_of_line();
        split_row(take_row({id}));
      }
      read_field(id);
    }
    require_end_of_line();
    return kind - block.kinds.begin();
  }

  void require_end_of_line() const {
    if (token_ < tokens_.size()) reject_token("the end of the line");
  }

  [[noreturn]] void reject_token(const std::string& expected) const {
    if (token_ < tokens_.size()) {
      throw Error("expected {}, not `{}`", expected, shortened(tokens_[token_], 30));
    }
    throw Error("expected {}, not the end of the {}", expected, line_.empty() ? "input" : "line");
  }

  // An empty text has no token, unless it is a function's argument.
  bool is_left_out(const Range& length) const {
    return !shape_.signature && (token_ == tokens_.size() || length.is_exact()) &&
           scope_(length.low) == 0;
  }

  void read_field(FieldId id) {
    const Field& field = shape_.fields[id];
    Column& column = instance_.back().columns[id];
    Values& run = field.is_scalar() ? column[0] : column.emplace_back();
    const bool is_exact = field.length && field.length->is_exact();
    const Value stated = is_exact ? scope_(field.length->low) : 1;
    Value tokens = field.length && !is_exact ? static_cast<Value>(tokens_.size() - token_) : stated;
    if (field.type == Field::Type::text) tokens = is_left_out(field.length.value()) ? 0 : 1;
    for (; tokens > 0; --tokens, ++token_) {
      if (token_ == tokens_.size() || !add_token(id, tokens_[token_], run)) {
        reject_token('`' + field_text(shape_, field) + '`');
      }
    }
    if (is_exact && std::ssize(run) != stated) {
      throw Error("len({}) is {}, not {}", field.name, run.size(), stated);
    }
    if (field.is_scalar()) {
      check_value(field, run.back(), field.range_at(scope_.item - 1, rows_, -1));
    }
    if (field.length) check_list(field, *field.length, run);
    scope_.values[id] = field.is_scalar() ? run.back() : std::ssize(run);
    // The rest of the line may take a list's items.
    if (rows_ == 1) enter_run(shape_, instance_.back(), id, scope_);
  }

  bool add_token(FieldId id, std::string_view token, Values& run) const {
    const Field& field = shape_.fields[id];
    if (field.type == Field::Type::number) {
      const std::optional<Value> value = scaled_number(token, field.decimals);
      if (value) run.push_back(*value);
      return value.has_value();
    }
    if (field.type == Field::Type::word) {
      run.push_back(std::ranges::find(field.symbols, token) - field.symbols.begin());
      return run.back() < std::ssize(field.symbols);
    }
    run.reserve(token.size());
    for (const char c : token) run.push_back(places_[id][static_cast<unsigned char>(c)]);
    return !contains(run, -1);
  }

  // A trait has no source of its own, so it takes that of its field's bound.
  void report(Line line, const std::string& fact, const Bound& by, std::string_view rule) {
    constexpr std::array sources{"the shape says", "the statement says", "the guess is"};
    if (violations.size() == most_violations) {
      const auto guess = std::ranges::find(violations, Source::guessed, &Violation::source);
      if (by.source == Source::guessed || guess == violations.end()) return;
      violations.erase(guess);
    }
    const char* source = sources.at(static_cast<std::size_t>(by.source));
    violations.push_back(
        {number_of(line), fmt::format("{}; {} {}", fact, source, rule), by.source});
  }

  void report_beyond(Line line, std::string_view name, Value value, const Bound& bound,
                     int decimals = 0) {
    report(line, fmt::format("{} is {}", name, scaled_text(value, decimals)), bound,
           fmt::format("at {} {}{}", value < scope_(bound) ? "least" : "most",
                       expression_text(shape_, bound.value, decimals),
                       bound.value.field ? fmt::format(", which is {}", scope_(bound)) : ""));
  }

  void note_gap(const Bound& bound, Value gap) const {
    if (gaps == nullptr) return;
    Value& least = gaps->try_emplace(&bound, gap).first->second;
    least = std::min(least, gap);
  }

  bool is_within(const Range& range, Value value) const {
    const Interval ends = scope_(range);
    note_gap(range.low, value - ends.low);
    note_gap(range.high, ends.high - value);
    return ends.holds(value);
  }

  bool check_range(Line line, std::string_view name, Value value, const Range& range,
                   int decimals = 0) {
    if (is_within(range, value)) return true;
    report_beyond(line, name, value, value < scope_(range.low) ? range.low : range.high, decimals);
    return false;
  }

  bool check_value(const Field& field, Value value, const Range& range) {
    ++values_;
    const bool holds = field.symbols.empty() ? is_within(range, value) : scope_(range).holds(value);
    if (holds && !field.has_value_rule()) return true;
    const auto refuse = [&](const std::string& rule) {
      report(line_, field.name + " is " + value_text(field, value), field.range.high, rule);
      return false;
    };
    if (&range != &field.range && !field.symbols.empty()) {
      return holds || refuse("otherwise for that place");
    }
    const std::string name =
        &range == &field.range ? field.name : fmt::format("item {} of {}", scope_.item, field.name);
    if (!check_range(line_, name, value, range, field.decimals)) return false;
    if (!is_among(field.numbers, value)) {
      return refuse(names_of_numbers.at(static_cast<std::size_t>(field.numbers)));
    }
    if (field.divisor && !is_multiple(value, scope_(*field.divisor))) {
      return refuse("multiple of " + expression_text(shape_, *field.divisor, field.decimals));
    }
    const auto equal = std::ranges::find(field.differs_from, value, std::cref(scope_));
    return equal == field.differs_from.end() ||
           refuse("but not " + expression_text(shape_, *equal, field.decimals));
  }

  void check_list(const Field& field, const Range& length, const Values& run) {
    check_range(line_, "len(" + field.name + ')', std::ssize(run), length);
    check_order(field, run, {&line_, 1});
    if (field.is_numeral && !spells_number(field, run)) {
      report(line_, field.name + " is no number", field.range.high, "as a number");
    }
    if (field.is_balanced && !is_balanced(run)) {
      report(line_, field.name + " has a bracket without a match", field.range.high, "balanced");
    }
    check_items(field, run);
  }

  // It stops at the first wrong item. One that only breaks a guess must not hide a later one.
  void check_items(const Field& field, const Values& run) {
    const Value row = scope_.item;
    bool has_broken_guess = false;
    for (Value place = 0; place < std::ssize(run); ++place) {
      scope_.item = place + 1;
      const Range& range = field.range_at(place, std::ssize(run), row - 1);
      if (has_broken_guess && breaks_guess(range, run[place])) continue;
      if (check_value(field, run[place], range)) continue;
      has_broken_guess = breaks_guess(range, run[place]);
      if (!has_broken_guess) break;
    }
    scope_.item = row;
  }

  bool breaks_guess(const Range& range, Value value) const {
    return (range.low.source == Source::guessed && value < scope_(range.low)) ||
           (range.high.source == Source::guessed && value > scope_(range.high));
  }

  // A list is on one line, and a run of single tokens has a line for each.
  void check_order(const Field& field, const Values& run, std::span<const Line> lines) {
    if (const std::optional<Disorder> found = disorder_in(field, run, scope_(field.range.low))) {
      report(lines[field.length ? 0 : found->place],
             fmt::format("item {} of {} does not fit", found->place + 1, field.name),
             field.range.high, found->trait);
    }
    if (!field.is_tree) return;
    Values mended = run;
    Random random(0);
    if (!mend_parents(mended, scope_(field.range), random) || mended != run) {
      report(lines[0], "the parents in " + field.name + " do not make one tree", field.range.high,
             "tree");
    }
  }

  // Checks the traits that hold over all the lines of the field. `first` starts those lines.
  void check_column(FieldId first, FieldId id, std::span<const Line> lines) {
    const Field& field = shape_.fields[id];
    const Column& column = instance_.back().columns[id];
    if (field.is_scalar() && !lines.empty()) {
      enter_line(shape_, instance_.back(), first, id, 0, scope_);
      check_order(field, column[0], lines);
    }
    enter_run(shape_, instance_.back(), id, scope_);
    if (field.sum) {
      check_range(line_, expression_text(shape_, {0, id, {}, Expression::Part::sum}),
                  sum_of(shape_, instance_.back(), id), *field.sum);
    }
    if (field.is_symmetric && !is_symmetric(column)) {
      report(line_, "the rows of " + field.name + " are not its columns", field.range.high,
             "symmetric");
    }
    for (const Value symbol : marked_symbols(field)) {
      std::size_t count = 0;
      for (const Values& run : column) count += std::ranges::count(run, symbol);
      const bool is_once = contains(field.once, symbol);
      if (count == 1 || (count > 1 && !is_once)) continue;
      report(line_,
             fmt::format("{} has {} of {}", field.name.empty() ? "the first column" : field.name,
                         count, value_text(field, symbol)),
             field.range.high, is_once ? "one" : "at least one");
    }
  }

  void check_pairs(const Block& block, std::span<const Line> lines) {
    const FieldId id = block.first_field();
    const Values& starts = instance_.back().columns[id][0];
    const Values& ends = instance_.back().columns[id + 1][0];
    const Bound& by = shape_.fields[id].range.high;
    const bool is_tree = block.pairs == Block::Pairs::tree;
    const bool is_simple = block.pairs == Block::Pairs::simple;
    if (const auto row =
            block.has_distinct_pairs() ? repeated_pair(starts, ends, is_simple) : std::nullopt) {
      report(lines[*row], is_simple ? "this edge is a loop or a repeat" : "this pair repeats", by,
             is_simple ? "simple graph" : "distinct pairs");
    }
    if (const auto row = block.is_acyclic ? edge_on_cycle(starts, ends) : std::nullopt) {
      report(lines[*row], "this edge is on a cycle, or follows one", by, "acyclic");
    }
    const Interval vertices = vertices_of(shape_, block, scope_, starts.size());
    const Value count = vertices.high - vertices.low + 1;
    if ((is_tree || block.is_connected) &&
        (joined_vertices(starts, ends) != count || (is_tree && std::ssize(starts) != count - 1))) {
      report(lines.empty() ? next_line() : lines[0],
             fmt::format("the edges from here on do not make one {} of {} vertices",
                         is_tree ? "tree" : "graph", count),
             by, is_tree ? "tree" : "connected");
    }
  }

  const Shape& shape_;
  std::string_view text_;
  std::string translated_;  // The text, if that was a function's arguments.
  std::vector<Line> lines_;
  std::size_t next_ = 0;
  std::size_t unread_ = 0;  // Where in the text the next line starts, blank or not.
  Line line_ = text_;       // The one that was taken last.
  Value rows_ = 1;          // Of the block that is being read.
  Tokens tokens_;
  std::size_t token_ = 0;
  Scope scope_;
  std::vector<std::array<Value, 256>> places_;  // By field and byte: its place among the symbols.
  Value values_ = 0;
  Instance instance_;
};

}  // namespace

std::optional<Instance> read_instance(const Shape& shape, std::string_view text) {
  return InputReader(shape, text).read();
}

std::vector<Violation> check(const Shape& shape, std::string_view input, LeastGaps* gaps) {
  InputReader reader(shape, input);
  reader.gaps = gaps;
  reader.read();
  return std::move(reader.violations);
}

}  // namespace judge
