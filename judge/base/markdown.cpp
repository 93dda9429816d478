#include "base/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include "base/text.hpp"

namespace judge {
namespace {

// In place of a formula. Its number and END follow.
constexpr std::string_view stand_in = "FORMULA";

// Formulas are taken out before parsing, so that their stars and bars mean nothing to the parser.
class Markdown {
 public:
  Markdown(std::string_view text, const ImageAddress& address) {
    std::string rest;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t length = span_length(text.substr(at));
      const bool is_formula = length > 1 && text[at] == '$';
      rest +=
          is_formula ? fmt::format("{}{}END", stand_in, formulas_.size()) : text.substr(at, length);
      if (is_formula) formulas_.emplace_back(text.substr(at, length));
      at += length;
    }
    cmark_gfm_core_extensions_ensure_registered();
    for (const char* name : {"table", "strikethrough", "tagfilter"}) {
      cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(name));
    }
    cmark_parser_feed(parser_.get(), rest.data(), rest.size());
    root_.reset(cmark_parser_finish(parser_.get()));
    for (cmark_node* image : nodes_of(CMARK_NODE_IMAGE)) {
      cmark_node_set_url(image, address(cmark_node_get_url(image)).c_str());
    }
  }

  std::string html() const {
    cmark_llist* extensions = cmark_parser_get_syntax_extensions(parser_.get());
    return with_formulas(cmark_render_html(root_.get(), CMARK_OPT_UNSAFE, extensions),
                         [](const std::string& formula, bool is_display) {
                           return fmt::format(R"(<span class="math{}">{}</span>)",
                                              is_display ? " display" : "", escape_markup(formula));
                         });
  }

  std::string latex() {
    // The library would drop HTML, and so turn 10<sup>9</sup> into 109.
    show_as(CMARK_NODE_HTML_INLINE, CMARK_NODE_CODE);
    show_as(CMARK_NODE_HTML_BLOCK, CMARK_NODE_CODE_BLOCK);
    return with_formulas(cmark_render_latex(root_.get(), CMARK_OPT_DEFAULT, 0),
                         [](const std::string& formula, bool is_display) {
                           return is_display ? "\\[" + formula + "\\]" : '$' + formula + '$';
                         });
  }

 private:
  // The length of the formula, code span or backslash escape that starts the text, or else 1.
  static std::size_t span_length(std::string_view text) {
    if (text[0] == '\\') return std::min<std::size_t>(2, text.size());
    if (text[0] != '$' && text[0] != '`') return 1;
    const std::string_view opener = text.substr(0, text.find_first_not_of(text[0]));
    std::size_t end = opener.size();
    while (end < text.size() && !text.substr(end).starts_with(opener)) {
      end += text[0] == '$' && text[end] == '\\' ? 2 : 1;
    }
    if ((end += opener.size()) > text.size()) return 1;
    const bool is_price = end < text.size() && is_digit(text[end]);  // As in "$5 or $6".
    return text[0] == '$' && (is_price || contains(text.substr(0, end), "\n\n")) ? 1 : end;
  }

  std::vector<cmark_node*> nodes_of(cmark_node_type type) const {
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root_.get()),
                                                                  cmark_iter_free);
    std::vector<cmark_node*> nodes;
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
      cmark_node* node = cmark_iter_get_node(walk.get());
      if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == type) nodes.push_back(node);
    }
    return nodes;
  }

  void show_as(cmark_node_type html_type, cmark_node_type code_type) {
    for (cmark_node* node : nodes_of(html_type)) {
      if (std::string_view(cmark_node_get_literal(node)).starts_with("<!--")) continue;
      cmark_node* code = cmark_node_new(code_type);
      cmark_node_set_literal(code, cmark_node_get_literal(node));
      cmark_node_insert_before(node, code);
    }
  }

  // Takes over the text that the library has allocated.
  std::string with_formulas(char* rendered, std::string (*set)(const std::string&, bool)) const {
    const std::unique_ptr<char, void (*)(void*)> owner(rendered, std::free);
    std::string_view rest = rendered;
    std::string text;
    for (std::size_t at = 0; (at = rest.find(stand_in)) != std::string_view::npos;) {
      text += rest.substr(0, at);
      rest.remove_prefix(at + stand_in.size());
      const std::size_t end = rest.substr(0, 12).find("END");
      const std::size_t index =
          parse_number<std::size_t>(rest.substr(0, std::min<std::size_t>(end, 12)))
              .value_or(SIZE_MAX);
      if (end == std::string_view::npos || index >= formulas_.size()) {
        text += stand_in;
        continue;
      }
      const std::string& formula = formulas_[index];
      const std::size_t dollars = formula.find_first_not_of('$');
      text += set(formula.substr(dollars, formula.size() - 2 * dollars), dollars == 2);
      rest.remove_prefix(end + 3);
    }
    return text.append(rest);
  }

  Words formulas_;
  std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser_{
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free};
  std::unique_ptr<cmark_node, void (*)(cmark_node*)> root_{nullptr, cmark_node_free};
};

}  // namespace

std::string markdown_as_html(const std::string& markdown, const ImageAddress& address) {
  return Markdown(markdown, address).html();
}

std::string markdown_as_latex(const std::string& markdown, const ImageAddress& address) {
  std::string text = Markdown(markdown, address).latex();
  // A table must not float away from its sentence.
  text = replace_all(text, "{table}", "{center}");
  // The format's own sections, such as Input, are the top ones and have no numbers.
  const bool starts_at_second_level = !contains(text, "\\section{");
  text = replace_all(text, "\\section{", "\\section*{");
  text =
      replace_all(text, "\\subsection{", starts_at_second_level ? "\\section*{" : "\\subsection*{");
  return replace_all(text, "\\subsubsection{", "\\subsection*{");
}

}  // namespace judge
