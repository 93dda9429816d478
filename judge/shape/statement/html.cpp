#include <gumbo.h>

#include <map>
#include <memory>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "shape/statement/page.hpp"

namespace judge {
namespace {

class HtmlReader {
 public:
  // MathJax 2 keeps each formula's source in a script. Where those are, its drawings are left out.
  explicit HtmlReader(const std::string& html)
      : has_scripts_(contains(html, "type=\"math/tex")),
        has_english_(contains(html, "class=\"lang-en\"")) {}

  std::vector<Paragraph> read(const GumboNode& root) {
    visit(root);
    end_paragraph();
    return std::move(paragraphs_);
  }

 private:
  static std::string attribute(const GumboNode& node, const char* name) {
    const GumboAttribute* found = gumbo_get_attribute(&node.v.element.attributes, name);
    return found == nullptr ? "" : found->value;
  }

  static bool has_class(const GumboNode& node, std::initializer_list<std::string_view> names) {
    const std::string classes = ' ' + attribute(node, "class") + ' ';
    return std::ranges::any_of(names, [&](std::string_view name) {
      return contains(classes, ' ' + std::string(name) + ' ');
    });
  }

  static std::span<const GumboNode* const> children_of(const GumboNode& node) {
    const GumboVector& children = node.v.element.children;
    return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
  }

  // Gumbo names only the tags that it knows, and MathML has many others.
  static std::string tag_of(const GumboNode& node) {
    if (node.v.element.tag != GUMBO_TAG_UNKNOWN) {
      return gumbo_normalized_tagname(node.v.element.tag);
    }
    GumboStringPiece name = node.v.element.original_tag;
    gumbo_tag_from_original_text(&name);
    return name.data == nullptr ? "" : lowercase({name.data, name.length});
  }

  bool is_left_out(const GumboNode& node, const std::string& tag) const {
    return is_one_of(tag, {"style", "nav", "footer", "button", "select", "svg", "mjx-math"}) ||
           (tag == "script" && !attribute(node, "type").starts_with("math/tex")) ||
           attribute(node, "aria-hidden") == "true" ||
           has_class(node, {"katex-html", "MathJax_Preview", "input-output-copier", "btn-copy"}) ||
           (has_scripts_ && attribute(node, "class").starts_with("MathJax")) ||
           (has_english_ && has_class(node, {"lang-ja"}));
  }

  void visit(const GumboNode& node) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) {
      text_ += is_preformatted_ ? node.v.text.text : replace_all(node.v.text.text, "\n", " ");
    }
    if (node.type != GUMBO_NODE_ELEMENT || is_left_out(node, tag_of(node))) return;
    if (++depth_ > 500) throw Error("its tags are nested over 500 deep");
    visit_element(node, tag_of(node));
    --depth_;
  }

  void visit_children(const GumboNode& node) {
    for (const GumboNode* child : children_of(node)) visit(*child);
  }

  void visit_element(const GumboNode& node, const std::string& tag) {
    if (!is_formula_ && (is_one_of(tag, {"var", "script", "math"}) ||
                         has_class(node, {"tex-span", "math", "katex"}))) {
      is_formula_ = true;
      visit_between("⟨", node, "⟩");
      is_formula_ = false;
    } else if (tag == "img") {
      if (has_class(node, {"tex-formula"})) text_ += "⟨□⟩";
    } else if (tag == "sub" || tag == "sup") {
      visit_between(tag == "sub" ? "_{" : "^{", node, "}");
    } else if (is_formula_) {
      visit_mathml(node, tag);
    } else if (is_preformatted_) {
      visit_children(node);
      if (tag == "br" || (tag == "div" && !text_.ends_with('\n'))) text_ += '\n';
    } else if (tag == "pre") {
      visit_preformatted(node);
    } else if (is_one_of(tag, {"code", "tt", "samp"}) || has_class(node, {"tex-font-style-tt"})) {
      visit_between("‹", node, "›");
    } else if (has_class(node, {"property-title"})) {
      visit_between("", node, ": ");
    } else if (is_one_of(tag, {"span", "a", "b", "i", "u", "em", "strong", "font", "nobr"}) ||
               contains(tag, "-")) {
      visit_children(node);
    } else {
      end_paragraph();
      visit_children(node);
      end_paragraph(tag == "h1" || has_class(node, {"title", "h2"}), is_one_of(tag, {"th", "td"}));
    }
  }

  void visit_between(const char* opening, const GumboNode& node, const char* closing) {
    text_ += opening;
    visit_children(node);
    text_ += closing;
  }

  // Writes it as TeX, unless it has its TeX with it.
  void visit_mathml(const GumboNode& node, const std::string& tag) {
    const std::map<std::string, Words> forms{{"msub", {"", "_{", "}"}},
                                             {"msup", {"", "^{", "}"}},
                                             {"msubsup", {"", "_{", "}^{", "}"}},
                                             {"mfrac", {"\\frac{", "}{", "}"}},
                                             {"msqrt", {"\\sqrt{", "}"}}};
    const auto children = children_of(node);
    if (tag == "semantics" && !children.empty() && children.back()->type == GUMBO_NODE_ELEMENT) {
      return visit(*children.back());
    }
    const Words form = forms.contains(tag) ? forms.at(tag) : Words{"", ""};
    std::size_t part = 0;
    for (const GumboNode* child : children) {
      if (child->type != GUMBO_NODE_WHITESPACE && part + 1 < form.size()) text_ += form[part++];
      visit(*child);
    }
    text_ += form.back();
  }

  // Markdown may name a sample in its fence, as in ```input1.
  void visit_preformatted(const GumboNode& node) {
    end_paragraph();
    for (const GumboNode* code : children_of(node)) {
      const std::string name = code->type == GUMBO_NODE_ELEMENT ? attribute(*code, "class") : "";
      if (name.starts_with("language-input")) paragraphs_.push_back({"Sample Input"});
      if (name.starts_with("language-output")) paragraphs_.push_back({"Sample Output"});
    }
    is_preformatted_ = true;
    visit_children(node);
    paragraphs_.push_back({std::exchange(text_, ""), std::exchange(is_preformatted_, false)});
  }

  void end_paragraph(bool is_title = false, bool is_cell = false) {
    if (!trim(text_).empty()) {
      paragraphs_.push_back({std::string(trim(text_)), false, is_title, is_cell});
    }
    text_.clear();
  }

  bool has_scripts_;
  bool has_english_;
  std::vector<Paragraph> paragraphs_;
  std::string text_;
  bool is_preformatted_ = false;
  bool is_formula_ = false;
  int depth_ = 0;
};

}  // namespace

std::vector<Paragraph> paragraphs_of_html(const std::string& html) {
  // The parser's time grows with the square of the number of tags that are open at once.
  const std::size_t tags = std::ranges::count(html, '<');
  if (tags > 100'000) throw Error("it has over 100,000 tags");
  const std::size_t closing = html.size() - replace_all(html, "</", "<").size();
  if (tags > 2 * closing + 10'000) throw Error("over 10,000 of its tags are never closed");
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* parsed) { gumbo_destroy_output(&options, parsed); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> parsed(
      gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
  return HtmlReader(html).read(*parsed->root);
}

}  // namespace judge
