# This target runs at every build, but rewrites version.cpp only when the commit has changed.
set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")
add_custom_target(playout_version
  COMMAND "${CMAKE_COMMAND}" "-DVERSION=${PROJECT_VERSION}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
          "-DOUTPUT=${version_source}" -P "${PROJECT_SOURCE_DIR}/cmake/stamp_version.cmake"
  BYPRODUCTS "${version_source}" VERBATIM)

playout_folder(run
  SOURCES batch.cpp fingerprint.cpp packed_rows.cpp plan.cpp
          products.cpp progress_display.cpp remote_job.cpp results.cpp results_folder.cpp run.cpp
          run_record.cpp saved_run.cpp
  USES config driver input process stats table)
target_sources(playout_run PRIVATE "${version_source}")
add_dependencies(playout_run playout_version)
set_source_files_properties("${version_source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
