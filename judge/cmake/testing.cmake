enable_testing()
find_package(GTest REQUIRED)
include(GoogleTest)

add_custom_target(tests)

function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE SOLUTION_NO_MAIN)
  target_link_libraries(${name} PRIVATE
    ${arg_LIBRARIES} playground GTest::gmock GTest::gtest_main)
  # These only start the judge, and take as long to instrument as two of its layers.
  if(NOT name STREQUAL end_to_end_tests)
    target_link_libraries(${name} PRIVATE sanitizers)
  endif()
  add_dependencies(tests ${name})
  # Suites named Slow spend their time in other people's programs, so sanitizers add nothing.
  if(RUBBLE_SANITIZE)
    set(filter TEST_FILTER "-Slow*")
  endif()
  gtest_discover_tests(${name} ${filter} NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()
