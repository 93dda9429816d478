#include "execution/error_diverter.hpp"

#include <string_view>

#include "execution/embedded_supervisor.hpp"

namespace judge {

ErrorDiverter::ErrorDiverter() : program_(Capture::of(embedded_supervisor())) {
  program_.seal();
}

}  // namespace judge
