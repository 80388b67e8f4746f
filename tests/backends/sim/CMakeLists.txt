add_executable(sim-probe probe.cpp)
hiplab_configure_target(sim-probe)
target_link_libraries(sim-probe PRIVATE sim_machine)

foreach(suite decoder failures loader programs semantics)
  hiplab_add_test(simulator.${suite} PYTHON test_${suite} LABELS simulator)
endforeach()
