#include "shape/statement/draft.hpp"

namespace judge {
namespace {

using Type = Declared::Type;

Type type_named(const std::string& noun) {
  const std::map<std::string, Type> types{{"number", Type::number},
                                          {"real", Type::real},
                                          {"text", Type::text},
                                          {"character", Type::character}};
  return types.contains(noun) ? types.at(noun) : Type::unknown;
}

// A noun such as "two integers" adds variables without names, and the names that follow fill them.
class Declarer {
 public:
  Declarations read(const Sentences& sentences) {
    for (const Sentence& sentence : sentences) {
      is_description_ = is_introducing_ = false;
      sentence_ = &sentence;
      next_.type = Type::unknown;
      for (next_.mark = 0; next_.mark < sentence.marks.size(); ++next_.mark) {
        const Mark& mark = sentence.marks[next_.mark];
        if (mark.kind == "kind") add_kind(mark);
        if (mark.kind == "query-form") query_form_ = mark[0];
        if (!sentence.is_story) take(mark);
      }
      ++next_.sentence;
    }
    end_line();
    // A lone t on the first line counts tests, in any language.
    const auto first = std::ranges::find(variables_, true, &Declared::is_sure);
    if (first != variables_.end() && lowercase(first->key) == "t" &&
        std::ranges::count(variables_, first->line, &Declared::line) == 1) {
      first->counts_tests = true;
    }
    if (kinds_.size() > 1 && !contains(variables_, Type::kinds, &Declared::type)) {
      start_line("?");
      add({.type = Type::kinds});
    }
    for (const Sentence& sentence : sentences) {
      for (const Mark& mark : sentence.marks) {
        if (mark.kind == "relation" && !sentence.is_story) note_bounded(mark[0]);
      }
    }
    return {variables_, kinds_};
  }

 private:
  void take(const Mark& mark) {
    const std::string& kind = mark.kind;
    if (kind == "line" || (kind == "format" && !awaits_query_)) start_line("");
    if (kind == "query") add_query();
    if (kind == "rows" && !(is_description_ && mark[0] == next_.rows)) start_rows(mark);
    if (kind == "format") is_introducing_ = true;
    if (kind == "height") height_ = mark[0];
    if (kind == "each" && next_.rows.empty()) start_line(height_.empty() ? "?" : height_);
    if (kind == "each" || kind == "resume") introduce();
    if (kind == "description") is_description_ = is_line_filled();
    if (kind == "tests" &&
        (mark[0].empty() || std::ranges::count(variables_, true, &Declared::is_sure) == 1)) {
      note_tests();
    }
    if (kind == "some") add_some(1, type_named(mark[0]));
    if (kind == "count") add_count(mark[0], type_named(mark[1]));
    if (kind == "digit-count" && is_line_filled()) {
      variables_.back().type = Type::text;
      variables_.back().length = mark[0];
    }
    if (kind == "name") add_single(Symbol::of(mark[0]));
    if (kind == "list") add_list(Series::of(mark[0], mark[1]));
    if (kind == "relation") add_names_in(mark[0]);
  }

  bool is_line_filled() const {
    return !variables_.empty() && variables_.back().line == next_.line;
  }

  // Whether the line's last variable is of the sentence that is being read.
  bool is_filled_by_sentence() const {
    return is_line_filled() && variables_.back().sentence == next_.sentence;
  }

  // A statement may say how many lines there are, and leave what they hold to the story.
  void end_line() {
    if (next_.rows.empty() || is_line_filled() || variables_.empty()) return;
    const std::size_t sentence = variables_.back().sentence;
    Declared& content = add({});
    content.is_sure = false;
    content.sentence = sentence;
  }

  void start_line(const std::string& rows) {
    end_line();
    // A section of constraints may come first, and say "all values are integers".
    if (next_.line == 0 && sentence_->has("format")) variables_.clear();
    ++next_.line;
    next_.rows = rows;
    height_.clear();
    next_.first_index = 1;
    introduce();
  }

  void introduce() {
    is_description_ = false;
    is_introducing_ = true;
  }

  void start_rows(const Mark& mark) {
    start_line(mark[0]);
    next_.first_index = parse_number<int>(mark[1]).value_or(1);
    add({.type = Type::kinds});
    ++next_.line;
  }

  Declared& add(const Declared& own) {
    Declared& added = variables_.emplace_back(next_);
    added.type = own.type;
    added.is_list = own.is_list;
    added.is_sure = is_introducing_ && !is_description_;
    return added;
  }

