#include "shape/statement/draft.hpp"

#include "base/error.hpp"
#include "shape/shape_tokens.hpp"

namespace judge {
namespace {

// Splits at the characters that stand outside all brackets. Each separator is a part too.
Words split_outside_brackets(std::string_view text, std::string_view separators) {
  Words parts(1);
  int depth = 0;
  for (const char c : text) {
    depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    const bool separates = depth == 0 && contains(separators, {&c, 1});
    if (separates != (parts.size() % 2 == 0)) parts.emplace_back();
    parts.back() += c;
  }
  return parts;
}

Words split_at_outer_commas(std::string_view text) {
  return filtered(split_outside_brackets(text, ","),
                  [](const std::string& part) { return !part.empty() && part[0] != ','; });
}

// Of the symbol that starts the text, or 0 if none does.
std::size_t symbol_length(std::string_view text) {
  const std::size_t bar = text.starts_with('|') ? 1 : 0;
  if (text.size() == bar || !(is_letter(text[bar]) || text[bar] == '@')) return 0;
  std::size_t end =
      std::find_if_not(text.begin() + bar + 1, text.end(), is_word_character) - text.begin();
  for (int depth = 0; end < text.size() && (depth > 0 || text[end] == '['); ++end) {
    depth += (text[end] == '[' ? 1 : 0) - (text[end] == ']' ? 1 : 0);
  }
  return bar == 0 ? end : (text.substr(end).starts_with('|') ? end + 1 : 0);
}

// How many of the terms between two signs belong to the first sign, or 0 if all belong to both.
// The comma in 1<=n,m<=9 joins, and those in n<=9,m<=n and 1<=k<=n,n<=m<=9 divide.
std::size_t end_of_chain(const Words& terms, bool is_between_chains) {
  for (std::size_t place = 1; place < terms.size(); ++place) {
    if (symbols_in(terms[place - 1]).empty() || symbols_in(terms[place]).empty()) return place;
  }
  return is_between_chains && terms.size() > 1 ? 1 : 0;
}

// Rewrites a formula in the notation of shapes, with f0, f1 and so on for the fields.
class Translator {
 public:
  Translator(const ShapeDraft& draft, FieldId at) : draft_(draft), at_(at) {}

  Expression translate(std::string_view formula, int decimals) {
    while (!formula.empty()) {
      const std::size_t length = symbol_length(formula);
      if (length > 0) {
        add_symbol(Symbol::of(formula.substr(0, length)));
      } else {
        add_character(formula[0]);
      }
      formula.remove_prefix(std::max<std::size_t>(length, 1));
    }
    ShapeTokens tokens(text_, "");
    Expression result = take_expression(tokens, names_, decimals);
    if (!tokens.at_end()) tokens.reject_next("the end");
    return result;
  }

 private:
  // Factors may stand side by side.
  void add_operand(const std::string& operand) {
    if (!text_.empty() && (is_digit(text_.back()) || text_.back() == ')')) text_ += '*';
    text_ += operand;
  }

  void add_character(char c) {
    if (c == '(') return add_operand("(");
    if (c == '#' || c == '"') throw Error("no formula");
    text_ += c == ',' ? " , " : std::string(c == ' ' ? 0 : 1, c);
  }

  std::optional<FieldId> visible(const Symbol& symbol) const {
    const std::vector<Declared>& declared = draft_.declared;
    if (symbol.base.size() > 1 && symbol.base[0] == '@') return numbered(symbol);
    if (at_ < declared.size() && (symbol.base == "@" || declared[at_].key == symbol.key()) &&
        !is_of_other(symbol)) {
      return at_;
    }
    std::optional<FieldId> found;
    for (FieldId id = 0; id < declared.size(); ++id) {
      const bool is_named =
          declared[id].key == symbol.key() ||
          (draft_.may_be_called(id, symbol) && (id == at_ || !symbol.is_indexed() ||
                                                !contains(declared, symbol.key(), &Declared::key)));
      if (is_named && draft_.sees(at_, id) &&
          (!found || declared[id].is_indexed == symbol.is_indexed() || id == at_)) {
        found = id;
      }
    }
    return found;
  }

