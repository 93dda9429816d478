find_package(benchmark REQUIRED)

add_library(stopwatch STATIC stopwatch.cpp)
target_include_directories(stopwatch PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(stopwatch PUBLIC judge_measure nlohmann_json::nlohmann_json)
target_compile_definitions(stopwatch PUBLIC SOLUTION_NO_MAIN
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" JUDGE_PROGRAM="${PROJECT_BINARY_DIR}/bin/judge")
add_dependencies(stopwatch judge)

foreach(program judge_speed search detector shrink_sizes worst_inputs grading summarise compare_revisions)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE stopwatch)
endforeach()

# The benchmarks of the solutions/ that lies in `root`.
function(add_solver_benchmarks name root)
  add_executable(${name} rigidrubble_benchmark.cpp matrixgame_benchmark.cpp)
  target_include_directories(${name} BEFORE PRIVATE ${root})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE SOLUTION_NO_MAIN SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE benchmark::benchmark_main)
  # Apart, so that a change to one solution cannot alter how the other is inlined.
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

add_solver_benchmarks(solvers ${PROJECT_SOURCE_DIR})
if(RUBBLE_BASE)
  add_solver_benchmarks(base_solvers ${RUBBLE_BASE})
  target_compile_options(base_solvers PRIVATE -w)
endif()
