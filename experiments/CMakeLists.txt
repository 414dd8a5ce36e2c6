# Stamped at every build, and touched only when the commit has changed.
set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(playout_version
  COMMAND "${CMAKE_COMMAND}" "-DVERSION=${PROJECT_VERSION}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
          "-DOUTPUT=${version_source}" -P "${PROJECT_SOURCE_DIR}/cmake/stamp_version.cmake"
  BYPRODUCTS "${version_source}" VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|mpi_link)\\.cpp$")
get_target_property(driver_sources playout_driver SOURCES)
list(REMOVE_ITEM sources ${driver_sources})
add_library(playout_experiments STATIC ${sources} "${version_source}"
            $<TARGET_OBJECTS:playout_driver>)
add_dependencies(playout_experiments playout_version)
target_link_libraries(playout_experiments PUBLIC playout_gpu playout_solvers
  PRIVATE Boost::program_options Eigen3::Eigen fmt::fmt Iconv::Iconv
          nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
playout_embed(playout_experiments python_runner bots/runner.py)
playout_embed(playout_experiments report_loader report/loader.py)
file(GLOB modules CONFIGURE_DEPENDS report/playout_report/*.py)
playout_embed_bundle(playout_experiments report_modules ${modules})

if(MPI_CXX_FOUND)
  target_link_libraries(playout_experiments PRIVATE MPI::MPI_CXX)
  target_sources(playout_experiments PRIVATE driver/cluster/mpi_link.cpp)
endif()
set_source_files_properties(driver/cluster/link.cpp PROPERTIES
  COMPILE_DEFINITIONS "PLAYOUT_HAS_MPI=$<IF:$<BOOL:${MPI_CXX_FOUND}>,true,false>")

add_executable(playout cli/main.cpp)
target_link_libraries(playout PRIVATE playout_experiments)
