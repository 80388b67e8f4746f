# For find_package(hipblas).
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
if(NOT TARGET roc::hipblas)
  add_library(roc::hipblas INTERFACE IMPORTED)
  set_target_properties(roc::hipblas PROPERTIES INTERFACE_LINK_LIBRARIES -lhipblas)
endif()
set(hipblas_LIBRARIES roc::hipblas)
