#include "execution/error_diverter.hpp"

#include <string_view>

#include "execution/supervisor_process.hpp"

namespace judge {

ErrorDiverter::ErrorDiverter() : program_(Capture::of(embedded_supervisor())) {
  program_.seal();
}

}  // namespace judge
