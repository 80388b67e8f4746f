hiplab_add_library(hiplab_cluster
  flux.cpp follow.cpp job_script.cpp local_shell.cpp scheduler.cpp site.cpp slurm.cpp
  upload.cpp)
target_link_libraries(hiplab_cluster PUBLIC hiplab_workshop)
hiplab_share("${PROJECT_SOURCE_DIR}/workshop/sites" sites)
hiplab_share("${PROJECT_SOURCE_DIR}/pytorch" pytorch)
