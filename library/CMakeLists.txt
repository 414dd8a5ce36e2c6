# What the library shares with the program: the driver, and Sevens trials on it. These objects are
# compiled once for both.
set(experiments "${PROJECT_SOURCE_DIR}/experiments")
file(GLOB driver_sources CONFIGURE_DEPENDS "${experiments}/driver/*.cpp")
add_library(playout_driver OBJECT ${driver_sources}
  "${experiments}/driver/cluster/coordinator.cpp"
  "${experiments}/stats/proportions.cpp"
  "${experiments}/studies/sevens_trial.cpp")
target_link_libraries(playout_driver PRIVATE playout_sim Boost::headers fmt::fmt TBB::tbb)

# One archive holds it all, so that no internal target is exported.
add_library(playout_library STATIC measure.cpp
  $<TARGET_OBJECTS:playout_driver> $<TARGET_OBJECTS:playout_sim> $<TARGET_OBJECTS:playout_base>)
add_library(playout::playout ALIAS playout_library)
set_target_properties(playout_library PROPERTIES OUTPUT_NAME playout EXPORT_NAME playout)
target_sources(playout_library PUBLIC FILE_SET HEADERS BASE_DIRS include
  FILES include/playout/measure.hpp include/playout/sevens.hpp)
target_compile_features(playout_library PUBLIC cxx_std_20)
target_include_directories(playout_library PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(playout_library PRIVATE fmt::fmt hwy::hwy TBB::tbb)

# The example is a project of its own. As a target here too, it is kept free of warnings and linted.
if(PLAYOUT_TESTS)
  add_executable(playout_example ../examples/own-strategy/main.cpp)
  target_link_libraries(playout_example PRIVATE playout::playout)
endif()
