# hiplab waits for compilers and checkers; optimising it harder only lengthens the build.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

hiplab_add_library(hiplab_formats support/console.cpp support/csv.cpp support/documents.cpp
  support/json.cpp)
target_link_libraries(hiplab_formats PUBLIC hiplab_support hiplab_llvm)

hiplab_add_library(hiplab_workshop
  course/answers.cpp course/course.cpp course/exercise.cpp course/installation.cpp course/readme.cpp
  course/includes.cpp course/released.cpp course/workspace.cpp
  check/backend.cpp check/build.cpp check/check.cpp check/results.cpp check/sandbox.cpp
  check/source_rules.cpp check/speed.cpp check/trial.cpp check/verdict.cpp
  check/error_checks.cpp check/event_timings.cpp check/goals.cpp check/measures.cpp check/observation.cpp
  check/printed_numbers.cpp check/solutions.cpp check/solution_record.cpp check/stand_ins.cpp
  commands/command.cpp commands/session.cpp)
target_link_libraries(hiplab_workshop PUBLIC hiplab_devices hiplab_formats hiplab_checkers PRIVATE hipify_tokens)
find_library(HIPLAB_SECCOMP_LIBRARY NAMES libseccomp.a seccomp)
if(NOT HIPLAB_SECCOMP_LIBRARY)
  message(FATAL_ERROR "hiplab needs libseccomp: install libseccomp-dev, or configure with "
                      "-DHIPLAB_WORKSHOP=OFF.")
endif()
target_sources(hiplab_workshop PRIVATE
  check/landlock.cpp check/machine_fault.cpp check/rocm.cpp check/sandbox_view.cpp
  check/system_call_filter.cpp check/warden.cpp)
target_link_libraries(hiplab_workshop PRIVATE ${HIPLAB_SECCOMP_LIBRARY})
set_source_files_properties(course/installation.cpp PROPERTIES
  COMPILE_DEFINITIONS HIPLAB_VERSION="${PROJECT_VERSION}")

find_package(LibArchive QUIET)
if(NOT LibArchive_FOUND)
  message(FATAL_ERROR "hiplab needs libarchive: install libarchive-dev, or configure with "
                      "-DHIPLAB_WORKSHOP=OFF.")
endif()
hiplab_add_library(hiplab_grade
  grade/archive.cpp grade/changes.cpp grade/counted.cpp grade/download_names.cpp
  grade/file_choice.cpp grade/gradebook.cpp grade/grader.cpp grade/intake.cpp grade/likeness.cpp
  grade/phrases.cpp grade/roster.cpp grade/reports/machine.cpp grade/reports/overview.cpp
  grade/reports/plain.cpp grade/reports/sheet.cpp grade/reports/work.cpp)
target_include_directories(hiplab_grade SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS})
if(HIPLAB_STATIC)
  set(archive_libraries archive nettle acl lzma zstd lz4 bz2 z)
else()
  set(archive_libraries LibArchive::LibArchive)
endif()
target_link_libraries(hiplab_grade PUBLIC hiplab_workshop PRIVATE hipify_tokens ${archive_libraries})

# hiplab_share(FOLDER NAME): makes FOLDER share/hiplab/NAME, once installed and in the build tree.
function(hiplab_share folder name)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/hiplab")
  file(CREATE_LINK "${folder}" "${PROJECT_BINARY_DIR}/share/hiplab/${name}" SYMBOLIC)
  install(DIRECTORY "${folder}/" DESTINATION share/hiplab/${name} USE_SOURCE_PERMISSIONS
    REGEX "/(exercises|solutions)/CMakeLists\\.txt$" EXCLUDE
    PATTERN tidy-flags.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
endfunction()

hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/new_exercise" new-exercise)
hiplab_share("${PROJECT_SOURCE_DIR}/exercises" exercises)
hiplab_share("${PROJECT_SOURCE_DIR}/solutions" solutions)
hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/course/released" released)
hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/grade/templates" templates)
hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/stand_ins" stand-ins)
hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/project" project)
install(FILES commands/completion.bash RENAME hiplab
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

add_subdirectory(classroom)
add_subdirectory(cluster)
add_subdirectory(compare)
add_subdirectory(distribute)
add_subdirectory(profile)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
list(FILTER commands EXCLUDE REGEX "/(command|session)\\.cpp$")
hiplab_add_program(hiplab main.cpp ${commands})
target_link_libraries(hiplab PRIVATE hiplab_classroom hiplab_cluster hiplab_compare hiplab_distribute
  hiplab_grade hiplab_profile)
