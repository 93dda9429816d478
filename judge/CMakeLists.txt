include(cmake/embed.cmake)

# Most of clang-tidy's time on a unit goes into the standard headers, so it gets the layers as one.
# This is never built.
add_library(all_layers OBJECT EXCLUDE_FROM_ALL)
target_include_directories(all_layers PRIVATE .)

# A folder is a library of all its sources but the tests.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test\\.cpp|/(server|supervisor|templates)/[^/]*)$")
  add_library(judge_${name} STATIC ${sources})
  target_include_directories(judge_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC ${ARGN} PRIVATE sanitizers)
  target_sources(all_layers PRIVATE ${sources})
  target_link_libraries(all_layers PRIVATE ${ARGN})
endfunction()

# Debian has no static {fmt}, and the shared one would load the C++ library with it.
set(FMT fmt::fmt-header-only)
if(RUBBLE_SANITIZE)
  set(FMT fmt::fmt)
endif()

add_layer(base ${FMT} ${YAML_CPP} ${XXHASH} ${CMAKE_DL_LIBS})
add_layer(model judge_base)
add_layer(formats judge_model ${PUGIXML} ${CMARK_EXTENSIONS} ${CMARK_GFM} nlohmann_json::nlohmann_json)
add_layer(platform judge_base Threads::Threads)
add_layer(execution judge_model judge_platform)
add_layer(toolchain judge_execution)
add_layer(judging judge_formats judge_toolchain)
add_layer(authoring judge_judging)
add_layer(search judge_judging)
add_layer(measure judge_judging)
add_layer(report judge_model nlohmann_json::nlohmann_json)
add_layer(remote judge_model nlohmann_json::nlohmann_json)

# Static and never sanitized: its size is the floor of every peak that it measures.
file(GLOB supervisor_sources CONFIGURE_DEPENDS execution/supervisor/*.cpp)
add_executable(supervisor ${supervisor_sources} execution/process_tree.cpp)
target_include_directories(supervisor PRIVATE .)
target_link_options(supervisor PRIVATE -static -s -Wl,--gc-sections -Wl,-z,now)
set_target_properties(supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(import_server MODULE remote/server/server.cpp)
target_include_directories(import_server PRIVATE .)
target_link_libraries(import_server PRIVATE PkgConfig::httplib)
target_link_options(import_server PRIVATE -s)

embed(judge_remote import_server ${CMAKE_CURRENT_BINARY_DIR}/libimport_server.so import_server)
embed(judge_execution supervisor ${CMAKE_CURRENT_BINARY_DIR}/supervisor supervisor)
foreach(name solution generator reference)
  embed(judge_formats ${name}_template ${CMAKE_CURRENT_SOURCE_DIR}/formats/icpc/templates/${name}.cpp)
endforeach()
embed(judge_formats output_validator_script ${CMAKE_CURRENT_SOURCE_DIR}/formats/export/output_validator.sh)
embed(judge_formats statement_page ${CMAKE_CURRENT_SOURCE_DIR}/formats/export/statement.html)
embed(judge_formats katex ${KATEX})
embed(judge_report page_style ${CMAKE_CURRENT_SOURCE_DIR}/report/page.css)
embed(judge_toolchain module_importer ${CMAKE_CURRENT_SOURCE_DIR}/toolchain/bundle/module_importer.py)
embed(judge_search work_counter ${CMAKE_CURRENT_SOURCE_DIR}/search/worst/work_counter.c)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(judge ${cli_sources})
# Parsing options is never the slow part of a run, but optimising CLI11 is that of a build.
target_compile_options(judge PRIVATE -Og)
if(NOT RUBBLE_SANITIZE)
  target_link_options(judge PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed -Wl,--gc-sections)
  # Fewer pages to read at each start. An older linker only warns of it.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -Wl,--fatal-warnings,-z,pack-relative-relocs PACKS_RELOCATIONS)
  if(PACKS_RELOCATIONS)
    target_link_options(judge PRIVATE -Wl,-z,pack-relative-relocs)
  endif()
endif()
target_link_libraries(judge PRIVATE judge_authoring judge_search judge_measure judge_report judge_remote CLI11::CLI11 sanitizers)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
