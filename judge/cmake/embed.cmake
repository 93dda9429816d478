# embed(TARGET NAME FILE [DEPENDENCY]) gives TARGET a function judge::embedded_NAME(), which
# returns the bytes of FILE. The judge thereby needs no file beside it.
function(embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS ${file} SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${source})
  if(ARGN)
    add_dependencies(${target} ${ARGN})
  endif()
endfunction()
