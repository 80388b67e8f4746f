# Builds GPU programs for the chosen back end, and adds their checks to CTest.
include(GpuBackend)

# A test that is reported as skipped, with the reason.
function(hiplab_add_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIP ${name}: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^SKIP" LABELS "${ARGN}")
endfunction()

# hiplab_add_gpu_program(TARGET SOURCE file [TRANSLATE] [MPI] [BLAS] [EXCLUDE_FROM_ALL] [OPTIONS ...])
# Builds bin/TARGET in the current build folder. TRANSLATE builds what hipify-cpp makes of the source.
function(hiplab_add_gpu_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TRANSLATE;MPI;BLAS;EXCLUDE_FROM_ALL" "SOURCE" "OPTIONS")
  cmake_path(ABSOLUTE_PATH arg_SOURCE OUTPUT_VARIABLE source)
  cmake_path(GET source PARENT_PATH source_folder)
  set(dialect hip)
  if(arg_TRANSLATE)
    set(dialect translated)
  elseif(source MATCHES "\\.cu$")
    set(dialect cuda)
  endif()

  set(missing)
  if(NOT gpu_compiler)
    set(missing "hipcc-cpu was not found")
  elseif(dialect STREQUAL "cuda" AND gpu_vendor STREQUAL "amd")
    set(missing "an AMD GPU runs a CUDA source only once it is translated")
  elseif(arg_TRANSLATE AND NOT gpu_translator)
    set(missing "hipify-cpp was not found: put it on PATH, or set HIPLAB_HIPIFY")
  elseif(arg_BLAS AND NOT gpu_blas_flags)
    set(missing "no vendor BLAS was found for the ${gpu_backend} back end and its GPUs")
  elseif(arg_MPI AND NOT gpu_mpi_flags)
    set(missing "MPI was not found")
  endif()

  set(program "${CMAKE_CURRENT_BINARY_DIR}/bin/${target}")
  if(missing)
    add_custom_target(${target})
  else()
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin" "${CMAKE_CURRENT_BINARY_DIR}/translated")
    if(arg_TRANSLATE)
      set(translation "${CMAKE_CURRENT_BINARY_DIR}/translated/${target}.hip")
      add_custom_command(OUTPUT "${translation}" COMMAND ${gpu_translator} "${source}" -o "${translation}"
        DEPENDS ${gpu_translator} "${source}" COMMENT "Translating ${arg_SOURCE}" VERBATIM)
      set(source "${translation}")
    endif()
    foreach(library MPI BLAS)
      string(TOLOWER ${library} name)
      if(arg_${library})
        list(APPEND arg_OPTIONS ${gpu_${name}_flags})
      endif()
    endforeach()
    add_custom_command(OUTPUT "${program}"
      COMMAND ${gpu_compiler} ${gpu_flags} "${source}" -o "${program}" -MD -MF "${program}.d"
        -MT "${program}" "-I${source_folder}" "-I${PROJECT_SOURCE_DIR}/solutions/harness" ${arg_OPTIONS}
      DEPENDS "${source}" ${gpu_compiler_targets} DEPFILE "${program}.d"
      COMMENT "Building ${target} for ${gpu_backend}" COMMAND_EXPAND_LISTS VERBATIM)
    set(all ALL)
    if(arg_EXCLUDE_FROM_ALL)
      set(all)
    endif()
    add_custom_target(${target} ${all} DEPENDS "${program}")
  endif()
  set_target_properties(${target} PROPERTIES GPU_PROGRAM "${program}" GPU_DIALECT ${dialect}
    GPU_MISSING "${missing}" GPU_MPI ${arg_MPI})
endfunction()

# hiplab_add_gpu_check(TARGET KERNEL name [NAME test] [LABELS ...] [OPTIONS ...] [LAUNCHER ...])
# OPTIONS are the checker's, and LAUNCHER is a command that wraps the program.
# On a GPU it adds one test; on the CPU back end, one for each width of wavefront; and on the
# simulator, one for each architecture.
function(hiplab_add_gpu_check target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "KERNEL;NAME" "LABELS;OPTIONS;LAUNCHER")
  foreach(property PROGRAM DIALECT MISSING MPI)
    get_target_property(${property} ${target} GPU_${property})
  endforeach()
  if(NOT arg_NAME)
    set(arg_NAME ${target})
  endif()
  set(labels solution kernel-${arg_KERNEL} dialect-${DIALECT} backend-${gpu_backend} ${arg_LABELS})
  if(MISSING)
    hiplab_add_skipped_test(${arg_NAME} "${MISSING}" ${labels})
    return()
  endif()

  # The build folder is on a file system that all of a job's nodes share.
  set(results "${PROJECT_BINARY_DIR}/results")
  file(MAKE_DIRECTORY "${results}")
  set(options --backend ${gpu_backend} --scratch "${results}" --timeout 300 ${arg_OPTIONS})
  set(command ${arg_LAUNCHER} "${PROGRAM}")
  set(environment)
  if(MPI)
    list(PREPEND command ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} {ranks} ${MPIEXEC_PREFLAGS})
    set(environment ${gpu_mpi_environment})
  endif()

  if(gpu_backend STREQUAL "cpu")
    set(widths 32 64)
    set(devices a100 mi250x)
    foreach(width device IN ZIP_LISTS widths devices)
      set(name ${arg_NAME}.wave${width})
      add_test(NAME ${name} COMMAND hiplab-check ${arg_KERNEL} --name ${name} ${options}
        --env HIP_CPU_DEVICE=${device} --json "${results}/${name}.json" -- ${command})
      set_tests_properties(${name} PROPERTIES LABELS "${labels};wave${width}"
        ENVIRONMENT "${environment}")
    endforeach()
    return()
  endif()

  if(gpu_backend STREQUAL "sim")
    foreach(architecture IN LISTS gpu_architectures)
      set(name ${arg_NAME}.${architecture}-sim)
      add_test(NAME ${name} COMMAND hiplab-check ${arg_KERNEL} --name ${name} ${options}
        --json "${results}/${name}.json" -- ${gpu_simulator} --device ${architecture} ${command})
      set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}")
    endforeach()
    return()
  endif()

  if(NOT HIPLAB_REQUIRE_GPU)
    list(APPEND options --skip-without-gpu)
  endif()
  set(groups gpus:1)
  if(MPI AND gpu_count GREATER_EQUAL 4)
    set(groups 4,gpus:1)
  elseif(MPI)
    set(groups ${gpu_count},gpus:1)
  endif()
  add_test(NAME ${arg_NAME} COMMAND hiplab-check ${arg_KERNEL} --name ${arg_NAME} --size large
    ${options} --json "${results}/${arg_NAME}.json" -- ${command})
  set_tests_properties(${arg_NAME} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}"
    SKIP_RETURN_CODE 77 RESOURCE_GROUPS ${groups})
endfunction()
