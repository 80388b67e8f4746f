find_package(Eigen3 3.3 QUIET NO_MODULE)
if(NOT Eigen3_FOUND)
  message(FATAL_ERROR "The CPU back end's BLAS needs Eigen: install libeigen3-dev.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
hiplab_add_runtime_objects(device_blas ${sources})
target_link_libraries(device_blas PRIVATE Eigen3::Eigen)
# Under another name, this copy of Eigen cannot be confused with one in the user's program.
target_compile_definitions(device_blas PRIVATE Eigen=hipcpu_eigen EIGEN_NO_DEBUG EIGEN_NO_IO
  EIGEN_MPL2_ONLY)
