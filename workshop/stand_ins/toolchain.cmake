# Written by hiplab: makes the hipcc beside this file the compiler of CMake's HIP language.
# CMake refuses a compiler that is called hipcc, so hip-compiler is the same script.
set(_stand_in "${CMAKE_CURRENT_LIST_DIR}/hip-compiler")

# Give way to a compiler that the user names, and to a ROCm whose module was loaded after env.sh.
if(CMAKE_HIP_COMPILER)
  if(NOT CMAKE_HIP_COMPILER STREQUAL _stand_in)
    return()
  endif()
elseif("$ENV{CMAKE_TOOLCHAIN_FILE}" STREQUAL CMAKE_CURRENT_LIST_FILE)
  find_program(_first_hipcc hipcc PATHS ENV PATH NO_DEFAULT_PATH NO_CACHE)
  if(DEFINED ENV{HIPCXX} OR NOT _first_hipcc STREQUAL "${CMAKE_CURRENT_LIST_DIR}/hipcc")
    return()
  endif()
endif()

set(CMAKE_HIP_COMPILER "${_stand_in}" CACHE FILEPATH "HIP compiler")
set(CMAKE_HIP_ARCHITECTURES @ARCHITECTURE@ CACHE STRING "HIP architectures")
set(CMAKE_HIP_PLATFORM amd)
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${CMAKE_CURRENT_LIST_DIR}")
set(hip_DIR "${CMAKE_CURRENT_LIST_DIR}/lib/cmake/hip")
set(hipblas_DIR "${CMAKE_CURRENT_LIST_DIR}/lib/cmake/hipblas")

# CMake's probes look for AMD's Clang. The script takes Clang's flags, so answer in their place.
set(CMAKE_HIP_COMPILER_ID_RUN TRUE)
set(CMAKE_HIP_COMPILER_FORCED TRUE)
set(CMAKE_HIP_COMPILER_ID Clang)
set(CMAKE_HIP_COMPILER_VERSION 15.0.0)
set(CMAKE_HIP_COMPILER_FRONTEND_VARIANT GNU)
set(CMAKE_HIP_STANDARD_COMPUTED_DEFAULT 17)
set(CMAKE_HIP_EXTENSIONS_COMPUTED_DEFAULT ON)
set(CMAKE_HIP_SIZEOF_DATA_PTR 8)
set(CMAKE_HIP_COMPILE_FEATURES)
foreach(_standard 98 11 14 17 20)
  set(CMAKE_HIP${_standard}_COMPILE_FEATURES hip_std_${_standard})
  list(APPEND CMAKE_HIP_COMPILE_FEATURES hip_std_${_standard})
endforeach()
