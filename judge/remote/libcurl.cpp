#include "remote/libcurl.hpp"

namespace judge {

const Libcurl& libcurl() {
  static const Libcurl loaded;
  return loaded;
}

}  // namespace judge
