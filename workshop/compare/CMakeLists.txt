hiplab_add_library(hiplab_compare
  record/debug_info.cpp record/describe.cpp record/description.cpp record/record.cpp
  record/types.cpp
  causes.cpp comparison.cpp deviation.cpp image.cpp lockstep.cpp pairing.cpp replay.cpp report.cpp
  subject.cpp)
target_link_libraries(hiplab_compare PUBLIC hiplab_workshop PRIVATE LLVMDebugInfoDWARF LLVMDemangle)
# It goes over every value in device memory.
set_source_files_properties(deviation.cpp image.cpp PROPERTIES COMPILE_OPTIONS -O2)
