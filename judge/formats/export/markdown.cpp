#include "formats/export/markdown.hpp"

#include <cmark.h>
#include <fmt/format.h>
#include <algorithm>
#include <cstdlib>
#include <memory>

namespace judge {
namespace {

std::string stand_in_for(std::size_t formula) {
  return fmt::format("FORMULA{}END", formula);
}

// Formulas are taken out before parsing, so that their stars and underscores mean nothing to it.
class Markdown {
 public:
  explicit Markdown(std::string_view text) {
    std::string rest;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t length = span_length(text.substr(at));
      const bool is_formula = length > 1 && text[at] == '$';
      rest += is_formula ? stand_in_for(formulas_.size()) : text.substr(at, length);
      if (is_formula) formulas_.emplace_back(text.substr(at, length));
      at += length;
    }
    has_table_ = contains_any(rest, {"|--", "| --", "|:-", "| :-"});
    root_.reset(cmark_parse_document(rest.data(), rest.size(), CMARK_OPT_DEFAULT));
  }

  template <class Render, class RenderFormula>
  Rendered render(const Render& render_root, const RenderFormula& render_formula) const {
    const std::unique_ptr<char, void (*)(void*)> text(render_root(root_.get()), std::free);
    Rendered rendered{text.get(), {}, has_table_};
    for (std::size_t i = 0; i < formulas_.size(); ++i) {
      rendered.text = replace_all(rendered.text, stand_in_for(i), render_formula(formulas_[i]));
    }
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> nodes(cmark_iter_new(root_.get()),
                                                                   cmark_iter_free);
    for (cmark_event_type event{}; (event = cmark_iter_next(nodes.get())) != CMARK_EVENT_DONE;) {
      cmark_node* node = cmark_iter_get_node(nodes.get());
      if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == CMARK_NODE_IMAGE) {
        rendered.images.emplace_back(cmark_node_get_url(node));
      }
    }
    return rendered;
  }

 private:
  // Of the formula, the code or the escape that the text starts with, and else 1.
  static std::size_t span_length(std::string_view text) {
    if (text[0] == '\\') return std::min<std::size_t>(2, text.size());
    if (text[0] != '$' && text[0] != '`') return 1;
    const std::string_view opener = text.substr(0, text.find_first_not_of(text[0]));
    const std::size_t close = text.find(opener, opener.size());
    const bool is_closed = close != std::string_view::npos &&
                           (text[0] == '`' || !contains(text.substr(0, close), "\n\n"));
    return is_closed ? close + opener.size() : 1;
  }

  Words formulas_;
  bool has_table_ = false;
  std::unique_ptr<cmark_node, void (*)(cmark_node*)> root_{nullptr, cmark_node_free};
};

// DOMjudge shows a statement without a renderer for mathematics.
std::string formula_as_html(std::string formula) {
  std::erase(formula, '$');
  const Words replacements = split_words(
      R"(& &amp; < &lt; > &gt; '\left' '' '\right' '' '\leq' ≤ '\le' ≤ '\geq' ≥ '\ge' ≥ '\neq' ≠ '\ne' ≠ '\times' × '\ldots' … )"
      R"('\cdots' … '\dots' … '\cdot' · '\sum' ∑ '\to' → '\infty' ∞ '\,' ' ' '\ ' ' ')");
  for (std::size_t i = 0; i < replacements.size(); i += 2) {
    formula = replace_all(formula, replacements[i], replacements[i + 1]);
  }
  for (std::size_t at = 0; (at = formula.find_last_of("^_")) != std::string::npos;) {
    const bool is_braced =
        formula.compare(at + 1, 1, "{") == 0 && formula.find('}', at) != std::string::npos;
    const std::size_t length =
        is_braced ? formula.find('}', at) - at : std::min<std::size_t>(1, formula.size() - at - 1);
    const std::string script =
        formula.substr(at + (is_braced ? 2 : 1), length - (is_braced ? 2 : 0));
    formula.replace(at, length + 1,
                    fmt::format("<{0}>{1}</{0}>", formula[at] == '^' ? "sup" : "sub", script));
  }
  return "<i>" + formula + "</i>";
}

}  // namespace

Rendered markdown_as_latex(const std::string& markdown) {
  const Markdown parsed(markdown);
  Rendered rendered =
      parsed.render([](cmark_node* root) { return cmark_render_latex(root, CMARK_OPT_DEFAULT, 0); },
                    [](const std::string& formula) { return formula; });
  // The format's own sections, such as Input, are the top ones and have no numbers.
  const bool starts_at_second_level = !contains(rendered.text, "\\section{");
  rendered.text = replace_all(rendered.text, "\\section{", "\\section*{");
  rendered.text = replace_all(rendered.text, "\\subsection{",
                              starts_at_second_level ? "\\section*{" : "\\subsection*{");
  rendered.text = replace_all(rendered.text, "\\subsubsection{", "\\subsection*{");
  return rendered;
}

Rendered markdown_as_html(const std::string& markdown) {
  return Markdown(markdown).render(
      [](cmark_node* root) { return cmark_render_html(root, CMARK_OPT_DEFAULT); }, formula_as_html);
}

}  // namespace judge
