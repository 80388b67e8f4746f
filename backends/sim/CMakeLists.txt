# The instruction set and the loader, which need no runtime.
find_package(ZLIB REQUIRED)
find_library(HIPLAB_ZSTD NAMES libzstd.so zstd REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS isa/*.cpp semantics/*.cpp loader/*.cpp)
hiplab_add_library(sim_machine ${sources})
set_target_properties(sim_machine PROPERTIES POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden)
# Whatever the build type, the loops over lanes must vectorise, and round as they are written.
target_compile_options(sim_machine PRIVATE -O2 -g0 -ftree-vectorize -fno-math-errno
  -fno-trapping-math -ffp-contract=off -fcf-protection=none -fno-stack-protector
  $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic -fpeel-loops -fno-tree-loop-distribute-patterns>)
target_link_libraries(sim_machine PRIVATE ZLIB::ZLIB ${HIPLAB_ZSTD})

# One library stands in for all of ROCm's. hipsim finds it in ../lib/hipsim.
set(home "${PROJECT_BINARY_DIR}/lib/hipsim")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS api/rocm_functions.txt)
file(STRINGS api/rocm_functions.txt rows REGEX "^[^#]")
string(REGEX REPLACE "([A-Za-z0-9_]+)[ ;]*" "HIPSIM_FUNCTION(\\1)\n" rows "${rows}")
file(CONFIGURE OUTPUT rocm_functions.inc CONTENT "${rows}")

file(GLOB sources CONFIGURE_DEPENDS executor/*.cpp api/*.cpp)
hiplab_add_runtime_objects(sim_executor ${sources})
target_include_directories(sim_executor PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(sim_executor PRIVATE -ftree-vectorize)

find_package(Threads REQUIRED)
# Machine code cannot use the CPU back end's texture objects, so their functions count as missing.
add_library(sim_runtime SHARED
  "$<FILTER:$<TARGET_OBJECTS:device_runtime>,EXCLUDE,textures/(objects|sampling)>")
target_link_libraries(sim_runtime PRIVATE sim_executor device_blas sim_machine Threads::Threads
  ${CMAKE_DL_LIBS})
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map")
set_target_properties(sim_runtime PROPERTIES OUTPUT_NAME hipsim LIBRARY_OUTPUT_DIRECTORY "${home}"
  LINK_DEPENDS "${exports}")
# With its own C++ library, it does not depend on the one that a cluster's modules put first.
target_link_options(sim_runtime PRIVATE -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${exports},--no-undefined,--exclude-libs=ALL,--gc-sections,-z,nodelete")

file(MAKE_DIRECTORY "${home}")
foreach(name amdhip64.so amdhip64.so.5 amdhip64.so.6 amdhip64.so.7
    hipblas.so hipblas.so.0 hipblas.so.1 hipblas.so.2 hipblas.so.3 roctx64.so roctx64.so.4)
  file(CREATE_LINK libhipsim.so "${home}/lib${name}" SYMBOLIC)
endforeach()
install(DIRECTORY "${home}" DESTINATION lib USE_SOURCE_PERMISSIONS)

hiplab_add_program(hipsim launcher/main.cpp)
target_link_libraries(hipsim PRIVATE hiplab_support hiplab_devices)
add_dependencies(hipsim sim_runtime)
