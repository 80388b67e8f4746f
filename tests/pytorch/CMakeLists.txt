set(common ENVIRONMENT "PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/pytorch" LABELS workshop pytorch)

hiplab_add_test(pytorch.setup PYTHON test_launch test_setup ${common})
hiplab_add_test(pytorch.slurm PYTHON test_track.UnderSlurm UNDER "${slurm}" ${common})
hiplab_add_test(pytorch.launchers PYTHON test_track.OtherLaunchers UNDER "${slurm}" ${common} LABELS slow)
hiplab_add_test(pytorch.mutants PYTHON test_track.Mutants ${common} LABELS slow)
hiplab_add_test(pytorch.jupyter PYTHON test_track.Jupyter ${common} LABELS slow)
hiplab_add_test(pytorch.amd-compile PYTHON test_track.RealCompiler ${common})
