set(slurm "${CMAKE_CURRENT_SOURCE_DIR}/local-slurm")

hiplab_add_test(submit.profiles PYTHON test_submit.Profiles LABELS workshop cluster)
hiplab_add_test(submit.local PYTHON test_submit.Local test_submit.Upload LABELS workshop cluster)
hiplab_add_test(submit.apptainer PYTHON test_submit.Image LABELS workshop cluster)
hiplab_add_test(submit.flux-stand-in PYTHON test_flux LABELS workshop cluster)
hiplab_add_test(submit.slurm PYTHON test_slurm.Slurm UNDER "${slurm}" LABELS workshop cluster)
hiplab_add_test(submit.local-slow PYTHON test_submit.SlowLocal LABELS workshop cluster slow)
hiplab_add_test(submit.slurm-slow PYTHON test_slurm.SlowSlurm UNDER "${slurm}" LABELS workshop cluster slow)

add_subdirectory("${PROJECT_SOURCE_DIR}/tests/pytorch" pytorch)