  std::optional<FieldId> numbered(const Symbol& symbol) const {
    const std::optional<FieldId> id = parse_number<FieldId>(symbol.base.substr(1));
    return id && *id < draft_.declared.size() && *id <= at_ ? id : std::nullopt;
  }

  // In 1<=a[i]<=a, the list and an earlier number share a letter.
  bool is_of_other(const Symbol& symbol) const {
    return symbol.base != "@" && draft_.declared[at_].is_indexed && !symbol.is_indexed() &&
           std::ranges::any_of(draft_.declared, [&](const Declared& each) {
             return each.key == symbol.key() && each.rows.empty() && !each.is_indexed &&
                    !each.is_list;
           });
  }

  std::string name_of(FieldId id) {
    std::string name = "f" + std::to_string(id);
    names_.ids[name] = names_.runs[name] = id;
    return name;
  }

  std::string measure_of(FieldId id) {
    return draft_.shape.fields[id].is_scalar() ? name_of(id) : "len(" + name_of(id) + ')';
  }

  void add_field(FieldId id) { add_operand('(' + measure_of(id) + ')'); }

  void add_sum(const Symbol& symbol) {
    const Shape& shape = draft_.shape;
    std::vector<FieldId> ids = draft_.fields_named(symbol, draft_.declared.size());
    if (symbol.base.starts_with('@')) ids = {numbered(symbol).value_or(at_)};
    const FieldId id = ids.size() == 1 ? ids[0] : shape.fields.size();
    // The items of a matrix have no sum, but the lengths of its rows have.
    if (id >= shape.fields.size() || id > at_ || !shape.has_sum(id) ||
        (draft_.is_matrix(id) && !draft_.is_text(id))) {
      throw Error("no shape can say that");
    }
    const Block& block = shape.block_of(id);
    const bool is_ambiguous =
        std::ranges::count(shape.fields, shape.fields[id].name, &Field::name) > 1;
    if (id != at_ && (is_ambiguous || (block.rows && at_ <= block.last_field()))) {
      throw Error("no shape can name it there");
    }
    if (block.rows) names_.repeated.insert(id);
    add_operand("sum(" + (block.rows ? measure_of(id) : name_of(id)) + ')');
  }

  // Whether item i of the earlier list goes with item i of the field.
  bool is_parallel(FieldId list) const {
    const Shape& shape = draft_.shape;
    return at_ < shape.fields.size() && has_items() && !shape.block_of(list).rows &&
           shape.fields[list].length->low.value == draft_.size_of(at_).low.value;
  }

  void add_symbol(const Symbol& symbol) {
    const std::string key = symbol.key();
    if (const std::optional<Symbol> summed = symbol.summed()) return add_sum(*summed);
    if (const std::optional<FieldId> id = visible(symbol)) {
      // In a shape, the bare name of a list or a text stands for its length.
      const bool is_value =
          !draft_.is_text(*id) && (id == at_ || draft_.shape.fields[*id].is_scalar());
      if (!is_value && !symbol.has_bars && symbol.subscripts == Words{"i"} && is_parallel(*id)) {
        return add_operand('(' + name_of(*id) + "[i])");
      }
      if (is_value == symbol.has_bars) throw Error("no shape can say that");
      add_field(*id);
    } else if (draft_.lengths.contains(key) && draft_.lengths.at(key) <= at_) {
      add_field(draft_.lengths.at(key));
    } else if (is_one_of(key, {"min", "max"})) {
      add_operand(key);
    } else if (key == "i" && has_items()) {
      add_operand(fmt::format(
          "(i{:+})", at_ < draft_.declared.size() ? draft_.declared[at_].first_index - 1 : 0));
    } else if (key.size() > 1 && symbol.subscripts.empty() && !symbol.has_bars) {
      for (const char letter : key) add_symbol({{letter}});
    } else {
      throw Error("no such field");
    }
  }

  bool has_items() const {
    const Shape& shape = draft_.shape;
    if (at_ == shape.fields.size()) {
      return !shape.blocks.empty() && shape.blocks.back().rows &&
             shape.blocks.back().kinds[0].empty();
    }
    return !draft_.is_text(at_) &&
           (shape.fields[at_].length.has_value() != shape.block_of(at_).rows.has_value());
  }

