# The package is put together in BUILD/python/playout, from which it can be imported as it is.
set(package "${PROJECT_BINARY_DIR}/python/playout")

pybind11_add_module(playout_python NO_EXTRAS
  bindings/column_sink.cpp bindings/games.cpp bindings/host.cpp bindings/module.cpp
  bindings/permutations.cpp bindings/python_function.cpp bindings/runs.cpp)
target_link_libraries(playout_python PRIVATE playout_experiments playout_report fmt::fmt)
# Another module of the process may hold other versions of the same libraries.
target_link_options(playout_python PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(playout_python PROPERTIES OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS playout/*.py playout/*.pyi playout/py.typed)
add_custom_command(OUTPUT "${package}/__init__.pyi"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/playout" "${package}"
  COMMAND "${Python_EXECUTABLE}" -B -m playout._stubs
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/python"
  DEPENDS playout_python ${sources} COMMENT "Writing the Python package's type stubs" VERBATIM)
add_custom_target(playout_package ALL DEPENDS "${package}/__init__.pyi")
