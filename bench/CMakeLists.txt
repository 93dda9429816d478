add_library(stopwatch STATIC stopwatch.cpp)
target_include_directories(stopwatch PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(stopwatch PUBLIC judge_process nlohmann_json::nlohmann_json)
target_compile_definitions(stopwatch PUBLIC SOLUTION_NO_MAIN
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" JUDGE_PROGRAM="${PROJECT_BINARY_DIR}/bin/judge")
add_dependencies(stopwatch judge)

foreach(program judge_speed)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE stopwatch)
endforeach()