  // A format block names its queries, and gives their form elsewhere.
  void add_query() {
    for (const Symbol& symbol : symbols_in(query_form_)) add_name(symbol, false);
    awaits_query_ = query_form_.empty();
  }

  void note_tests() {
    for (std::size_t place = variables_.size(); place-- > 0;) {
      if (variables_[place].type == Type::kinds || variables_[place].is_list) continue;
      // In "t and x, the number of test cases and the modulus", it is the first of its line.
      while (place > 0 && variables_[place - 1].line == variables_[place].line) --place;
      if (!contains(variables_, true, &Declared::counts_tests)) {
        variables_[place].counts_tests = true;
      }
      return;
    }
  }

  void add_some(int count, Type type) {
    is_introducing_ = is_introducing_ || !is_line_filled();
    // As in "s, a string of".
    if (is_filled_by_sentence() && variables_.back().type == Type::unknown &&
        !variables_.back().is_list && type == Type::text) {
      variables_.back().type = type;
      return;
    }
    next_.type = type;
    if (type == Type::unknown) {
      add({.is_list = true});
      return;
    }
    for (int each = 0; each < count; ++each) add({.type = type});
  }

  // In "a string of n characters" and "an array of n integers", the count is of what went before.
  void add_count(const std::string& count, Type type) {
    constexpr int longest_tuple = 8;
    const int constant = parse_number<int>(count).value_or(0);
    if (type != Type::character && type != Type::unknown && constant > 1 &&
        constant <= longest_tuple) {
      return add_some(constant, type);
    }
    is_introducing_ = is_introducing_ || !is_line_filled();
    const bool completes = is_line_filled() && variables_.back().length.empty() &&
                           (variables_.back().is_list ||
                            (variables_.back().type == Type::text && type != Type::number));
    if (!completes && type == Type::unknown) return;
    Declared& counted = completes ? variables_.back() : add({.type = type, .is_list = true});
    if (counted.type == Type::unknown) counted.type = type;
    counted.length = count;
  }

  // The first variable of this line that waits for a name.
  Declared* nameless(bool is_list) {
    const auto found = std::ranges::find_if(variables_, [&](const Declared& each) {
      return each.line == next_.line && each.key.empty() &&
             (each.is_sure || (each.sentence == next_.sentence && each.mark + 1 == next_.mark)) &&
             (!is_list || each.is_list || each.type != Type::number || each.mark + 2 >= next_.mark);
    });
    return found == variables_.end() ? nullptr : &*found;
  }

  // Usually a known name is only mentioned. But edges and queries may both have a u and a v.
  bool is_declared_again(const Declared& earlier, const Symbol& symbol,
                         const Declared* waiting) const {
    const bool is_single = earlier.rows.empty() && !earlier.is_list;
    if (is_single && next_.rows.empty() && !symbol.is_indexed()) return false;
    if (waiting != nullptr && (!waiting->is_list || symbol.is_indexed())) return true;
    const bool follows_one_declared_again =
        is_filled_by_sentence() && variables_.back().mark + 2 >= next_.mark &&
        std::ranges::count(variables_, variables_.back().key, &Declared::key) > 1;
    return is_introducing_ && !is_description_ && !is_single &&
           (!is_line_filled() || follows_one_declared_again);
  }

  Declared* add_name(const Symbol& symbol, bool is_list) {
    const std::string key = symbol.key();
    const auto is_same = [&](const Declared& each) { return each.key == key; };
    Declared* waiting = nameless(is_list);
    const bool is_direct =
        waiting != nullptr && waiting->is_sure && waiting->sentence == next_.sentence;
    if ((is_introducing_ && !is_description_) || is_direct) {
      std::erase_if(variables_,
                    [&](const Declared& each) { return is_same(each) && !each.is_sure; });
      waiting = nameless(is_list);
    }
    for (Declared& earlier : variables_) {
      if (!is_same(earlier)) continue;
      if (earlier.line == next_.line) return is_list ? &earlier : nullptr;
      if (!is_declared_again(earlier, symbol, is_direct ? waiting : nullptr)) return nullptr;
    }
    const bool continues = is_filled_by_sentence() && !is_description_;
    Declared& named =
        waiting != nullptr ? *waiting : add({.type = continues ? next_.type : Type::unknown});
    if (waiting == nullptr && continues) named.mark = variables_.end()[-2].mark;
    named.key = key;
    named.is_indexed = symbol.is_indexed();
    return &named;
  }

