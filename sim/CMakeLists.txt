file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playout_sim STATIC ${sources})
target_include_directories(playout_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(playout_sim PRIVATE fmt::fmt hwy::hwy)
