# The libraries that the judge loads on first use. Their file names differ between distributions,
# so each comes from the library that the headers belong to, as the macro RUBBLE_<NAME>_LIBRARY.
foreach(name curl crypto zip cpp-httplib)
  string(MAKE_C_IDENTIFIER RUBBLE_${name}_LIBRARY macro)
  string(TOUPPER ${macro} macro)
  find_library(${macro} NAMES lib${name}.so REQUIRED)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${macro}} OUTPUT_VARIABLE header
    COMMAND_ERROR_IS_FATAL ANY)
  if(NOT header MATCHES "SONAME +([^\n ]+)")
    message(FATAL_ERROR "${${macro}} has no SONAME to be loaded by")
  endif()
  add_compile_definitions(${macro}="${CMAKE_MATCH_1}")
  list(APPEND RUBBLE_LAZY_LIBRARIES ${CMAKE_MATCH_1})
endforeach()
