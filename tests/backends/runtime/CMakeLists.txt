hiplab_add_gtest(copy_timeline_test LABELS cpu-backend
  SOURCES copy_timeline_test.cpp "${PROJECT_SOURCE_DIR}/backends/runtime/report/copy_timeline.cpp")
