#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace judge {

void throw_system_error(const std::string& action) {
  const int cause = errno;
  throw Error("cannot " + action + ": " + std::generic_category().message(cause) +
              (cause == EFBIG ? " for the inherited limit (ulimit -f)" : ""));
}

}  // namespace judge
