# For find_package(hip). A C++ source may now use HIP, so the HIP compiler takes those too.
get_filename_component(_stand_in "${CMAKE_CURRENT_LIST_DIR}/../../../hip-compiler" ABSOLUTE)
foreach(_rule COMPILE_OBJECT LINK_EXECUTABLE CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE)
  string(REPLACE "<CMAKE_CXX_COMPILER>" "\"${_stand_in}\"" CMAKE_CXX_${_rule}
    "${CMAKE_CXX_${_rule}}")
endforeach()
foreach(_target hip::host hip::device)
  if(NOT TARGET ${_target})
    add_library(${_target} INTERFACE IMPORTED)
  endif()
endforeach()
set(hip_LIBRARIES hip::host hip::device)
