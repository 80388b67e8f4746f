# The library that `hiplab record` preloads into a program on a real GPU.
hiplab_add_runtime_objects(record_hooks interception.cpp cuda_driver.cpp hip_runtime.cpp)
add_library(hiplab_record SHARED
  "$<FILTER:$<TARGET_OBJECTS:device_runtime>,INCLUDE,record/(recorder|writer)>")
target_link_libraries(hiplab_record PRIVATE record_hooks sim_machine ${CMAKE_DL_LIBS})
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(hiplab_record PROPERTIES OUTPUT_NAME hiplab-record LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/hiplab")
target_link_options(hiplab_record PRIVATE -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${exports},--no-undefined,--gc-sections")
add_dependencies(hiplab_record device_runtime)
if(PROJECT_IS_TOP_LEVEL)
  add_dependencies(programs hiplab_record)
endif()
install(TARGETS hiplab_record LIBRARY DESTINATION lib/hiplab)
