find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "The tests need GoogleTest: install libgtest-dev and libgmock-dev, "
                      "or configure with -DHIPLAB_TESTS=OFF.")
endif()
include(GoogleTest)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# hiplab_add_gtest(NAME SOURCES ... [LIBRARIES ...] [LABELS ...])
function(hiplab_add_gtest target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(${target} ${arg_SOURCES})
  hiplab_configure_target(${target})
  # Optimising test code costs more time than it saves.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  # gtest_discover_tests flattens lists; a single word survives, and `ctest -L` matches part of it.
  list(JOIN arg_LABELS "," labels)
  gtest_discover_tests(${target} DISCOVERY_TIMEOUT 60 PROPERTIES LABELS "unit,${labels}"
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

# hiplab_add_test(NAME {PYTHON module[.Class]... [UNDER command...] | COMMAND command...}
#                 [LABELS ...] [ENVIRONMENT variable=operation:value...] [TIMEOUT seconds])
# Runs Python tests, or any other command, through tests/harness.py. The test starts in the current
# source folder, with this build's programs first on PATH. UNDER is a command that wraps it.
function(hiplab_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TIMEOUT" "PYTHON;COMMAND;UNDER;LABELS;ENVIRONMENT")
  set(harness "${Python3_EXECUTABLE}" -m harness)
  if(arg_COMMAND)
    set(command ${harness} --command ${arg_COMMAND})
  elseif(arg_UNDER)
    set(command ${harness} --command ${arg_UNDER} ${harness} ${arg_PYTHON})
  else()
    set(command ${harness} ${arg_PYTHON})
  endif()
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 1800)
  endif()
  set(environment
    "HIPLAB_BUILD=set:${PROJECT_BINARY_DIR}"
    "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin"
    "PYTHONPATH=set:${PROJECT_SOURCE_DIR}/tests"
    "PYTHONDONTWRITEBYTECODE=set:1"
    "XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/test-cache"
    ${arg_ENVIRONMENT})
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT ${arg_TIMEOUT}
    SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION "${environment}")
endfunction()

hiplab_add_test(harness PYTHON test_harness LABELS harness)
