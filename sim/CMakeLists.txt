# Highway includes each of these again for every instruction set, so they can't join a unity build.
set(vector_sources sevens/lookahead/rollouts.cpp sevens/vector_engine.cpp)
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

playout_folder(sim HOT
  SOURCES
    ${vector_sources}
    seatings.cpp
    sevens/lookahead/hidden_hands.cpp
    sevens/lookahead/lane_orders.cpp
    sevens/lookahead/likely_deals.cpp
    sevens/lookahead/planning.cpp
    sevens/lookahead/reported_position.cpp
    sevens/notation.cpp
    sevens/policy.cpp
    sevens/position.cpp
    sevens/ranking.cpp
    sevens/scalar_engine.cpp
    sevens/stepped_games.cpp
    sevens/strategies/built_in.cpp
    sevens/strategies/learned.cpp
    sevens/strategies/search.cpp
    sevens/vector_target.cpp
  USES base
  LINKS hwy::hwy)
playout_embed(playout_sim built_in_policies sevens/strategies/learned.policy)

# Highway distrusts its portable fallback under g++ 12, where it serves well.
target_compile_definitions(playout_sim PRIVATE HWY_BROKEN_EMU128=0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  # These are the targets of vector_target.cpp.
  target_compile_definitions(playout_sim PRIVATE
    "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_EMU128|HWY_SCALAR))")
else()
  # Other processors get one target, which on Arm is NEON. The engine keeps vectors in arrays, which
  # the sizeless ones of SVE and RISC-V can't be. Without the second definition, Highway 1.0 would
  # compile NEON for the AES extension, which a Raspberry Pi 4 lacks.
  target_compile_definitions(playout_sim PRIVATE HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
endif()

# The GPU engine is a library of its own, so that only what offers `--engine gpu` links to CUDA.
playout_folder(gpu HOT SOURCES sevens/gpu/device.cpp USES sim)
if(PLAYOUT_HAS_CUDA)
  target_sources(playout_gpu PRIVATE sevens/gpu/kernel.cu)
  set_source_files_properties(sevens/gpu/kernel.cu PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(playout_gpu PRIVATE PLAYOUT_HAS_CUDA
    "$<$<COMPILE_LANGUAGE:CUDA>:PLAYOUT_CARDS_ON_GPU>")
  # nvcc would only warn of a host function in device code, and leave its call out.
  target_compile_options(playout_gpu PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=cross-execution-space-call>")
  # A game's state must stay in registers.
  target_compile_options(playout_gpu PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--warn-on-local-memory-usage,--warn-on-spills>")
  # Linked statically, the runtime looks for a driver only when a GPU is asked for.
  set_target_properties(playout_gpu PROPERTIES CUDA_RUNTIME_LIBRARY None)
  target_link_libraries(playout_gpu PRIVATE CUDA::cudart_static)
endif()
