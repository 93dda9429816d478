#include "remote/kattisrc.hpp"

#include <fmt/core.h>

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using IniValues = std::map<std::string, std::string>;  // By "section.key".

void read_ini(const fs::path& file, IniValues& values) {
  const std::string text = read_text(file);
  std::string section;
  int number = 0;
  for (const std::string_view untrimmed : split_lines(text)) {
    ++number;
    const std::string_view line = trim(untrimmed);
    if (line.empty() || line[0] == '#' || line[0] == ';') continue;
    const std::size_t separator = line.find_first_of(":=");
    if (line[0] == '[' && line.ends_with(']')) {
      section = lowercase(trim(line.substr(1, line.size() - 2)));
    } else if (separator != std::string_view::npos) {
      values[section + '.' + lowercase(trim(line.substr(0, separator)))] =
          trim(line.substr(separator + 1));
    } else {
      throw Error(fmt::format("{}:{}: expected [section] or key: value", file.string(), number));
    }
  }
}

}  // namespace

KattisAccount read_kattisrc(const fs::path& users_file) {
  if (!fs::exists(users_file)) {
    throw Error("there is no " + users_file.string() +
                "; get yours from https://open.kattis.com/download/kattisrc");
  }
  IniValues values;
  if (const fs::path shared = "/usr/local/etc/kattisrc"; fs::exists(shared)) {
    read_ini(shared, values);
  }
  read_ini(users_file, values);
  const auto require = [&](bool present, const char* what) {
    if (!present) throw Error(fmt::format("{} has no {}", users_file.string(), what));
  };
  const auto url = [&](const char* key, const char* path) {
    if (!values[key].empty()) return values[key];
    require(!values["kattis.hostname"].empty(), "hostname under [kattis]");
    return "https://" + values["kattis.hostname"] + path;
  };
  require(!values["user.username"].empty(), "username under [user]");
  require(!values["user.token"].empty() || !values["user.password"].empty(),
          "token or password under [user]");
  return {values["user.username"],
          values["user.token"],
          values["user.password"],
          url("kattis.loginurl", "/login"),
          url("kattis.submissionurl", "/submit"),
          url("kattis.submissionsurl", "/submissions")};
}

}  // namespace judge
