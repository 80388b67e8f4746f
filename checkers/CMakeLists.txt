# The checkers need nothing but a C++ compiler, so that they build on any GPU node.
hiplab_add_library(hiplab_checkers
  check.cpp command_line.cpp compare.cpp exchange.cpp kernel_values.cpp problem.cpp result.cpp
  run_faults.cpp text.cpp
  kernels/dgemm.cpp kernels/histogram.cpp kernels/jacobi.cpp kernels/nbody.cpp kernels/reduction.cpp
  kernels/saxpy.cpp kernels/stream.cpp kernels/transpose.cpp kernels/vector_add.cpp)
target_link_libraries(hiplab_checkers PUBLIC hiplab_support)

hiplab_add_program(hiplab-check main.cpp)
target_link_libraries(hiplab-check PRIVATE hiplab_checkers)
