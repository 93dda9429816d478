#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace judge {

void throw_system_error(const std::string& action) {
  throw Error("cannot " + action + ": " + std::generic_category().message(errno));
}

}  // namespace judge
