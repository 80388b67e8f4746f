hiplab_add_gtest(workshop_tests SOURCES check_test.cpp grade_test.cpp support_test.cpp
  LIBRARIES hiplab_grade LABELS workshop)

foreach(suite attendee authoring classroom goals gpu grading)
  hiplab_add_test(workshop.${suite} PYTHON test_${suite} LABELS workshop)
endforeach()
foreach(kind Unsandboxed Bubblewrap Landlock Container)
  string(TOLOWER ${kind} name)
  hiplab_add_test(workshop.sandbox-${name} PYTHON test_sandbox.${kind}Test LABELS workshop)
endforeach()
hiplab_add_test(workshop.standing-alone PYTHON test_standing_alone.Course test_standing_alone.Shell
  LABELS workshop)
hiplab_add_test(workshop.every-starter PYTHON test_standing_alone.EveryStarter LABELS workshop slow)
hiplab_add_test(workshop.machine-faults PYTHON test_machine_faults LABELS workshop)
hiplab_add_test(workshop.cross-compile PYTHON test_cross_compile.SolutionsTest LABELS workshop)
hiplab_add_test(workshop.cross-compile-all PYTHON test_cross_compile.EverythingTest
  LABELS workshop slow)
hiplab_add_test(workshop.oldest-site
  PYTHON test_cross_compile.OldestSiteTest.test_the_harness_and_a_reduction LABELS workshop)
hiplab_add_test(workshop.oldest-site-all
  PYTHON test_cross_compile.OldestSiteTest.test_every_solution_without_mpi LABELS workshop slow)

add_subdirectory(cluster)
add_subdirectory(compare)
add_subdirectory(profile)
add_subdirectory("${PROJECT_SOURCE_DIR}/tests/compatibility" compatibility)

# hiplab with a stand-in for checkers::check, for the tests of GPUs that are not there.
set(check_symbol _ZN8checkers5checkERKNS_7RequestE)
add_executable(hiplab_with_stand_in stand_in_checker.cpp $<TARGET_OBJECTS:hiplab>)
hiplab_configure_target(hiplab_with_stand_in)
target_compile_definitions(hiplab_with_stand_in PRIVATE CHECK_SYMBOL="${check_symbol}")
target_link_options(hiplab_with_stand_in PRIVATE -no-pie LINKER:--wrap=${check_symbol})
get_target_property(libraries hiplab LINK_LIBRARIES)
target_link_libraries(hiplab_with_stand_in PRIVATE ${libraries})
