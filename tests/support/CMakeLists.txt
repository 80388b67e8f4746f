hiplab_add_gtest(json_writer_test SOURCES json_writer_test.cpp LABELS support)

hiplab_add_test(devices.table PYTHON test_devices.Table LABELS support)
hiplab_add_test(devices.visibility PYTHON test_devices.Visibility LABELS support)
if(HIPLAB_TRANSLATOR AND HIPLAB_CPU_BACKEND AND HIPLAB_WORKSHOP)
  hiplab_add_test(devices.programs PYTHON test_devices.Programs LABELS support)
endif()
