#include "remote/http.hpp"

#include <algorithm>
#include <map>

#include "base/environment.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// Only double quotes group, so that a password may hold an apostrophe.
std::string take_token(std::string_view& text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
  const bool is_quoted = text.starts_with('"');
  std::string token;
  std::size_t at = is_quoted ? 1 : 0;
  for (; at < text.size() && (is_quoted ? text[at] != '"' : !is_blank(text[at])); ++at) {
    if (is_quoted && text[at] == '\\' && at + 1 < text.size()) ++at;
    token += text[at];
  }
  text.remove_prefix(std::min(at + (is_quoted ? 1 : 0), text.size()));
  return token;
}

}  // namespace

fs::path netrc_file() {
  if (const auto named = environment_variable("NETRC")) {
    return named->starts_with("~/") ? home_folder() / named->substr(2) : fs::path(*named);
  }
  std::error_code unreachable;
  const fs::path usual = home_folder() / ".netrc";
  const fs::path other = home_folder() / "_netrc";
  return !fs::exists(usual, unreachable) && fs::exists(other, unreachable) ? other : usual;
}

std::optional<Login> read_netrc(const fs::path& file, const std::string& host) {
  if (read_start(file, 1).empty()) return std::nullopt;
  const std::string text = read_text(file);
  std::string_view rest = text;
  std::map<std::string, Login> logins;
  Login outside_entries;
  Login* login = &outside_entries;
  while (!trim(rest).empty()) {
    const std::string keyword = take_token(rest);
    if (keyword.starts_with('#')) {
      rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
    } else if (keyword == "macdef") {
      rest.remove_prefix(std::min({rest.find("\n\n"), rest.find("\n\r\n"), rest.size()}));
    } else if (keyword == "machine" || keyword == "default") {
      login = &logins[keyword == "default" ? "" : lowercase(take_token(rest))];
    } else if (keyword == "login" || keyword == "user") {
      login->user = take_token(rest);
    } else if (keyword == "password") {
      login->password = take_token(rest);
    } else if (keyword == "account") {
      take_token(rest);
    }
  }
  for (const std::string& name : {host, std::string()}) {
    if (logins.contains(name)) return logins[name];
  }
  return std::nullopt;
}

}  // namespace judge
