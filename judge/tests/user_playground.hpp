#pragma once

#include <unistd.h>

#include "tests/playground.hpp"

namespace judge {

enum class User { root, ordinary };

inline std::string name_of_user(const testing::TestParamInfo<User>& user) {
  return user.param == User::root ? "AsRoot" : "AsOrdinaryUser";
}

// For tests that run once as each kind of user, with a home folder and a cache of their own.
class UserPlayground : public Playground, public testing::WithParamInterface<User> {
 protected:
  UserPlayground() {
    fs::create_directory(path("../home"));
    environment.insert({{"HOME", path("../home")}, {"PATH", "/usr/bin:/bin"}});
    environment["XDG_CACHE_HOME"] = path("../cache");
    // The build may lie where only its owner can go.
    fs::copy_file(build_folder() / "bin/judge", path("../judge"));
    if (GetParam() == User::root && getuid() != 0) prefix_ = "unshare --map-root-user ";
    if (GetParam() == User::ordinary && getuid() == 0) {
      prefix_ = "setpriv --reuid 65534 --regid 65534 --clear-groups ";
    }
  }

  std::string command(const std::string& arguments) const {
    if (prefix_.starts_with("setpriv")) run("chown -hR 65534 " + shell_quote(path("..").string()));
    return prefix_ + shell_quote(path("../judge").string()) + ' ' + arguments;
  }

  Outcome as_user(const std::string& arguments) const { return run(command(arguments)); }

 private:
  std::string prefix_;
};

}  // namespace judge
