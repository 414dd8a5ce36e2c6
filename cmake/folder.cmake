# playout_folder(NAME [COLD] SOURCES FILE... [USES FOLDER...] [LINKS LIBRARY...]) makes the current
# folder the static library playout_NAME. USES are the project's folders that it includes, and LINKS
# the outside libraries that its sources need. A run spends almost no time in a COLD folder, so it is
# optimised only lightly, which compiles faster.
function(playout_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "COLD" "" "SOURCES;USES;LINKS")
  list(TRANSFORM folder_USES PREPEND playout_)
  add_library(playout_${name} STATIC ${folder_SOURCES})
  set_target_properties(playout_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # -fno-semantic-interposition lets position-independent code inline functions that other files can
  # call. -falign-loops keeps short hot loops from crossing a cache line, which can cost a third of
  # their speed.
  target_compile_options(playout_${name} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition;-falign-loops=32>")
  if(TARGET playout_precompiled AND NOT name STREQUAL "gpu")
    target_precompile_headers(playout_${name} REUSE_FROM playout_precompiled)
  endif()
  if(folder_COLD)
    target_compile_options(playout_${name} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  target_include_directories(playout_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(playout_${name} PUBLIC ${folder_USES} PRIVATE fmt::fmt ${folder_LINKS})
endfunction()

# Files that are compiled alone do without precompiled headers, so that a missing include shows. So
# do unoptimised builds, in which fmt's header has a pragma that breaks g++'s vector intrinsics once
# it is precompiled.
if(PLAYOUT_UNITY AND CMAKE_BUILD_TYPE STREQUAL "Release")
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(playout_precompiled OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  set_target_properties(playout_precompiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_precompile_headers(playout_precompiled PRIVATE "${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp")
  target_link_libraries(playout_precompiled PRIVATE fmt::fmt)
endif()
