hiplab_add_library(hiplab_profile
  ceilings.cpp profilers.cpp recording.cpp resources.cpp summary.cpp workload.cpp
  readers/json_files.cpp readers/nsight.cpp readers/readers.cpp readers/rocm.cpp readers/table.cpp
  report/json_files.cpp report/roofline.cpp report/text.cpp)
target_link_libraries(hiplab_profile PUBLIC hiplab_workshop)
hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/share" profile)
