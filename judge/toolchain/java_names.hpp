#pragma once

#include <string>
#include <string_view>

namespace judge {

// Java wants a public class in a file of its name and is started by class, while contestants
// keep `public class Main` in a.java.
struct JavaNames {
  std::string public_class;  // Empty if there is none.
  std::string main_class;    // With its package; empty if nothing has a main method.
};

JavaNames find_java_names(std::string_view source);

}  // namespace judge
