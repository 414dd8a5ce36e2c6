# Defines playout::playout, a static library that links to the packages below. Only the header
# parallel_permutations.hpp includes one of them, oneTBB.
include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
find_dependency(hwy CONFIG)
find_dependency(ICU COMPONENTS uc i18n)
find_dependency(TBB CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/playout-targets.cmake")
