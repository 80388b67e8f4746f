# hiplab_add_runtime_objects(NAME SOURCE...): code that is linked into users' programs.
function(hiplab_add_runtime_objects target)
  add_library(${target} OBJECT ${ARGN})
  hiplab_configure_target(${target})
  target_link_libraries(${target} PRIVATE hiplab_devices)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Every load and store of a checked program comes here, whatever this project's build type.
  target_compile_options(${target} PRIVATE -O2 -ftls-model=initial-exec -fcf-protection=none
    -fno-semantic-interposition -fno-function-sections -fno-data-sections)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp api/*.cpp memory/*.cpp observers/*.cpp queues/*.cpp
  record/*.cpp report/*.cpp textures/*.cpp)
hiplab_add_runtime_objects(device_runtime ${sources})

add_subdirectory(blas)
