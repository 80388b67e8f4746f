hiplab_add_gtest(hipify_test
  SOURCES property_test.cpp rules_test.cpp translate_test.cpp
  LIBRARIES hipify clangLex
  LABELS translator)
target_compile_definitions(hipify_test PRIVATE HIPLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(Python3 COMPONENTS Interpreter)

# Runs one class of test_<module>.py on the built program. The class may skip as a whole.
function(hipify_add_program_test module class)
  add_test(NAME hipify.${class}
    COMMAND ${Python3_EXECUTABLE} -B -m unittest -v test_${module}.${class}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(hipify.${class} PROPERTIES
    ENVIRONMENT "HIPLAB_BUILD=${PROJECT_BINARY_DIR}"
    SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=[0-9]+\\)"
    LABELS "translator;${ARGN}")
  if(NOT Python3_FOUND)
    set_tests_properties(hipify.${class} PROPERTIES DISABLED ON)
  endif()
endfunction()

foreach(class Outputs Statistics BadInput Projects Reports)
  hipify_add_program_test(command_line ${class})
endforeach()
hipify_add_program_test(html HtmlReport)
foreach(class CaseTexts CasesCompile MappingTargets SuppliedCompile SuppliedMeaning NumbersOnRocm)
  hipify_add_program_test(translations ${class})
endforeach()
foreach(class Analyse Verify TreesBuild)
  hipify_add_program_test(compilers ${class})
endforeach()
hipify_add_program_test(setup Setup)
hipify_add_program_test(packages Installed)
hipify_add_program_test(packages Debian slow)
hipify_add_program_test(packages Fetched slow)
