add_library(playground STATIC playground.cpp)
target_link_libraries(playground PUBLIC judge_execution nlohmann_json::nlohmann_json GTest::gmock
  PRIVATE sanitizers)
target_compile_definitions(playground PRIVATE
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_compile_options(playground PRIVATE -O0)

if(RUBBLE_SANITIZE STREQUAL thread)
  add_test_program(threaded_tests SOURCES ../judging/scheduler_test.cpp LIBRARIES judge_workspace)
  return()
endif()
add_dependencies(playground judge)

file(GLOB_RECURSE beside_the_code CONFIGURE_DEPENDS ../*_test.cpp)
list(FILTER beside_the_code EXCLUDE REGEX "/tests/[^/]*$")
add_test_program(unit_tests SOURCES ${beside_the_code}
  LIBRARIES judge_authoring judge_classroom judge_measure judge_report)

file(GLOB end_to_end CONFIGURE_DEPENDS *_test.cpp)
add_test_program(end_to_end_tests SOURCES ${end_to_end} LIBRARIES PkgConfig::httplib)

# The suites that judge run once more with --sandbox. In the tests that are left out, a program
# reports to the test through a file, which is what the sandbox prevents.
if(NOT RUBBLE_SANITIZE)
  set(suites Blame Checker Compare ContestOptions Foreign ForkSearch Heuristic Icpc Interactor Limits Package Run
    Scoring Settings Shape Showing Stress TestCommand UsersFiles Worst Zip)
  list(TRANSFORM suites APPEND EndToEnd.*)
  set(left_out TheClockStopsWithTheJudge NoiseIsCalledUnclear AnInterruptedCompilerLeavesNoFile
    AStrayChildNeitherHangsTheCaseNorOutlivesIt ATimeOutInCompanyIsRunAgainAlone NothingOutlivesTheJudge
    GenDoesOnlyWhatIsStale AnInterruptionLeavesNoHalfCase SizesClimbFromOneToAHundred
    CtrlCKeepsTheBestSoFar)
  list(JOIN suites : suites)
  list(JOIN left_out :*. left_out)
  gtest_discover_tests(end_to_end_tests TEST_PREFIX Sandboxed.
    TEST_FILTER ${suites}:SlowLanguages.*:SlowCompilerOutput.*:SlowShowing.*-*.${left_out}
    DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 ENVIRONMENT JUDGE_TEST_SANDBOX=1)
endif()

foreach(program unit_tests end_to_end_tests)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

add_subdirectory(alone)
