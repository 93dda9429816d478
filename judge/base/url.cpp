#include "base/url.hpp"

#include <algorithm>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

PageAddress::PageAddress(std::string_view url) {
  const std::size_t scheme = url.find("://");
  if (scheme == std::string_view::npos) return;
  const std::string_view rest = url.substr(scheme + 3, url.find_first_of("?#") - scheme - 3);
  const std::string_view authority = rest.substr(0, rest.find('/'));
  const std::string_view server = authority.substr(authority.rfind('@') + 1);
  host = lowercase(server.substr(0, server.find(':')));
  for (const fs::path& part : fs::path(rest.substr(authority.size())).relative_path()) {
    if (!part.empty()) path.push_back(part);
  }
}

bool PageAddress::is_on(std::string_view domain) const {
  return host == domain || host.ends_with("." + std::string(domain));
}

std::optional<std::string> PageAddress::after(std::string_view name) const {
  const auto found = std::ranges::find(path, name);
  return path.end() - found >= 2 ? std::optional(found[1]) : std::nullopt;
}

}  // namespace judge
