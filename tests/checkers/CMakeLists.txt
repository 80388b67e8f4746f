hiplab_add_gtest(checkers_test
  SOURCES check_test.cpp command_line_test.cpp compare_test.cpp kernel_values_test.cpp
  LIBRARIES hiplab_checkers LABELS checkers)
