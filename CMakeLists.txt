cmake_minimum_required(VERSION 3.22)
project(RubbleKit VERSION 3.0.0 LANGUAGES CXX)

option(RUBBLE_TESTS "Define the tests" OFF)
option(RUBBLE_BENCH "Define the benchmarks" OFF)
# Each new compiler finds something new to warn of, and that must not stop a user's build.
option(RUBBLE_WERROR "Treat warnings as errors, as CI does" OFF)
set(RUBBLE_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
# Library headers dominate the time to compile and to lint, and this reads them once a unit.
option(CMAKE_UNITY_BUILD "Compile each target, or each folder of a layer, as one unit" ON)

set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Plain -O2 is what judges use, and so what the benchmarks must measure. CXXFLAGS may name another.
if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  add_compile_options(-O2)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast
  -Wnon-virtual-dtor -Wno-sign-conversion -Wno-missing-field-initializers)
if(RUBBLE_WERROR)
  add_compile_options(-Werror)
endif()

add_compile_definitions(RUBBLE_KIT_VERSION="${PROJECT_VERSION}")

add_library(sanitizers INTERFACE)
if(RUBBLE_SANITIZE)
  target_compile_options(sanitizers INTERFACE
    -O0 -g1 -fsanitize=${RUBBLE_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(sanitizers INTERFACE -fsanitize=${RUBBLE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# Static where they can be, since each shared library adds to the start of every command.
find_library(YAML_CPP NAMES libyaml-cpp.a yaml-cpp REQUIRED)
find_library(XXHASH NAMES libxxhash.a xxhash REQUIRED)
find_library(UTF8PROC NAMES libutf8proc.a utf8proc REQUIRED)
find_library(PUGIXML NAMES libpugixml.a pugixml REQUIRED)
find_library(CMARK_GFM NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(CMARK_EXTENSIONS NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)
find_library(GUMBO NAMES libgumbo.a gumbo REQUIRED)
find_library(PCRE2 NAMES libpcre2-8.a pcre2-8 REQUIRED)
find_file(KATEX katex.min.js PATHS /usr/share/javascript/katex REQUIRED)

include(judge/cmake/lazy_libraries.cmake)
add_subdirectory(judge)
include(judge/packaging/install.cmake)

if(RUBBLE_TESTS)
  include(judge/cmake/testing.cmake)
  add_subdirectory(judge/tests)
  if(NOT RUBBLE_SANITIZE STREQUAL thread)
    add_subdirectory(solutions/tests)
  endif()
endif()

if(RUBBLE_BENCH)
  add_subdirectory(bench)
endif()
