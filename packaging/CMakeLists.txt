include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Lets the installed program find libraries outside the system's folders, such as conda's or a
# cluster's.
set_target_properties(playout PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

if(TARGET playout_python)
  include(python.cmake)
endif()
# A wheel holds only the Python package and the program.
if(SKBUILD)
  install(TARGETS playout DESTINATION "${SKBUILD_SCRIPTS_DIR}")
  return()
endif()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/playout")
install(TARGETS playout_library EXPORT playout-targets FILE_SET HEADERS)
install(EXPORT playout-targets NAMESPACE playout:: DESTINATION "${package_folder}")
write_basic_package_version_file(playout-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES playout-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/playout-config-version.cmake"
        DESTINATION "${package_folder}")

# The program holds its Python parts and its GPU engine, so it can be moved on its own.
install(TARGETS playout)
install(FILES completion.bash RENAME playout
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

# These are laid out as in the source tree, so that the manual's links work.
install(FILES ../README.md ../CONTRIBUTING.md ../LICENSE
        DESTINATION "${CMAKE_INSTALL_DATADIR}/playout")
install(DIRECTORY ../configs ../docs ../examples DESTINATION "${CMAKE_INSTALL_DATADIR}/playout"
        USE_SOURCE_PERMISSIONS REGEX "/(__pycache__|build|results)$" EXCLUDE)
install(FILES ../LICENSE RENAME copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT
    "The playout authors <maintainers@users.noreply.playout.example>")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
# So that the install rules know the real prefix.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Measures card strategies, solves puzzles exactly, and writes CSV tables and reports.")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "g++, python3-matplotlib, python3-numpy, python3-pandas, libfmt-dev, libhwy-dev, \
libicu-dev, libtbb-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, openmpi-bin")
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
