hiplab_add_library(hiplab_classroom background.cpp board.cpp membership.cpp page.cpp status.cpp
  views.cpp)
target_link_libraries(hiplab_classroom PUBLIC hiplab_workshop)
hiplab_share("${CMAKE_CURRENT_SOURCE_DIR}/templates" classroom)
