# The checkers use this on GPU nodes, so it needs nothing but the C and C++ libraries.
find_package(Threads REQUIRED)
hiplab_add_library(hiplab_support files.cpp nvcc_flags.cpp options.cpp process.cpp process_tree.cpp text.cpp)
target_link_libraries(hiplab_support PUBLIC Threads::Threads)
