include(GpuPrograms)

find_program(HIPLAB_NVCC nvcc PATHS ${cuda_roots} PATH_SUFFIXES bin)
set(program "${CMAKE_CURRENT_BINARY_DIR}/features")
hiplab_add_test(thin-headers.compile LABELS backend-nvidia
  COMMAND ${HIPLAB_NVCC} -std=c++17 -arch=sm_75 -Werror=all-warnings
    "-I${PROJECT_BINARY_DIR}/share/hiplab/include/nvidia" -x cu features.hip -o "${program}")
if(HIPLAB_NVCC)
  hiplab_add_test(thin-headers.run COMMAND "${program}" LABELS backend-nvidia)
  set_tests_properties(thin-headers.compile PROPERTIES FIXTURES_SETUP features)
  set_tests_properties(thin-headers.run PROPERTIES FIXTURES_REQUIRED features)
endif()
