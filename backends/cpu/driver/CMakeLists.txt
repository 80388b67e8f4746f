hiplab_add_library(hipcc_cpu_driver
  advice.cpp build.cpp clang_dialect.cpp declarations.cpp device_pass.cpp host_calls.cpp
  kernel_signature.cpp kernels.cpp launches.cpp loops.cpp options.cpp parameters.cpp
  precompiled_headers.cpp regions.cpp rewrite.cpp system.cpp toolchain.cpp unit.cpp variables.cpp)
target_link_libraries(hipcc_cpu_driver PUBLIC hipify_tokens hiplab_support)

hiplab_add_program(hipcc-cpu main.cpp)
target_link_libraries(hipcc-cpu PRIVATE hipcc_cpu_driver)
add_dependencies(hipcc-cpu hipcc_cpu_runtime)
