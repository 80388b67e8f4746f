hiplab_add_gtest(hipify_test
  SOURCES property_test.cpp rules_test.cpp translate_test.cpp
  LIBRARIES hipify clangLex
  LABELS translator)
target_compile_definitions(hipify_test PRIVATE HIPLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(class Outputs Statistics BadInput Projects Reports)
  hiplab_add_test(hipify.${class} PYTHON test_command_line.${class} LABELS translator)
endforeach()
hiplab_add_test(hipify.HtmlReport PYTHON test_html.HtmlReport LABELS translator)
foreach(class CaseTexts CasesCompile MappingTargets SuppliedCompile SuppliedMeaning NumbersOnRocm)
  hiplab_add_test(hipify.${class} PYTHON test_translations.${class} LABELS translator)
endforeach()
foreach(class Analyse Verify TreesBuild)
  hiplab_add_test(hipify.${class} PYTHON test_compilers.${class} LABELS translator)
endforeach()
hiplab_add_test(hipify.SupportHeader PYTHON test_support_header LABELS translator)
hiplab_add_test(hipify.Setup PYTHON test_setup.Setup LABELS translator)
hiplab_add_test(fresh-debian PYTHON test_setup.FreshDebian LABELS slow TIMEOUT 10800)
set_tests_properties(fresh-debian PROPERTIES RUN_SERIAL ON)
hiplab_add_test(hipify.Installed PYTHON test_packages.Installed LABELS translator)
hiplab_add_test(hipify.Debian PYTHON test_packages.Debian LABELS translator slow)
hiplab_add_test(hipify.Fetched PYTHON test_packages.Fetched LABELS translator slow)
