# The checkers need nothing but a C++ compiler, so that they build on any GPU node.
hiplab_add_library(hiplab_checkers
  check.cpp command_line.cpp compare.cpp diagnoses.cpp exchange.cpp kernel_values.cpp problem.cpp
  result.cpp run_faults.cpp text.cpp reference/decode.cpp reference/load.cpp
  kernels/dgemm.cpp kernels/histogram.cpp kernels/jacobi.cpp kernels/nbody.cpp kernels/reduction.cpp
  kernels/saxpy.cpp kernels/stream.cpp kernels/transpose.cpp kernels/vector_add.cpp)
target_link_libraries(hiplab_checkers PUBLIC hiplab_support)

# The files with which an author's reference is compiled, as pairs of a name and a raw string.
set(sources "")
foreach(file split_mix.h reference/rounded.h reference/reference.h reference/driver.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND sources "{\"checkers/${file}\", R\"source(${text})source\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/checkers/reference_sources.inc CONTENT "@sources@" @ONLY)
set_source_files_properties(reference/load.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/generated")

hiplab_add_program(hiplab-check main.cpp)
target_link_libraries(hiplab-check PRIVATE hiplab_checkers)
