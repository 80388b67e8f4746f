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
