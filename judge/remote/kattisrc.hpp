#pragma once

#include <string>

#include "base/file_text.hpp"

namespace judge {

struct KattisAccount {
  std::string user;
  std::string token;
  std::string password;
  std::string login_url;
  std::string submit_url;
  std::string submissions_url;
};

// Reads /usr/local/etc/kattisrc, then the user's file over it. No error quotes a line of either.
KattisAccount read_kattisrc(const fs::path& users_file);

}  // namespace judge
