include(GpuPrograms)

# The GPU presets, with the real compilers. Each vendor's tests share one build folder.
set(hipify "${gpu_translator}")
if(TARGET hipify-cpp)
  set(hipify $<TARGET_FILE:hipify-cpp>)
endif()
function(add_preset_test name vendor)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "COMMAND;LABELS")
  add_test(NAME ${name} COMMAND ${arg_COMMAND} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK ${vendor}-build
    ENVIRONMENT CMAKE_BUILD_PARALLEL_LEVEL=1 COST 100 LABELS "compile;backend-${vendor};${arg_LABELS}")
endfunction()
set(compile "${CMAKE_CURRENT_SOURCE_DIR}/real-compiler")
set(amd ${compile} amd "${CMAKE_CURRENT_BINARY_DIR}/amd" "${hipify}")
set(nvidia ${compile} nvidia "${CMAKE_CURRENT_BINARY_DIR}/nvidia" "${hipify}")
add_preset_test(compile.gfx906-gfx90a amd COMMAND ${amd} solutions-hip)
add_preset_test(compile.sm_80 nvidia COMMAND ${nvidia} solutions-hip solutions-cuda)
add_preset_test(missing-gpu nvidia
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/missing-gpu" "${CMAKE_CURRENT_BINARY_DIR}/nvidia")
if(gpu_translator)
  add_preset_test(compile.gfx906-gfx90a.translated amd COMMAND ${amd} solutions-translated LABELS slow)
  add_preset_test(compile.sm_80.translated nvidia COMMAND ${nvidia} solutions-translated LABELS slow)
endif()
if(TARGET hipsim)
  set(sim ${CMAKE_COMMAND} -E env HIPLAB_HIPSIM=$<TARGET_FILE:hipsim>
    ${compile} sim "${CMAKE_CURRENT_BINARY_DIR}/sim" "${hipify}")
  add_preset_test(simulate.gfx906-gfx90a sim COMMAND ${sim} solutions-hip)
  if(gpu_translator)
    add_preset_test(simulate.gfx906-gfx90a.translated sim COMMAND ${sim} solutions-translated LABELS slow)
  endif()
endif()

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT gpu_backend STREQUAL "cpu" OR NOT gpu_compiler)
  hiplab_add_skipped_test(mutants "they need Python and the CPU back end" mutant)
  return()
endif()

add_test(NAME solutions.by-hand COMMAND ${Python3_EXECUTABLE} -B
  "${CMAKE_CURRENT_SOURCE_DIR}/programs_test.py" "${PROJECT_BINARY_DIR}/solutions/bin")
set_tests_properties(solutions.by-hand PROPERTIES LABELS backend-cpu)

# An instructor's manifest can use the solution of an installed exercise.
if(HIPLAB_WORKSHOP)
  foreach(name 17-streams 90-borrowed)
    add_test(NAME solutions.reused-by.${name} COMMAND hiplab check ${name} --solution
      --exercises "${CMAKE_CURRENT_SOURCE_DIR}/data")
  endforeach()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mutants.py)
file(READ mutants.py table)
string(REGEX MATCHALL "\n    \\([\n ]*\"[a-z0-9-]+" names "${table}")
list(TRANSFORM names REPLACE ".*\"" "")
set(mpiexec none)
if(gpu_mpi_flags)
  set(mpiexec ${MPIEXEC_EXECUTABLE})
endif()
foreach(name IN LISTS names)
  add_test(NAME mutant.${name} COMMAND ${Python3_EXECUTABLE} -B
    "${CMAKE_CURRENT_SOURCE_DIR}/run_mutant.py" ${name} ${gpu_compiler} $<TARGET_FILE:hiplab-check> ${mpiexec})
  set_tests_properties(mutant.${name} PROPERTIES LABELS "mutant;backend-cpu" SKIP_RETURN_CODE 77
    ENVIRONMENT "${gpu_mpi_environment}")
endforeach()
