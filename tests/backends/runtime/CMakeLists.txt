hiplab_add_gtest(runtime_test LABELS cpu-backend LIBRARIES hipcc_cpu_runtime hiplab_devices
  SOURCES copy_timeline_test.cpp observers_test.cpp queues_test.cpp)
