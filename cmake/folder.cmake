# Most of the code only reads options, hands out work and fills tables, and a run spends almost no
# time in it. It is optimised lightly, which takes half the time to compile.
set(light_optimisation "$<$<CONFIG:Release>:-O1;-ftree-vectorize>")

# Files that are compiled alone do without precompiled headers, so that a missing include shows. So
# do unoptimised builds, in which fmt's header has a pragma that breaks g++'s vector intrinsics once
# it is precompiled.
if(PLAYOUT_UNITY AND (CMAKE_BUILD_TYPE STREQUAL "Release" OR PLAYOUT_SANITIZE))
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(playout_precompiled OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  set_target_properties(playout_precompiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_compile_options(playout_precompiled PRIVATE "${light_optimisation}")
  target_precompile_headers(playout_precompiled PRIVATE "${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp")
  target_link_libraries(playout_precompiled PRIVATE fmt::fmt)
endif()

# playout_folder(NAME [HOT] SOURCES FILE... [USES FOLDER...] [LINKS LIBRARY...]) makes the current
# folder the static library playout_NAME. USES are the project's folders that it includes, and LINKS
# the outside libraries that its sources need. A HOT folder has loops in which runs spend their
# time, so it is fully optimised.
function(playout_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "HOT" "" "SOURCES;USES;LINKS")
  list(TRANSFORM folder_USES PREPEND playout_)
  add_library(playout_${name} STATIC ${folder_SOURCES})
  set_target_properties(playout_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # -fno-semantic-interposition lets position-independent code inline functions that other files can
  # call. -falign-loops keeps short hot loops from crossing a cache line, which can cost a third of
  # their speed. -falign-functions keeps their speed from changing with their place in the program.
  target_compile_options(playout_${name} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition;-falign-functions=64;-falign-loops=32>")
  # A precompiled header can bring its own level of optimisation into the files that use it.
  if(NOT folder_HOT)
    target_compile_options(playout_${name} PRIVATE "${light_optimisation}")
    if(TARGET playout_precompiled)
      target_precompile_headers(playout_${name} REUSE_FROM playout_precompiled)
    endif()
  endif()
  target_include_directories(playout_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(playout_${name} PUBLIC ${folder_USES} PRIVATE fmt::fmt ${folder_LINKS})
endfunction()
