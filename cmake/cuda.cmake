# Sets PLAYOUT_HAS_CUDA and enables the language if nvcc can compile the GPU engine. If nvcc can't,
# this only warns, and tries again the next time CMake runs.
set(nvcc "${CMAKE_CUDA_COMPILER}")
if(NOT nvcc)
  separate_arguments(nvcc UNIX_COMMAND "$ENV{CUDACXX}")
endif()
if(NOT nvcc)
  unset(nvcc)
  find_program(nvcc nvcc PATHS "$ENV{CUDA_PATH}/bin" NO_CACHE)
endif()
if(NOT nvcc)
  return()
endif()

# Sets `complaint` to nvcc's first error, or to "" on success. With an empty `host`, nvcc chooses
# the host compiler.
function(try_nvcc host)
  set(probe "${PROJECT_BINARY_DIR}/CMakeFiles/nvcc_probe")
  file(WRITE "${probe}.cu" "#include \"sim/sevens/gpu/kernel.hpp\"\nint main() {}\n")
  if(host)
    set(choice "-ccbin=${host}")
  endif()
  separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  execute_process(
    COMMAND ${nvcc} ${choice} ${flags} -std=c++20 "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.."
            "${probe}.cu" -o "${probe}"
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(status EQUAL 0)
    set(complaint "" PARENT_SCOPE)
  elseif(output MATCHES "[^\n]*(error|fatal|not supported)[^\n]*")
    set(complaint "${CMAKE_MATCH_0}" PARENT_SCOPE)
  else()
    set(complaint "it ended with: ${status} ${output}" PARENT_SCOPE)
  endif()
endfunction()

if(NOT PLAYOUT_TESTED_NVCC STREQUAL nvcc)
  set(host "$ENV{CUDAHOSTCXX}")
  if(NOT host)
    set(host "${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  try_nvcc("${host}")
  if(complaint AND NOT host)
    # nvcc's own choice is the first g++ on the path, which may be older than the project's.
    set(host "${CMAKE_CXX_COMPILER}")
    try_nvcc("${host}")
  endif()
  if(complaint)
    message(WARNING "Building without the GPU engine, which needs nvcc 12 or later and a C++20 "
                    "compiler that it accepts. ${nvcc} with ${host} says:\n ${complaint}\n"
                    "CUDAHOSTCXX names another compiler, and -DPLAYOUT_CUDA=OFF ends this warning.")
    return()
  endif()
  if(host)
    set(CMAKE_CUDA_HOST_COMPILER "${host}" CACHE FILEPATH "The compiler under nvcc" FORCE)
  endif()
  set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler" FORCE)
  set(PLAYOUT_TESTED_NVCC "${nvcc}" CACHE INTERNAL "")
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Machine code for the A100 and H100, and portable code that the driver compiles for the rest.
  set(CMAKE_CUDA_ARCHITECTURES 75-virtual 80-real 90-real)
endif()
enable_language(CUDA)
# CMake 3.25.1 does not know nvcc's flag for C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
find_package(CUDAToolkit QUIET)
set(PLAYOUT_HAS_CUDA ${CUDAToolkit_FOUND})
