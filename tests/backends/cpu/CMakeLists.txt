foreach(suite checks conformance dialects driver libraries old_compiler real_headers runtime queues tools)
  hiplab_add_test(cpu-backend.${suite} PYTHON test_${suite} LABELS cpu-backend)
endforeach()

hiplab_add_gtest(executor_test SOURCES executor_test.cpp LIBRARIES hipcc_cpu_runtime hiplab_devices
  LABELS cpu-backend)
hiplab_add_gtest(rewrite_test SOURCES rewrite_test.cpp LIBRARIES hipcc_cpu_driver LABELS cpu-backend)
