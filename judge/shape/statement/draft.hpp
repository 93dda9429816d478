#pragma once

#include <functional>
#include <map>
#include <set>

#include "shape/shape.hpp"
#include "shape/statement/inequalities.hpp"
#include "shape/statement/page.hpp"
#include "shape/statement/phrases.hpp"

// A statement is read in four steps. Its sentences become marks, and the marks declare variables. A
// search fits those to the lines of the samples. Then relations and guarantees narrow the fields.
// A grammar of English was rejected: statements share phrases, but hardly ever whole sentences.
namespace judge {

struct Sentence {
  std::string quote;
  std::vector<Mark> marks;
  bool is_story;  // It is outside the sections on the input, and most of those limit nothing.

  bool has(std::string_view kind) const { return contains(marks, kind, &Mark::kind); }
};

using Sentences = std::vector<Sentence>;

// The story's come first.
Sentences sentences_of(const Page& page);
// Bare formulas are not marked, and are known only by their look.
Sentences sentences_in(std::string text, bool is_story, bool has_bare_formulas = false);

// Whether it is a subscript that runs, as in a[i] and a[i,j].
inline bool is_index_name(std::string_view name) {
  return is_one_of(name, {"i", "j"});
}

// Such as n, a[i,j], |s[1]| or sum[a]. The reader itself writes @3 for field 3.
struct Symbol {
  std::string base;
  Words subscripts{};
  bool has_bars = false;

  static Symbol of(std::string_view text);
  // Its name without the subscripts that run: a[i] is a, and x[1,i] is x1.
  std::string key() const;
  bool is_indexed() const;
  // The a[i] of sum[a[i]].
  std::optional<Symbol> summed() const;
};

std::vector<Symbol> symbols_in(std::string_view formula);

// What "a[1] ... a[n]" stands for.
struct Series {
  Symbol item;  // With a running index in place of the subscript that changes.
  std::string count{};
  Value first_index = 1;

  static Series of(std::string_view first, std::string_view last);
};

struct Relation {
  std::string left;
  std::string sign;  // One of <=, <, = and !=.
  std::string right;
};

// Takes apart a chain such as 1<=n,m<=100,0<=k<n.
std::vector<Relation> relations_in(std::string_view formula);

// A variable as the statement introduces it. All of this may be wrong, and the samples decide.
struct Declared {
  enum class Type { unknown, number, real, text, character, kinds };

  std::string key{};  // Empty if it has no name.
  Type type = Type::unknown;
  bool is_list = false;
  std::string length{};  // A formula, if one is given.
  std::string rows{};    // The same for how often its line is repeated, or "?".
  bool is_indexed = false;
  Value first_index = 1;
  bool is_sure = true;          // Otherwise it may only be mentioned in passing.
  bool is_bounded = false;      // Some relation has it.
  bool has_own_bounds = false;  // One has it with a subscript, or without, as it is declared.
  bool counts_tests = false;
  std::size_t line = 0;  // The same for variables that seem to share a line.
  std::size_t sentence = 0;
  std::size_t mark = 0;  // The one that introduces it, and perhaps others with it.
};

struct Declarations {
  // One kind of query, such as "2 l r".
  struct Kind {
    std::string tag;
    std::vector<Declared> variables;
  };

  std::vector<Declared> variables;
  std::vector<Kind> kinds;
};

Declarations declarations_in(const Sentences& sentences);

using Samples = std::vector<std::string_view>;
using FieldTest = std::function<bool(FieldId)>;

bool all_have(const Samples& samples, const Shape& shape);

// A shape in the making, with what the statement calls its fields.
struct ShapeDraft {
  Shape shape;
  std::vector<Declared> declared{};          // By field.
  std::vector<Ends> ends{};                  // By field, until its range is settled.
  std::map<std::string, FieldId> lengths{};  // Names for a text's length that are in no input.
  std::set<std::size_t> unread{};            // Sentences.
  bool is_line_open = false;                 // The next field joins the last line.

  // It joins the last kind of line of the last block.
  FieldId add_field(Field field, const Declared& variable);
  // Gives the last block a new kind of line, which starts with that word.
  void add_kind(const std::string& tag, const Declared& variable);

  std::vector<FieldId> fields_where(const FieldTest& test) const;
  // Whether a bound of the field `at` can use the other: it is on the same line and no later, or on
  // an earlier single line. `at` may be the field that comes next.
  bool sees(FieldId at, FieldId other) const;
  // Also x[i] for x1 and x2, a[v] for a list, and N for n.
  bool may_be_called(FieldId id, const Symbol& symbol) const;
  // Those that the symbol stands for in that sentence. Kinds of query may share a name.
  std::vector<FieldId> fields_named(const Symbol& symbol, std::size_t sentence) const;
  // Nothing unless the field `at` sees all that the formula names.
  std::optional<Expression> expression(std::string_view formula, FieldId at,
                                       int decimals = 0) const;
  // Makes the change, unless a sample then breaks the shape. References to fields and blocks stay
  // good, since the result is copied over them.
  bool adopt(const Samples& samples, const std::function<void(Shape&)>& change);

  bool is_text(FieldId id) const { return shape.fields[id].type == Field::Type::text; }
  bool is_number(FieldId id) const { return shape.fields[id].type == Field::Type::number; }
  // Whether the field is a list of numbers, or a column of them.
  bool is_run(FieldId id) const;
  // Whether it is a list or a text on repeated lines.
  bool is_matrix(FieldId id) const { return shape.fields[id].length && shape.block_of(id).rows; }
  // How many items the run has.
  Range size_of(FieldId run) const;
};

// The likeliest way to put the variables on lines so that the samples fit. Its ranges are open.
std::optional<ShapeDraft> fit_layout(const Declarations& declarations, const Samples& samples);

inline Field any_number(int decimals = 0) {
  return {.range = {{-largest_value}, {largest_value}}, .decimals = decimals};
}

inline Range stated_range(Expression low, Expression high) {
  Range range{std::move(low), std::move(high)};
  range.low.source = range.high.source = Source::stated;
  return range;
}

}  // namespace judge
