hiplab_add_library(hipcc_cpu_runtime
  access.cpp api_copy.cpp api_device.cpp api_launch.cpp api_memory.cpp api_stream.cpp builtins.cpp
  call.cpp collectives.cpp counters.cpp failure.cpp format.cpp hooks.cpp leaks.cpp lifetime.cpp
  math.cpp memory.cpp old_libstdcxx.cpp ordering.cpp pool.cpp report.cpp settings.cpp
  shared_memory.cpp source_lines.cpp stacks.cpp timer.cpp trace.cpp worker.cpp)
target_link_libraries(hipcc_cpu_runtime PRIVATE hiplab_devices)
set_target_properties(hipcc_cpu_runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY "${home}")
# Every load and store of a checked program comes here, whatever this project's build type.
target_compile_options(hipcc_cpu_runtime PRIVATE -O2 -ftls-model=initial-exec
  -fcf-protection=none -fno-semantic-interposition -fno-function-sections -fno-data-sections)
set_source_files_properties(builtins.cpp PROPERTIES COMPILE_OPTIONS -g)
set_source_files_properties(math.cpp PROPERTIES COMPILE_OPTIONS "-frounding-math;-ffp-contract=off")

option(HIPLAB_BOOST_FIBERS "Use Boost.Context on x86-64 too, as on other processors" OFF)
if(HIPLAB_BOOST_FIBERS OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  find_package(Boost 1.65 REQUIRED)
  find_library(HIPLAB_BOOST_CONTEXT NAMES libboost_context.a REQUIRED)
  target_link_libraries(hipcc_cpu_runtime PRIVATE Boost::boost)
  target_compile_definitions(hipcc_cpu_runtime PUBLIC HIPCPU_BOOST_FIBERS)
  # Programs link it from here, so that users need no Boost.
  configure_file("${HIPLAB_BOOST_CONTEXT}" "${home}/libboost_context.a" COPYONLY)
else()
  set_source_files_properties(worker.cpp PROPERTIES COMPILE_OPTIONS -mno-red-zone)
endif()
