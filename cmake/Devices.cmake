# Reads support/devices.json. C++ gets it by linking hiplab_devices and including support/devices.h.

set(hiplab_find_gpus "${PROJECT_SOURCE_DIR}/support/find-gpus")
set(hiplab_devices_include "${PROJECT_BINARY_DIR}/generated")
file(READ "${PROJECT_SOURCE_DIR}/support/devices.json" hiplab_devices_json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/support/devices.json" "${hiplab_find_gpus}")

# hiplab_vendor_setting(RESULT amd|nvidia KEY)
function(hiplab_vendor_setting result vendor key)
  string(JSON value GET "${hiplab_devices_json}" vendors ${vendor} ${key})
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

# One architecture for each GPU of this machine.
function(hiplab_detect_gpus vendor result)
  execute_process(COMMAND /bin/sh "${hiplab_find_gpus}" ${vendor} OUTPUT_VARIABLE text TIMEOUT 60)
  string(REGEX MATCHALL "[^\n]+" found "${text}")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The C++ statements that copy a JSON object into `variable`. CMake sorts an object's keys, which
# rules out designated initialisers.
function(hiplab_json_assignments result variable object)
  set(code "")
  string(JSON count LENGTH "${object}")
  math(EXPR last "${count} - 1")
  foreach(i RANGE ${last})
    string(JSON key MEMBER "${object}" ${i})
    string(JSON type TYPE "${object}" ${key})
    string(JSON value GET "${object}" ${key})
    if(type STREQUAL "OBJECT")
      hiplab_json_assignments(members ${variable}.${key} "${value}")
      string(APPEND code "${members}")
    elseif(type STREQUAL "STRING")
      string(APPEND code "  ${variable}.${key} = \"${value}\";\n")
    else()
      string(APPEND code "  ${variable}.${key} = ${value};\n")
    endif()
  endforeach()
  set(${result} "${code}" PARENT_SCOPE)
endfunction()

# A constant expression of a C++ type, from the object at the path that follows.
function(hiplab_json_constant result type)
  string(JSON object GET "${hiplab_devices_json}" ${ARGN})
  hiplab_json_assignments(members entry "${object}")
  set(${result} "[] {\n  ${type} entry{};\n${members}  return entry;\n}()" PARENT_SCOPE)
endfunction()

function(hiplab_generate_devices)
  string(JSON default GET "${hiplab_devices_json}" defaultDevice)
  hiplab_json_constant(amd Vendor vendors amd)
  hiplab_json_constant(nvidia Vendor vendors nvidia)
  set(devices "")
  string(JSON count LENGTH "${hiplab_devices_json}" devices)
  math(EXPR last "${count} - 1")
  foreach(i RANGE ${last})
    hiplab_json_constant(device Device devices ${i})
    string(APPEND devices "${device}, ")
  endforeach()
  file(CONFIGURE OUTPUT "${hiplab_devices_include}/support/devices.inc" @ONLY CONTENT [[
// Generated from support/devices.json.
inline constexpr const char* kDefaultDevice = "@default@";
inline constexpr Vendor kAmd = @amd@;
inline constexpr Vendor kNvidia = @nvidia@;
inline constexpr Device kDevices[] = {@devices@};
]])
  file(READ "${hiplab_find_gpus}" script)
  file(CONFIGURE OUTPUT "${hiplab_devices_include}/support/find_gpus.inc" @ONLY
    CONTENT "R\"script(@script@)script\"\n")
endfunction()

hiplab_generate_devices()
add_library(hiplab_devices INTERFACE)
target_include_directories(hiplab_devices INTERFACE "${hiplab_devices_include}")
