add_test_program(solution_tests SOURCES rigidrubble_test.cpp matrixgame_test.cpp programs_test.cpp)
target_compile_options(solution_tests PRIVATE -Og)

# The packages' own programs are built by the judge. As targets too, they get our warnings and lint.
file(GLOB programs CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/solutions/*.cpp
  ${PROJECT_SOURCE_DIR}/solutions/tests/strict_filter.cpp
  ${PROJECT_SOURCE_DIR}/cases/*/attachments/*.cpp
  ${PROJECT_SOURCE_DIR}/cases/*/generators/*.cpp
  ${PROJECT_SOURCE_DIR}/cases/*/input_validators/*.cpp
  ${PROJECT_SOURCE_DIR}/cases/*/submissions/accepted/*.cpp
  ${PROJECT_SOURCE_DIR}/judge/formats/icpc/templates/*.cpp
  ${PROJECT_SOURCE_DIR}/judge/tests/fixtures/release1/kit/cases/*/generators/*.cpp
  ${PROJECT_SOURCE_DIR}/judge/tests/fixtures/shapes/*/*/*.cpp
  ${PROJECT_SOURCE_DIR}/judge/tests/fixtures/shapes/*/submissions/accepted/*.cpp)
add_library(contest_programs OBJECT ${programs})
set_target_properties(contest_programs PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
target_compile_options(contest_programs PRIVATE -O0)
if(NOT RUBBLE_SANITIZE)
  add_dependencies(tests contest_programs)
endif()
