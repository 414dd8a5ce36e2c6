# Installs the Python package. If the interpreter has a site folder under the prefix, the package
# goes there, and otherwise into lib/python3.X/site-packages. The choice is made at install time,
# when the prefix is known.
execute_process(COMMAND "${Python_EXECUTABLE}" -c "import site; print(*site.getsitepackages(), sep=';')"
                OUTPUT_VARIABLE site_folders OUTPUT_STRIP_TRAILING_WHITESPACE)
set(usual "lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages")
if(SKBUILD)
  set(site_folders "")
  set(usual .)
endif()

string(CONFIGURE [[
  set(site "${CMAKE_INSTALL_PREFIX}/@usual@")
  set(folders "@site_folders@")
  foreach(folder IN LISTS folders)
    string(FIND "${folder}" "${CMAKE_INSTALL_PREFIX}/lib" at)
    if(at EQUAL 0)
      set(site "${folder}")
      break()
    endif()
  endforeach()
  if(EXISTS "@PROJECT_BINARY_DIR@/python/playout/__init__.pyi")
    file(INSTALL "@PROJECT_BINARY_DIR@/python/playout" DESTINATION "${site}"
         PATTERN __pycache__ EXCLUDE)
  else()
    message(STATUS "Leaving out the Python package, which has not been built")
  endif()
]] install_package @ONLY)
install(CODE "${install_package}")
