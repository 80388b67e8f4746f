# hipcc-cpu finds its headers and runtime in ../lib/hipcc-cpu, in the build tree as when installed.
set(home "${PROJECT_BINARY_DIR}/lib/hipcc-cpu")

add_subdirectory(executor)
add_subdirectory(driver)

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
  if(name MATCHES "^hip/")
    set(dialect hip)
  endif()
  file(CONFIGURE OUTPUT "${home}/include/${name}" CONTENT
    "#pragma once\n#include <hipcpu/${dialect}_dialect.h>\n#include <hipcpu/${target}>\n")
endforeach()

install(DIRECTORY "${home}" DESTINATION lib)
