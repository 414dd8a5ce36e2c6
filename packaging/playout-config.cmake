# Defines playout::playout, a static library. Of those that it links to, its headers include only
# oneTBB, for the parallel walk.
include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
find_dependency(hwy CONFIG)
find_dependency(ICU COMPONENTS uc i18n)
find_dependency(TBB CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/playout-targets.cmake")
