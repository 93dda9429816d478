include(cmake/embed.cmake)

# Most of clang-tidy's time on a unit goes into the standard headers, so it gets the layers as one.
# This is never built.
add_library(all_layers OBJECT EXCLUDE_FROM_ALL)
target_include_directories(all_layers PRIVATE .)

# Debian has no static {fmt}, and the shared one would load the C++ library at every start.
# Used header-only, it adds seconds to each unit, so it is compiled once where the version is known.
if(RUBBLE_SANITIZE)
  set(FMT fmt::fmt)
elseif(fmt_VERSION MATCHES "^(9|10)\\.")
  add_library(judge_fmt STATIC cmake/fmt_library.cpp)
  target_include_directories(judge_fmt SYSTEM PUBLIC
    $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  set(FMT judge_fmt)
else()
  set(FMT fmt::fmt-header-only)
endif()

# A folder is a library of all its sources but the tests. Its own files are one unit, and so are
# those of each subfolder, which keeps a rebuild short. Sanitizers get whole layers, which is less
# work in all.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test\\.cpp|/(driver|server|supervisor|templates)/[^/]*)$")
  add_library(judge_${name} STATIC ${sources})
  target_include_directories(judge_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC ${ARGN} PRIVATE sanitizers)
  target_precompile_headers(judge_${name} REUSE_FROM judge_headers)
  if(NOT RUBBLE_SANITIZE)
    set_target_properties(judge_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source ${sources})
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder)
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endif()
  target_sources(all_layers PRIVATE ${sources})
  target_link_libraries(all_layers PRIVATE ${ARGN})
endfunction()

# The library headers that nearly every unit reads are precompiled once.
file(CONFIGURE OUTPUT no_code.cpp CONTENT "")
add_library(judge_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/no_code.cpp)
target_link_libraries(judge_headers PRIVATE ${FMT} sanitizers)
target_precompile_headers(judge_headers PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem>
  <functional> <map> <memory> <mutex> <optional> <set> <span> <sstream> <vector> <fmt/format.h>)

add_layer(base ${FMT} ${YAML_CPP} ${XXHASH} ${UTF8PROC} ${CMARK_EXTENSIONS} ${CMARK_GFM}
  ${CMAKE_DL_LIBS})
add_layer(model judge_base)
add_layer(formats judge_model ${PUGIXML} nlohmann_json::nlohmann_json)
add_layer(platform judge_base Threads::Threads)
add_layer(execution judge_model judge_platform)
add_layer(shape judge_base ${GUMBO} ${PCRE2})
add_layer(languages judge_execution)
add_layer(toolchain judge_languages)
add_layer(judging judge_formats judge_toolchain)
add_layer(workspace judge_judging)
add_layer(classroom judge_workspace)
add_layer(search judge_workspace judge_shape)
add_layer(measure judge_workspace)
add_layer(authoring judge_search)
add_layer(report judge_model nlohmann_json::nlohmann_json)
add_layer(remote judge_model nlohmann_json::nlohmann_json)

# Static and never sanitized: its size is the floor of every peak that it measures.
file(GLOB supervisor_sources CONFIGURE_DEPENDS execution/supervisor/*.cpp)
add_executable(supervisor ${supervisor_sources} execution/process_tree.cpp)
target_include_directories(supervisor PRIVATE .)
target_link_options(supervisor PRIVATE -static -s -Wl,--gc-sections -Wl,-z,now)
set_target_properties(supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Users' programs link this object, C ones too, so it may need nothing of the C++ library.
add_library(fork_server OBJECT execution/server/fork_server.cpp)
target_include_directories(fork_server PRIVATE .)
target_compile_options(fork_server PRIVATE -O2 -g0 -fPIC -fno-exceptions -fno-lto -U_GLIBCXX_ASSERTIONS)
add_custom_command(OUTPUT fork_server.o DEPENDS fork_server $<TARGET_OBJECTS:fork_server>
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:fork_server> fork_server.o)
add_custom_target(fork_server_object DEPENDS fork_server.o)

add_library(import_server MODULE remote/server/server.cpp)
target_include_directories(import_server PRIVATE .)
target_link_libraries(import_server PRIVATE PkgConfig::httplib)
target_link_options(import_server PRIVATE -s)

include(cmake/embedded_files.cmake)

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
target_link_libraries(judge PRIVATE judge_authoring judge_classroom judge_measure judge_report judge_remote CLI11::CLI11 sanitizers)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
