include(cmake/embed.cmake)
add_compile_definitions(RUBBLE_KIT_VERSION="${PROJECT_VERSION}")

# A folder is a library of all its sources but the tests.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test\\.cpp|/(supervisor|templates)/[^/]*)$")
  add_library(judge_${name} STATIC ${sources})
  target_include_directories(judge_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC ${ARGN} PRIVATE sanitizers)
endfunction()

add_layer(core fmt::fmt yaml-cpp)
add_layer(process judge_core fmt::fmt Threads::Threads)
add_layer(compare judge_core fmt::fmt)
add_layer(problem judge_core fmt::fmt yaml-cpp)
add_layer(toolchain judge_process yaml-cpp ${XXHASH})
add_layer(engine judge_compare judge_problem judge_toolchain)
add_layer(report judge_core fmt::fmt nlohmann_json::nlohmann_json)
add_layer(remote judge_core fmt::fmt nlohmann_json::nlohmann_json PkgConfig::httplib ${CMAKE_DL_LIBS})

# Static and never sanitized: its size is the floor of every peak that it measures.
file(GLOB supervisor_sources CONFIGURE_DEPENDS process/supervisor/*.cpp)
add_executable(supervisor ${supervisor_sources})
target_include_directories(supervisor PRIVATE .)
target_link_options(supervisor PRIVATE -static -s -Wl,--gc-sections -Wl,-z,now)
set_target_properties(supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

embed(judge_process supervisor ${CMAKE_CURRENT_BINARY_DIR}/supervisor supervisor)
foreach(name solution generator reference)
  embed(judge_problem ${name}_template ${CMAKE_CURRENT_SOURCE_DIR}/problem/templates/${name}.cpp)
endforeach()
embed(judge_report page_style ${CMAKE_CURRENT_SOURCE_DIR}/report/page.css)
embed(judge_toolchain languages ${CMAKE_CURRENT_SOURCE_DIR}/toolchain/languages.yaml)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judge ${cli_sources})
# Parsing options is never the slow part of a run, but optimising CLI11 is that of a build.
target_compile_options(judge PRIVATE -Og)

target_link_libraries(judge PRIVATE judge_engine judge_report judge_remote CLI11::CLI11 sanitizers)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
