set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

set(libraries rtc complex driver runtime device blas rand fft sparse solver dnn nccl nvtx cub tensor)
list(TRANSFORM libraries REPLACE ".+" "mappings/tables/\\0.tsv" OUTPUT_VARIABLE tables)
add_executable(hipify_compile_tables mappings/compile_tables.cpp)
hiplab_configure_target(hipify_compile_tables)
file(MAKE_DIRECTORY "${generated}/hipify/mappings")
add_custom_command(
  OUTPUT "${generated}/hipify/mappings/tables.inc" "${generated}/hipify/mappings/releases.inc"
  COMMAND hipify_compile_tables "${CMAKE_CURRENT_SOURCE_DIR}/mappings"
          "${generated}/hipify/mappings" ${libraries}
  DEPENDS hipify_compile_tables ${tables} mappings/tables/releases.tsv
          mappings/curated/advice.tsv mappings/curated/headers.tsv
          mappings/curated/treatments.tsv mappings/declarations/differences.tsv
          mappings/declarations/enums.tsv
  VERBATIM)

# hipify_embed(OUTPUT FILE...): the files' text as one C++ string, for an #include.
function(hipify_embed output)
  set(all "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(APPEND all "\n// File: ${file}\n${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  file(CONFIGURE OUTPUT "${generated}/hipify/${output}" CONTENT "R\"embedded(@all@)embedded\"\n" @ONLY)
endfunction()

# A supplied function comes after those that it calls.
set(supplied old_calls lanes libcu groups textures markers rtc_options
  scalars rounding narrow_floats host_math simd overloads
  ptx_integers ptx_floats ptx_memory ptx_warps wmma)
list(TRANSFORM supplied REPLACE ".+" "supplied/\\0.hip")
hipify_embed(supplied/functions.inc ${supplied})
hipify_embed(build_files/hip_support.inc build_files/cmake/hip_support.cmake)
hipify_embed(ast/light.inc ast/light/standard.h ast/light/cuda.h)
hipify_embed(mappings/enums.inc mappings/declarations/enums.tsv)
hipify_embed(mappings/signatures.inc mappings/declarations/signatures.tsv)

file(GLOB sources CONFIGURE_DEPENDS source/*.cpp dialect/*.cpp translate/*.cpp rules/*.cpp
  ptx/*.cpp ptx/families/*.cpp
  supplied/*.cpp report/*.cpp project/*.cpp build_files/*.cpp build_files/*/*.cpp
  compiler/*.cpp)
list(FILTER sources EXCLUDE REGEX "/source/(evaluate|outline|words)\\.cpp$")  # In hipify_tokens.
hiplab_add_library(hipify ${sources} mappings/mapping.cpp mappings/declarations.cpp
  mappings/releases.cpp mappings/user_mappings.cpp
  "${generated}/hipify/mappings/tables.inc" $<TARGET_OBJECTS:hipify_ast>)
target_include_directories(hipify PRIVATE "${generated}")
target_link_libraries(hipify PUBLIC hipify_tokens hiplab_support PRIVATE clangTooling)
add_library(hipify::hipify ALIAS hipify)

# Clang's headers take most of the time of these sources, so they are compiled once.
file(GLOB sources CONFIGURE_DEPENDS ast/*.cpp rules/ast/*.cpp)
add_library(hipify_ast OBJECT ${sources})
hiplab_configure_target(hipify_ast)
target_include_directories(hipify_ast PRIVATE "${generated}")
target_link_libraries(hipify_ast PRIVATE hipify_tokens)
set_source_files_properties(rules/ast/shared_memory.cpp rules/gpu_feature.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${hiplab_devices_include}")
target_precompile_headers(hipify_ast PRIVATE <clang/AST/ASTContext.h> <clang/AST/Attr.h>
  <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/AST/TypeLoc.h>)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(hipify_ast PRIVATE -fno-rtti)
endif()

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
hiplab_add_program(hipify-cpp ${sources})
target_link_libraries(hipify-cpp PRIVATE hipify)
add_executable(hipify::hipify-cpp ALIAS hipify-cpp)

include(Hipify)
if(PROJECT_IS_TOP_LEVEL)
  include(CMakePackageConfigHelpers)
  set(package_folder lib/cmake/hipify-cpp)
  configure_package_config_file(../cmake/hipify-cpp-config.cmake.in hipify-cpp-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_BINDIR)
  write_basic_package_version_file(hipify-cpp-config-version.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
  install(FILES ../cmake/Hipify.cmake "${CMAKE_CURRENT_BINARY_DIR}/hipify-cpp-config.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/hipify-cpp-config-version.cmake" DESTINATION ${package_folder})
endif()
