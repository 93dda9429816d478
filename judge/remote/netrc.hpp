#pragma once

#include <optional>
#include <string>

#include "base/file_text.hpp"

namespace judge {

struct Login {
  std::string user;
  std::string password;
};

// $NETRC, else ~/.netrc, else ~/_netrc, as DOMjudge's own client chooses.
fs::path netrc_file();

// The host's entry, else the default one. libcurl's reader does not know the keyword `user`.
std::optional<Login> read_netrc(const fs::path& file, const std::string& host);

}  // namespace judge