  // In "four integers a[i]", one name stands for all four.
  void add_single(const Symbol& symbol) {
    const Declared* waiting = nameless(false);
    // An i or a j is an index, unless a number waits for a name or the sentence declares some.
    const bool is_index = is_index_name(symbol.base) && symbol.subscripts.empty();
    if (is_index && waiting != nullptr && (waiting->is_list || waiting->type != Type::number)) {
      return;
    }
    const bool is_declaring = sentence_->has("format") || sentence_->has("relation");
    if (is_index && waiting == nullptr && !is_declaring) return;
    const auto count = std::ranges::count_if(variables_, [&](const Declared& each) {
      return waiting != nullptr && each.line == next_.line && each.mark == waiting->mark;
    });
    const bool is_alone = next_.mark + 1 >= sentence_->marks.size() ||
                          !is_one_of(sentence_->marks[next_.mark + 1].kind, {"name", "resume"});
    if (count > 1 && is_alone && waiting->mark + 1 == next_.mark &&
        symbol.subscripts.size() > (next_.rows.empty() ? 0 : 1)) {
      return add_list({symbol, std::to_string(count)});
    }
    add_name(symbol, false);
  }

  void add_list(const Series& series) {
    Declared* list = add_name(series.item, true);
    if (list == nullptr) return;
    if (list->type == Type::text && list->length.empty() && list->rows.empty()) {
      list->type = Type::character;
    }
    list->is_list = true;
    list->first_index = series.first_index;
    if (!series.count.empty()) list->length = series.count;
    // In "three integers a[1], ..., a[3]", the list stands for all of them.
    std::erase_if(variables_, [mark = list->mark, line = list->line](const Declared& each) {
      return each.key.empty() && each.line == line && each.mark == mark;
    });
  }

  // A relation may be the only place that names a variable.
  void add_names_in(const std::string& formula) {
    const bool was_description = is_description_;
    for (const Symbol& symbol : symbols_in(formula)) {
      is_description_ = was_description || (is_line_filled() && nameless(false) == nullptr);
      const auto is_same = [&](const Declared& each) {
        return (lowercase(each.key) == lowercase(symbol.key()) &&
                (each.is_sure || nameless(false) == nullptr)) ||
               (symbol.is_indexed() && each.key == symbol.key() + '1');
      };
      // In "a string of length n (1<=n<=9)", n is no name of the string.
      if (const Declared* waiting = nameless(false);
          waiting != nullptr && waiting->type == Type::text && waiting->length == symbol.key()) {
        continue;
      }
      const bool is_known = symbol.summed() || std::ranges::any_of(variables_, is_same) ||
                            is_one_of(symbol.key(), {"@", "i", "j"});
      if (!is_known && (is_introducing_ || nameless(false) != nullptr)) add_single(symbol);
    }
    // What follows the bounds of the line's last variable is about its meaning.
    is_description_ = was_description ||
                      (is_line_filled() && nameless(false) == nullptr && !contains(formula, "@"));
  }

  void note_bounded(const std::string& formula) {
    for (const Symbol& symbol : symbols_in(formula)) {
      const auto note = [&](Declared& each) {
        if (each.key != symbol.key()) return;
        each.is_bounded = true;
        if (!symbol.has_bars && symbol.subscripts.empty() && each.type == Type::text &&
            each.length.empty()) {
          each.type = Type::number;
        }
        each.has_own_bounds = each.has_own_bounds || each.is_indexed == symbol.is_indexed();
      };
      std::ranges::for_each(variables_, note);
      for (Declarations::Kind& kind : kinds_) std::ranges::for_each(kind.variables, note);
    }
  }

  void add_kind(const Mark& mark) {
    Declarations::Kind kind{mark[0], {}};
    for (const Symbol& symbol : symbols_in(mark[1])) {
      kind.variables.push_back(
          {.key = symbol.key(), .is_indexed = symbol.is_indexed(), .sentence = next_.sentence});
    }
    const auto earlier = std::ranges::find(kinds_, kind.tag, &Declarations::Kind::tag);
    if (earlier == kinds_.end()) {
      kinds_.push_back(kind);
    } else if (!kind.variables.empty()) {
      *earlier = kind;
    }
  }

  std::vector<Declared> variables_;
  std::vector<Declarations::Kind> kinds_;
  const Sentence* sentence_ = nullptr;  // The one that is being read.
  std::string query_form_;
  std::string height_;  // How many lines a test has, if that was the last thing said of lines.
  bool awaits_query_ = false;
  Declared next_;                // What any variable that is added now has.
  bool is_introducing_ = false;  // The sentence says what some line holds.
  bool is_description_ = false;  // It has gone on to say what the values mean.
};

}  // namespace

Declarations declarations_in(const Sentences& sentences) {
  return Declarer().read(sentences);
}

}  // namespace judge
