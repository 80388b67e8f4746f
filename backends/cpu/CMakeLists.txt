# hipcc-cpu finds its headers and runtime in ../lib/hipcc-cpu, in the build tree as when installed.
set(home "${PROJECT_BINARY_DIR}/lib/hipcc-cpu")

add_subdirectory(executor)
add_subdirectory(driver)

# The linker takes from this archive only for a program that calls BLAS.
hiplab_add_library(hipcc_cpu_blas $<TARGET_OBJECTS:device_blas>)
set_target_properties(hipcc_cpu_blas PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${home}")
add_dependencies(hipcc-cpu hipcc_cpu_blas)

file(GLOB_RECURSE support_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  include/* cmake/* exports.list)
foreach(file IN LISTS support_files)
  configure_file(${file} "${home}/${file}" COPYONLY)
endforeach()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS forwarding_headers.txt)
file(STRINGS forwarding_headers.txt rows REGEX "^[^#]")
foreach(row IN LISTS rows)
  string(REPLACE " " ";" row "${row}")
  list(POP_FRONT row name target)
  set(dialect cuda)
  if(name MATCHES "^(hip|roc)")
    set(dialect hip)
  endif()
  file(CONFIGURE OUTPUT "${home}/include/${name}" CONTENT
    "#pragma once\n#include <hipcpu/${dialect}_dialect.h>\n#include <hipcpu/${target}>\n")
endforeach()

install(DIRECTORY "${home}" DESTINATION lib)