  const ShapeDraft& draft_;
  FieldId at_;
  FieldNames names_{.fields = draft_.shape.fields, .has_item = true};
  std::string text_;
};

}  // namespace

Symbol Symbol::of(std::string_view text) {
  const bool has_bars = text.size() > 2 && text.starts_with('|') && text.ends_with('|');
  if (has_bars) text = text.substr(1, text.size() - 2);
  const std::size_t open = text.find('[');
  if (open == std::string_view::npos) return {std::string(text), {}, has_bars};
  return {std::string(text.substr(0, open)),
          split_at_outer_commas(text.substr(open + 1, text.size() - open - 2)), has_bars};
}

std::string Symbol::key() const {
  // The subscript of p[i+1] names another item than p[i], so it is kept.
  return base + join(filtered(subscripts, std::not_fn(is_index_name)), "");
}

bool Symbol::is_indexed() const {
  return std::ranges::any_of(subscripts, [](const std::string& subscript) {
    return std::ranges::any_of(identifiers_in(subscript), is_index_name);
  });
}

std::optional<Symbol> Symbol::summed() const {
  if (base != "sum" || subscripts.size() != 1 || is_index_name(subscripts[0])) {
    return std::nullopt;
  }
  return of(subscripts[0]);
}

std::vector<Symbol> symbols_in(std::string_view formula) {
  std::vector<Symbol> symbols;
  while (!formula.empty()) {
    const std::size_t length = symbol_length(formula);
    const std::string_view text = formula.substr(0, length);
    if (length > 0 && !is_one_of(text, {"min", "max"})) symbols.push_back(Symbol::of(text));
    formula.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return symbols;
}

Series Series::of(std::string_view first, std::string_view last) {
  Series series{Symbol::of(first)};
  Words& starts = series.item.subscripts;
  Words ends = Symbol::of(last).subscripts;
  // A matrix may be written without commas, from a[11] to a[nm].
  if (starts.size() == 1 && ends.size() == 1 && starts[0].size() == 2 && ends[0].size() == 2) {
    for (Words* both : {&starts, &ends}) *both = {both->at(0).substr(0, 1), both->at(0).substr(1)};
  }
  for (std::size_t part = 0; part < starts.size() && starts.size() == ends.size(); ++part) {
    const std::optional<int> start = parse_number<int>(starts[part]);
    if (starts[part] == ends[part]) continue;
    if (start) series.count = fmt::format("({})-({})+1", ends[part], *start);
    series.first_index = start.value_or(1);
    starts[part] = "i";
  }
  return series;
}

std::vector<Relation> relations_in(std::string_view formula) {
  const Words parts = split_outside_brackets(formula, "<>=!");
  std::vector<Relation> relations;
  Words lefts = split_at_outer_commas(parts[0]);
  for (std::size_t at = 1, chain_start = 1; at + 1 < parts.size(); at += 2) {
    Words rights = split_at_outer_commas(parts[at + 1]);
    const bool is_last = at + 2 == parts.size();
    const auto differs = [&](std::size_t sign) { return parts[sign][0] != '<'; };
    // In a[i]<=b[i],c[i]<=d[i] the comma divides too.
    const auto are_items = [](const std::string& terms) {
      return std::ranges::all_of(split_at_outer_commas(terms), [](const std::string& term) {
        return Symbol::of(term).is_indexed();
      });
    };
    const auto end = static_cast<std::ptrdiff_t>(
        is_last ? 0
                : end_of_chain(rights, differs(at) || differs(at + 2) ||
                                           (at + 3 < parts.size() &&
                                            are_items(parts[at - 1] + ',' + parts[at + 3])) ||
                                           (at > chain_start && at + 4 < parts.size())));
    Words next(rights.begin() + end, rights.end());
    if (end > 0) {
      rights.resize(end);
      chain_start = at + 2;
    }
    const std::string& sign = parts[at];
    for (const std::string& left : lefts) {
      for (const std::string& right : rights) {
        relations.push_back(sign[0] == '>' ? Relation{right, '<' + sign.substr(1), left}
                                           : Relation{left, sign, right});
      }
    }
    lefts = std::move(next);
  }
  return relations;
}

std::optional<Expression> ShapeDraft::expression(std::string_view formula, FieldId at,
                                                 int decimals) const try {
  if (formula.empty() || formula == "?") return std::nullopt;
  return Translator(*this, at).translate(formula, decimals);
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace judge
