#include "shape/statement/page.hpp"

#include <utf8proc.h>
#include <deque>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/markdown.hpp"
#include "shape/statement/phrases.hpp"

namespace judge {
namespace {

constexpr std::size_t most_prose_bytes = 100'000;

void require_little_prose(const Page& page) {
  if (page.story.size() + page.input.size() <= most_prose_bytes) return;
  throw Error("it has over 100,000 bytes of text besides its samples");
}

// Sorts the paragraphs into the page's sections and samples.
class PageReader {
 public:
  // In plain text, a sample is just the lines after its heading.
  explicit PageReader(bool is_plain) : is_plain_(is_plain) {}

  Page read(const std::vector<Paragraph>& paragraphs) {
    for (const Paragraph& paragraph : paragraphs) {
      constexpr std::size_t too_long_for_heading = 120;
      const bool may_be_heading =
          !paragraph.is_preformatted && paragraph.text.size() < too_long_for_heading;
      const std::vector<Mark> marks =
          marks_in(may_be_heading ? rewritten("heading", paragraph.text) : "");
      for (const Mark& mark : marks) take_heading(mark, paragraph.is_cell);
      if (marks.empty()) take_text(paragraph);
    }
    require_little_prose(page_);
    for (Page::Sample& sample : page_.samples) {
      if (inputs_ != answers_) sample.answer.clear();
    }
    std::erase_if(page_.samples,
                  [](const Page::Sample& sample) { return trim(sample.input).empty(); });
    for (const Mark& mark : marks_in(rewritten("output", page_.story + page_.input))) {
      if (mark.kind == "tolerance") page_.tolerance = mark[0];
      if (mark.kind == "any-case") page_.ignores_case = true;
      if (mark.kind == "refusal") page_.refusals.push_back(mark[0]);
      if (mark.kind == "several") page_.several_answers = mark[0];
      if (mark.kind == "interactive") page_.is_interactive = true;
    }
    return std::move(page_);
  }

 private:
  void take_heading(const Mark& mark, bool is_cell) {
    const std::string& kind = mark.kind;
    if (kind == "noise") return;
    // In a section such as Scoring, that heads a column of the subtasks' table.
    if (kind == "constraints" && is_cell && section_ == nullptr) return;
    open_sample_ = nullptr;
    if (mark[0] == "sample" || (is_past_formats_ && is_one_of(kind, {"input", "output"}))) {
      await_sample(kind == "input");
      section_ = nullptr;
    } else if (is_one_of(kind, {"input", "constraints", "output", "other", "interaction"})) {
      const bool is_of_input = is_one_of(kind, {"input", "constraints"});
      section_ = is_of_input ? &page_.input : kind == "output" ? &page_.story : nullptr;
      page_.is_interactive = page_.is_interactive || kind == "interaction";
      is_past_formats_ = is_past_formats_ || (has_input_ && !is_of_input);
      has_input_ = has_input_ || kind == "input";
      awaited_.clear();
    } else if (kind == "story") {
      section_ = &page_.story;
    } else {
      take_limit(mark);
    }
  }

  // The k-th answer belongs to the k-th input, whether they take turns or all inputs come first.
  void await_sample(bool is_input) {
    const std::size_t index = is_input ? inputs_++ : answers_++;
    page_.samples.resize(std::max(inputs_, answers_));
    awaited_.emplace_back(index, is_input ? &Page::Sample::input : &Page::Sample::answer);
  }

  void take_limit(const Mark& mark) {
    const double amount =
        parse_number<double>(mark[0]).value_or(0) * parse_number<double>(mark[1]).value_or(1);
    const bool is_sound = amount >= 0.001 && amount <= 1e6;
    if (mark.kind == "seconds" && is_sound) page_.cpu_seconds = amount;
    if (mark.kind == "megabytes" && is_sound) page_.memory_mib = amount;
    if (mark.kind == "title") page_.title = mark[0];
    if (mark.kind == "input-file") page_.input_file = mark[0];
    if (mark.kind == "output-file") page_.output_file = mark[0];
  }

  void take_text(const Paragraph& paragraph) {
    const auto& [text, is_preformatted, is_title, is_cell] = paragraph;
    const bool is_blank_line = trim(text).empty();
    if (!awaited_.empty() && (is_preformatted || (is_plain_ && !is_blank_line))) {
      const auto [index, part] = awaited_.front();
      open_sample_ = &(page_.samples[index].*part);
      is_answer_open_ = part == &Page::Sample::answer;
      awaited_.pop_front();
    }
    if (open_sample_ != nullptr) {
      *open_sample_ += is_plain_ ? text + '\n' : text;
      // An explanation may follow an answer, after a blank line.
      if (!is_plain_ || (is_blank_line && is_answer_open_)) open_sample_ = nullptr;
    } else if (is_title && page_.title.empty()) {
      page_.title = text;
    } else if (section_ != nullptr) {
      *section_ += text + '\n';
    }
  }

  bool is_plain_;
  Page page_;
  std::string* section_ = &page_.story;
  bool has_input_ = false;
  bool is_past_formats_ = false;  // From then on, "Input" heads a sample.
  std::size_t inputs_ = 0;
  std::size_t answers_ = 0;
  // A table has both headings before its cells.
  std::deque<std::pair<std::size_t, std::string Page::Sample::*>> awaited_;
  bool is_answer_open_ = false;
  std::string* open_sample_ = nullptr;
};

void require_utf8(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  for (utf8proc_ssize_t at = 0, step = 0; at < std::ssize(text); at += step) {
    utf8proc_int32_t character = 0;
    step = utf8proc_iterate(bytes + at, std::ssize(text) - at, &character);
    if (step > 0 && character != 0) continue;
    throw Error("line {} is not UTF-8 text; save it as that",
                1 + std::ranges::count(text.substr(0, at), '\n'));
  }
}

}  // namespace

Page read_page(std::string_view source, const std::string& file) try {
  if (source.size() > largest_statement) throw Error("it is larger than 8 MiB");
  if (source.starts_with("%PDF")) throw Error("it is a PDF; paste its text into a file");
  require_utf8(source);
  std::string text = tidied_text(source);
  const std::string markup =
      marks_in(rewritten("markup", lowercase(fs::path(file).extension().native()) + '\n' + text))
          .at(0)
          .kind;
  if (markup != "html" && text.size() > 10 * most_prose_bytes) {
    throw Error("it is larger than 1,000,000 bytes, and no web page");
  }
  if (markup == "markdown") {
    text = markdown_as_html(rewritten("markdown", text), [](const std::string&) { return ""; });
  }
  const bool is_plain = markup != "html" && markup != "markdown";
  const std::vector<Paragraph> paragraphs =
      is_plain ? mapped(split_at(rewritten(markup, text), "\n"),
                        [](const std::string& line) { return Paragraph{line}; })
               : paragraphs_of_html(text);
  std::optional<Page> of_function = read_function_page(paragraphs);
  if (!of_function) return PageReader(is_plain).read(paragraphs);
  require_little_prose(*of_function);
  return std::move(*of_function);
} catch (const Error& error) {
  throw Error("cannot read the statement {}: {}", file, error.what());
}

}  // namespace judge
