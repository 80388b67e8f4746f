cmake_minimum_required(VERSION 3.21)
project(my_project LANGUAGES CXX HIP)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_HIP_STANDARD 17)
# Without a build type, CMake would not optimise the kernels.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
add_compile_options(-Wall -Wextra)

# All HIP code is in this library. Its headers are plain C++, so the other files are too.
add_library(kernels src/axpy.hip)
target_include_directories(kernels PUBLIC src)

add_executable(my_program src/main.cpp)
target_link_libraries(my_program PRIVATE kernels)

enable_testing()

# add_kernel_test(NAME): builds tests/NAME.cpp, and lets ctest run it.
function(add_kernel_test name)
  add_executable(${name} tests/${name}.cpp)
  target_link_libraries(${name} PRIVATE kernels)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

add_kernel_test(test_axpy)
