# One archive holds these folders whole, so that no internal target is exported.
set(objects base sim driver process stats sevens_bots sevens_strategies sevens_trial)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:playout_\\0>")
add_library(playout_library STATIC measure.cpp ${objects})
add_library(playout::playout ALIAS playout_library)
set_target_properties(playout_library PROPERTIES OUTPUT_NAME playout EXPORT_NAME playout
                      POSITION_INDEPENDENT_CODE ON)
target_sources(playout_library PUBLIC FILE_SET HEADERS BASE_DIRS include ../sim/include
  FILES include/playout/measure.hpp include/playout/position.hpp include/playout/sevens.hpp
        include/playout/strategy.hpp ../sim/include/playout/boundary.hpp)
target_compile_features(playout_library PUBLIC cxx_std_20)
target_include_directories(playout_library PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(playout_library
  PRIVATE fmt::fmt hwy::hwy ICU::i18n ICU::uc TBB::tbb ${CMAKE_DL_LIBS})

# The example is a project of its own. As a target here too, it is kept free of warnings and linted.
if(PLAYOUT_TESTS)
  add_executable(playout_example ../examples/own-strategy/main.cpp)
  target_link_libraries(playout_example PRIVATE playout::playout)
endif()
