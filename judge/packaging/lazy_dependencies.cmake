# CPack runs this. Its own scan misses the libraries that are loaded on first use, so dpkg is asked
# which package holds each.
set(packages)
foreach(library ${CPACK_RUBBLE_LAZY_LIBRARIES})
  execute_process(COMMAND dpkg-query --search */${library} OUTPUT_VARIABLE owner)
  if(NOT owner MATCHES "^([^: ]+):")
    message(FATAL_ERROR "No installed package holds ${library}, so the .deb cannot depend on it")
  endif()
  list(APPEND packages ${CMAKE_MATCH_1})
endforeach()
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
