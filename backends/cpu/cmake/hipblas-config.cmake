# For find_package(hipblas) in a project whose C++ compiler is hipcc-cpu, which links BLAS itself.
if(NOT TARGET roc::hipblas)
  add_library(roc::hipblas INTERFACE IMPORTED)
endif()
set(hipblas_VERSION 2.4.0)
set(hipblas_LIBRARIES roc::hipblas)
