file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/sevens/gpu/")

# The built-in strategy `learned` is a policy file like any other, compiled in.
set(policy_file sevens/strategies/learned.policy)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${policy_file})
file(READ ${policy_file} learned_policy)
configure_file(sevens/strategies/learned.cpp.in learned.cpp @ONLY)
list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/learned.cpp")

add_library(playout_sim STATIC ${sources})
target_include_directories(playout_sim PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(playout_sim PUBLIC playout_base PRIVATE fmt::fmt hwy::hwy)

# Highway distrusts its portable fallback under g++ 12, where it serves well. The engine keeps
# vectors in arrays, which the sizeless ones of SVE and RISC-V can't be; Arm uses NEON.
target_compile_definitions(playout_sim PRIVATE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# The GPU engine is a library of its own, so that only what offers `--engine gpu` links to CUDA.
add_library(playout_gpu STATIC sevens/gpu/device.cpp)
target_link_libraries(playout_gpu PUBLIC playout_sim)
if(PLAYOUT_HAS_CUDA)
  target_sources(playout_gpu PRIVATE sevens/gpu/kernel.cu)
  target_compile_definitions(playout_gpu PRIVATE PLAYOUT_HAS_CUDA)
  # nvcc would only warn of a host function in device code, and leave its call out.
  target_compile_options(playout_gpu PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=cross-execution-space-call>")
  # Linked statically, the runtime looks for a driver only when a GPU is asked for.
  set_target_properties(playout_gpu PROPERTIES CUDA_RUNTIME_LIBRARY None)
  target_link_libraries(playout_gpu PRIVATE CUDA::cudart_static)
endif()
