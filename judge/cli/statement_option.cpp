#include "base/hash.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "execution/capture.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"
#include "platform/spawn.hpp"
#include "platform/terminal.hpp"
#include "remote/http.hpp"
#include "shape/statement/page.hpp"

namespace judge {
namespace {

bool is_web_address(const std::string& text) {
  return text.starts_with("https://") || text.starts_with("http://");
}

std::string text_from(const std::string& source) {
  if (is_web_address(source)) return download_page(source, is_interrupted);
  if (source == "-") {
    if (is_terminal(stdin)) {
      fmt::print(stderr, "Paste the statement, then press Ctrl-D on an empty line.\n");
    }
    return read_all_input(largest_statement);
  }
  const Capture pasted;
  if (!paste_from_clipboard(pasted.descriptor().number())) {
    throw Error(
        "cannot read the clipboard with wl-paste, xclip or xsel; paste into --statement - instead");
  }
  return pasted.text();
}

}  // namespace

// What is no file becomes one in the cache, so that it is read once and a later command can name
// it.
void add_statement_option(CLI::App& parser, std::string& file, std::string* url) {
  const auto as_file = [url](const std::string& source) -> std::string {
    if (source != "-" && source != "clipboard" && !is_web_address(source)) return source;
    if (url != nullptr && url->empty() && is_web_address(source)) *url = shown_url(source);
    const std::string text = text_from(source);
    if (trim(text).empty()) throw Error("the statement is empty");
    return Cache(cache_folder()).place_with("statements/" + hash_of(text), text);
  };
  add_option(parser, "--statement", file, "FILE|URL|-|clipboard",
             "The problem's statement, for the shape of its inputs, its samples and its limits")
      ->transform(as_file)
      ->group(judging_group);
}

}  // namespace judge
