hiplab_add_test(profile.readers PYTHON test_readers LABELS workshop profile)
hiplab_add_test(profile.stand-ins PYTHON test_running.StandIns LABELS workshop profile)
hiplab_add_test(profile.modelled PYTHON test_running.Modelled LABELS workshop profile)
