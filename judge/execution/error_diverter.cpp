#include "execution/error_diverter.hpp"

#include <string_view>

namespace judge {

std::string_view embedded_supervisor();

ErrorDiverter::ErrorDiverter() : program_(Capture::of(embedded_supervisor())) {
  program_.seal();
}

}  // namespace judge
